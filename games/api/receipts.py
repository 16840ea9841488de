"""A receipt is the record of an ended round, signed by the house. `verify_round` checks it."""

from datetime import datetime
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database, signing
from casino.api.schema import refusals
from casino.players.api.access import PlayerView
from casino.refusals import Conflict, NotFound
from games.api.requests import ActionField
from games.api.rounds import ROUNDS
from games.api.serializers import RoundSerializer
from games.api.shapes import PerGame
from games.models import Round
from games.receipts import PURPOSE
from wallets.api.proof import SignatureSerializer
from wallets.api.serializers import EntrySerializer
from wallets.models import Entry


class DecisionSerializer(serializers.Serializer[Any]):
    action = ActionField()
    box = serializers.IntegerField()
    by = serializers.CharField(help_text="`player`, or `time_limit` if the house finished it.")
    at = serializers.DateTimeField()

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return super().to_representation(instance | {"at": datetime.fromisoformat(instance["at"])})


class ReceiptSerializer(RoundSerializer):
    rules = PerGame("Rules", help_text="Those that the round was dealt under.")
    decisions = DecisionSerializer(many=True)
    entries = EntrySerializer(many=True, help_text="Oldest first.")
    signature = SignatureSerializer(help_text="Of all the rest.")

    def to_representation(self, instance: Round) -> dict[str, Any]:
        entries = Entry.objects.filter(round=instance.id).select_related("wallet__currency")
        receipt = super().to_representation(instance) | {
            "rules": instance.rule_set.rules,
            "decisions": DecisionSerializer(instance.decisions, many=True).data,
            "entries": [EntrySerializer(entry).data for entry in entries.order_by("number")],
        }
        return receipt | {"signature": signing.sign(PURPOSE, receipt)}


class Receipt(PlayerView):
    @extend_schema(responses={200: ReceiptSerializer, 409: refusals("round_in_progress")})
    def get(self, request: Request, id: UUID) -> Response:
        """An ended round with its rules, seeds, decisions and ledger entries, signed."""
        with database.snapshot():
            round = ROUNDS.filter(id=id, player=self.player_id).first()
            if round is None:
                raise NotFound("round")
            if round.ended_at is None:
                raise Conflict("round_in_progress", f"Finish round {id} to get its receipt.")
            return Response(ReceiptSerializer(round).data)
