"""What was asked of an operator's own wallet, and what it answered."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Name, OneOf, Text
from casino.api.paging import PeriodQuery, page, page_of
from casino.api.views import find
from casino.players.api.access import OperatorView
from casino.players.external_ids import canonical
from casino.players.models import Player
from seamless import finding
from seamless.models import MAX_ID_LENGTH, Kind, State, Transfer
from seamless.protocol import Outcome
from seamless.transfers import FIRST_CALLS_KEPT, LAST_CALLS_KEPT
from wallets.api.fields import Money
from wallets.models import Currency


class UnsignedMoney(Money):
    """An amount without its sign, as the wallet is told it."""

    def to_representation(self, value: str) -> str:
        return value.removeprefix("-")


class StoredTime(serializers.DateTimeField):
    """A time that is stored as ISO text, shown in the API's usual format."""

    def to_representation(self, value: Any) -> str:
        return super().to_representation(datetime.fromisoformat(value))


class WalletCallSerializer(serializers.Serializer[dict[str, Any]]):
    at = StoredTime(help_text="When it began.")
    ms = serializers.IntegerField(help_text="How long it took, in milliseconds.")
    outcome = serializers.ChoiceField(
        [it.value for it in Outcome], help_text="If unknown, the wallet may have taken it."
    )
    status = serializers.IntegerField(allow_null=True, help_text="HTTP's, if there was an answer.")
    api_code = serializers.CharField(allow_null=True, help_text="The wallet's `meta.api_code`.")
    detail = serializers.CharField(allow_blank=True, help_text="What went wrong, for people.")


class TransferSerializer(serializers.Serializer[Transfer]):
    id_provider = serializers.UUIDField(help_text="Our id, which every call for it carries.")
    id_operator = serializers.CharField(allow_blank=True, help_text="The wallet's id, if it told.")
    original_id_provider = serializers.UUIDField(
        allow_null=True, help_text="The transfer that a rollback undoes."
    )
    player = serializers.UUIDField(source="player_id")
    external_id = serializers.CharField(
        source="player.external_id", allow_null=True, help_text="The account. Null once erased."
    )
    session = serializers.CharField(allow_blank=True)
    table = serializers.CharField(source="game", allow_blank=True)
    round = serializers.UUIDField(
        help_text="If its first bet did not stand, it was never dealt. For free bets, their grant."
    )
    round_operator = serializers.CharField(
        allow_blank=True, help_text="The wallet's id for the round, if it told, or the `issue_id`."
    )
    kind = serializers.ChoiceField(Kind.values, help_text="A finish only closes its round.")
    currency = serializers.CharField(source="currency_id")
    amount = UnsignedMoney(help_text="Never below zero. A rollback has that of its original.")
    direction = serializers.SerializerMethodField()
    finished = serializers.BooleanField(help_text="It closes its round.")
    state = serializers.ChoiceField(
        State.values, help_text="Pending, owed and stuck are unsettled. The others never change."
    )
    balance = Money(allow_null=True, help_text="The account's just after it, if that is known.")
    created_at = serializers.DateTimeField()
    settled_at = serializers.DateTimeField(allow_null=True)
    tries = serializers.IntegerField(help_text="How many calls were written down.")
    calls = WalletCallSerializer(
        many=True,
        help_text=f"Oldest first: the first {FIRST_CALLS_KEPT} and last {LAST_CALLS_KEPT}.",
    )

    @extend_schema_field(
        serializers.ChoiceField(
            ["to_player", "from_player"], allow_null=True, help_text="Null if it moves no money."
        )
    )
    def get_direction(self, transfer: Transfer) -> str | None:
        if not transfer.amount:
            return None
        return "to_player" if transfer.amount > 0 else "from_player"


class TransferQuery(PeriodQuery):
    dated = "Made"
    id_provider = serializers.UUIDField(required=False)
    player = serializers.UUIDField(required=False)
    external_id = Text(required=False, max_length=MAX_ID_LENGTH)
    round = serializers.UUIDField(required=False)
    state = OneOf(State.values, required=False)
    unsettled = serializers.BooleanField(required=False, help_text="Pending, owed or stuck.")
    kind = OneOf(Kind.values, required=False)
    currency = Name(required=False)


class Transfers(OperatorView):
    @extend_schema(parameters=[TransferQuery], responses=page_of(TransferSerializer))
    def get(self, request: Request) -> Response:
        """List transfers with the operator's own wallet.

        Each bet, win, rollback and finish, with its calls, newest first. An operator whose
        players' money is held here has none.
        """
        query = TransferQuery.query(request)
        transfers = _transfers().filter(*_conditions(query))
        return page(request, query, transfers, TransferSerializer, order="-id")


class OneTransfer(OperatorView):
    @extend_schema(responses=TransferSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get a transfer by its id_provider."""
        return Response(TransferSerializer(find(_transfers(), id_provider=id)).data)


def _transfers() -> QuerySet[Transfer]:
    # With a join, the database might start from the players and sort all their transfers.
    return Transfer.objects.prefetch_related("player", "currency")


def _conditions(query: dict[str, Any]) -> list[Q]:
    found = [Q(**{name: query[name]}) for name in ("id_provider", "kind") if name in query]
    found += [finding.having(**{it: query[it]}) for it in ("player", "round") if it in query]
    if "external_id" in query:
        players = Player.objects.filter(external_key=canonical(query["external_id"]))
        found.append(finding.having(player__in=list(players)))
    if "state" in query:
        found.append(finding.in_state(query["state"]))
    if "unsettled" in query:
        found.append(finding.unsettled() if query["unsettled"] else Q(settled_at__isnull=False))
    if "currency" in query:
        found.append(Q(currency=Currency.named(query["currency"])))
    if "from" in query:
        found.append(Q(created_at__gte=query["from"], created_at__lt=query["to"]))
    return found
