"""A receipt is the record of an ended round, signed by the house.

A proof adds that the receipt's entries are in the public log. `verify_round` checks either.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino import database, signing
from casino.api.schema import refusals
from casino.api.views import find
from casino.players.api.access import OperatorView, PlayerView
from casino.refusals import Conflict
from games.api.rounds import rounds_to_show
from games.api.serializers import ActionField, RoundSerializer
from games.api.shapes import PerGame
from games.models import Round
from games.receipts import PURPOSE
from wallets.api.proof import SignatureSerializer
from wallets.api.serializers import EntrySerializer
from wallets.log import tree
from wallets.models import Entry


class DecisionSerializer(serializers.Serializer[Any]):
    action = ActionField()
    box = serializers.IntegerField()
    by = serializers.CharField(help_text="`player`, or `time_limit` if the house finished it.")
    at = serializers.DateTimeField()

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return super().to_representation(instance | {"at": datetime.fromisoformat(instance["at"])})


class ReceiptSerializer(RoundSerializer):
    # Left out, since they follow from its decisions and entries.
    timed_out = step = free_bet = won = None  # type: ignore[assignment]
    rules = PerGame("Rules", help_text="Those that the round was dealt under.")
    decisions = DecisionSerializer(many=True)
    entries = EntrySerializer(many=True, help_text="Oldest first.")
    signature = SignatureSerializer(help_text="Of all the rest.")

    def to_representation(self, instance: Round) -> dict[str, Any]:
        receipt = super().to_representation(instance) | {
            "rules": instance.rule_set.rules,
            "decisions": DecisionSerializer(instance.decisions, many=True).data,
            "entries": EntrySerializer(entries_of(instance), many=True).data,
        }
        del receipt["timed_out"], receipt["step"], receipt["free_bet"], receipt["won"]
        return receipt | {"signature": signing.sign(PURPOSE, receipt)}


class ProofSerializer(serializers.Serializer[Any]):
    receipt = ReceiptSerializer()
    entries = serializers.ListField(
        child=serializers.CharField(),
        help_text="For each entry of the receipt, in order: a C2SP proof that it is in the log.",
    )


class NotSealedYet(Conflict):
    wait = 5  # Half the time between two runs of the sealing job.

    def __init__(self) -> None:
        super().__init__("not_sealed_yet", "This round is not in the log yet. Ask again shortly.")


def entries_of(round: Round) -> list[Entry]:
    """Those of its bets. The house's money for a free round is on no box."""
    entries = Entry.objects.filter(round=round.id).exclude(box=None)
    return list(entries.select_related("wallet__currency").order_by("number"))


@database.snapshot()
def receipt_of(id: UUID, **whose: UUID) -> dict[str, Any]:
    return ReceiptSerializer(_ended(id, **whose)).data


@database.snapshot()
def proof_of(id: UUID, **whose: UUID) -> dict[str, Any]:
    round = _ended(id, **whose)
    proofs = tree.prove_inclusion(entries_of(round))
    if proofs is None:
        raise NotSealedYet
    return {"receipt": ReceiptSerializer(round).data, "entries": [str(it) for it in proofs]}


def _ended(id: UUID, **whose: UUID) -> Round:
    round = find(rounds_to_show(), id=id, **whose)
    if round.ended_at is None:
        detail = f"Finish round {id} to get its receipt."
        raise Conflict("round_in_progress", detail, meta={"round": id})
    return round


RECEIPT_RESPONSES = {200: ReceiptSerializer, 409: refusals("round_in_progress")}
PROOF_RESPONSES = {200: ProofSerializer, 409: refusals("round_in_progress", "not_sealed_yet")}


class Receipt(PlayerView):
    @extend_schema(responses=RECEIPT_RESPONSES)
    def get(self, request: Request, id: UUID) -> Response:
        """Get my round's receipt.

        An ended round with its rules, seeds, decisions and ledger entries, signed.
        """
        return Response(receipt_of(id, player=self.player_id))


class RoundProof(PlayerView):
    @extend_schema(responses=PROOF_RESPONSES)
    def get(self, request: Request, id: UUID) -> Response:
        """Get my round's proof.

        An ended round's receipt, and the proof that its entries are in the public log.
        """
        return Response(proof_of(id, player=self.player_id))


class AnyReceipt(OperatorView):
    @extend_schema(responses=RECEIPT_RESPONSES)
    def get(self, request: Request, id: UUID) -> Response:
        """Get a round's signed receipt, as its player gets it."""
        return Response(receipt_of(id))


class AnyRoundProof(OperatorView):
    @extend_schema(responses=PROOF_RESPONSES)
    def get(self, request: Request, id: UUID) -> Response:
        """Get any round's proof.

        An ended round's receipt, and the proof that its entries are in the public log.
        """
        return Response(proof_of(id))
