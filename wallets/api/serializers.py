from typing import Any

from rest_framework import serializers

from casino.api.fields import Input, Int64, Name, Text
from casino.api.paging import PageQuery
from wallets.api.fields import Amount, Money
from wallets.models import Currency, Entry, Kind, Wallet


class Reference(Text):
    def __init__(self) -> None:
        super().__init__(max_length=128, help_text="The operator's own id for the payment.")


class PaymentSerializer(Input):
    currency = Name()
    amount = Amount()
    reference = Reference()
    dry_run = serializers.BooleanField(default=False, help_text="Judge it, and move nothing.")


class ReversalSerializer(Input):
    reference = Reference()


class PaymentQuery(PageQuery):
    reference = Reference()


class WalletSerializer(serializers.Serializer[Wallet]):
    currency = serializers.CharField(source="currency_id")
    play_money = serializers.BooleanField(source="currency.play_money")
    balance = Money(source="available", help_text="What can be staked or withdrawn.")
    in_play = Money(help_text="Stakes that are not yet settled.")


class CurrencySerializer(serializers.Serializer[Currency]):
    code = serializers.CharField()
    digits = serializers.IntegerField(help_text="After the decimal point.")
    play_money = serializers.BooleanField()
    chips = serializers.ListField(
        child=serializers.CharField(),
        source="chip_amounts",
        help_text="The currency's own chips, lowest first. If it has none, the page chooses.",
    )


class EntriesSerializer(serializers.ListSerializer[Any]):
    def to_representation(self, data: Any) -> list[Any]:
        """Find the reversals of a whole list in one query."""
        reversals = Entry.objects.filter(reverses__in=[entry.id for entry in data])
        found = dict(reversals.values_list("reverses", "id"))
        for entry in data:
            entry.reversed_by = found.get(entry.id)
        return super().to_representation(data)


class EntrySerializer(serializers.Serializer[Any]):
    id = Int64()
    player = serializers.UUIDField(source="wallet.player_id")
    currency = serializers.CharField(source="wallet.currency_id")
    kind = serializers.ChoiceField(Kind.values)
    amount = Money(help_text="Signed, as the player sees it.")
    balance = Money(help_text="After this entry.")
    house_account = serializers.CharField(help_text="The other side of the movement.")
    round = serializers.UUIDField(allow_null=True)
    box = serializers.IntegerField(allow_null=True)
    spot = serializers.CharField(allow_null=True)
    reference = serializers.CharField(allow_null=True)
    reverses = Int64(source="reverses_id", allow_null=True)
    reversed_by = Int64(allow_null=True, help_text="The entry that has undone this one, if any.")
    created_at = serializers.DateTimeField()

    class Meta:
        list_serializer_class = EntriesSerializer


class CancellationSerializer(serializers.Serializer[Any]):
    reference = serializers.CharField()
    reversal = EntrySerializer(allow_null=True, help_text="Null if the payment had not arrived.")


class DryRunSerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=True)
    currency = serializers.CharField(source="wallet.currency_id")
    amount = Money()
    balance = Money(help_text="After the payment, were it made.")
    reference = serializers.CharField()


class SessionTotalSerializer(serializers.Serializer[Any]):
    """What one wallet has staked and been paid in a play session."""

    currency = serializers.CharField()
    staked = Money(help_text="With the stakes of open rounds. Void and free rounds are left out.")
    paid = Money()
    net = Money(help_text="Signed: `paid` less `staked`.")
