"""Describes each type of event for the OpenAPI document. A test checks real events by it."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

from casino.api.fields import Int64
from casino.outbox import OperatorEvent
from casino.players.models import Player
from wallets.api.fields import Money
from wallets.api.serializers import SessionTotalSerializer
from wallets.models import Kind, Limit
from wallets.models.books import PAYMENTS

Type = OperatorEvent.Type


class PlayerEventData(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    external_id = serializers.CharField(
        allow_null=True, help_text="Null if the player has none, or has been erased."
    )


class RoundEventData(PlayerEventData):
    round = serializers.UUIDField()
    table = serializers.CharField()
    currency = serializers.CharField()
    staked = Money()
    paid = Money()
    free_bet = serializers.UUIDField(required=False, help_text="Only if the house staked it.")
    won = Money(required=False, help_text="Of a free round: what it left to the player.")


class GrantEventData(PlayerEventData):
    free_bet = serializers.UUIDField(help_text="The grant's id.")
    reference = serializers.CharField()
    currency = serializers.CharField()


class GrantedEventData(GrantEventData):
    amount = Money()
    count = serializers.IntegerField()
    tables = serializers.ListField(child=serializers.CharField())
    expires_at = serializers.DateTimeField()


class GrantEndedEventData(GrantEventData):
    status = serializers.ChoiceField(["used", "expired", "cancelled"])
    played = serializers.IntegerField()
    won = Money()
    forfeited = serializers.BooleanField()


class PaymentEventData(PlayerEventData):
    entry = Int64(help_text="Its id in the ledger.")
    kind = serializers.ChoiceField([*PAYMENTS, Kind.REVERSAL.value])
    reference = serializers.CharField(allow_null=True)
    currency = serializers.CharField()
    amount = Money(help_text="Below zero if it left the wallet.")
    balance = Money()


class ChangeEventData(PlayerEventData):
    vip = serializers.BooleanField()
    status = serializers.ChoiceField(Player.Status.values)


class ExclusionEventData(PlayerEventData):
    until = serializers.DateTimeField(allow_null=True, help_text="Null is for ever.")


class LimitEventData(PlayerEventData):
    currency = serializers.CharField()
    kind = serializers.ChoiceField(Limit.Kind.values)
    period = serializers.ChoiceField(Limit.Period.values)
    set_by = serializers.ChoiceField(Limit.Setter.values)
    amount = Money(allow_null=True, help_text="Null lifts the limit.")
    effective_at = serializers.DateTimeField()


class ReminderEventData(PlayerEventData):
    started_at = serializers.DateTimeField(help_text="When the play session began.")
    totals = SessionTotalSerializer(many=True)


DATA = {
    Type.ROUND_ENDED: RoundEventData,
    Type.ROUND_VOIDED: RoundEventData,
    Type.ROUND_LARGE_WIN: RoundEventData,
    Type.PAYMENT_MADE: PaymentEventData,
    Type.PAYMENT_REVERSED: PaymentEventData,
    Type.FREE_BETS_GRANTED: GrantedEventData,
    Type.FREE_BETS_ENDED: GrantEndedEventData,
    Type.PLAYER_CHANGED: ChangeEventData,
    Type.PLAYER_EXCLUDED: ExclusionEventData,
    Type.PLAYER_LIMIT_CHANGED: LimitEventData,
    Type.PLAYER_REMINDED: ReminderEventData,
    Type.PLAYER_ERASED: PlayerEventData,
}


def _event_of(kind: Type) -> type[serializers.Serializer[Any]]:
    fields = {
        "id": serializers.CharField(help_text="The same each time that the event is sent."),
        "type": serializers.ChoiceField([kind.value]),
        "timestamp": serializers.DateTimeField(help_text="When it happened."),
        "data": DATA[kind](),
    }
    return type(kind.name.title().replace("_", "") + "Event", (serializers.Serializer,), fields)


EVENTS: dict[str, Any] = {kind.value: _event_of(kind) for kind in Type}


def any_event(*, many: bool | None = None) -> PolymorphicProxySerializer:
    return PolymorphicProxySerializer(
        component_name="Event", serializers=EVENTS, resource_type_field_name="type", many=many
    )
