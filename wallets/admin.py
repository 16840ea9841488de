from collections.abc import Callable
from typing import Any

from django.contrib import admin

from casino.admin import ReadOnlyPage
from wallets.models import Currency, Entry, Wallet


def money(field: str) -> Callable[[Any], str]:
    """A column that shows minor units as an amount of the row's currency."""

    @admin.display(description=field.replace("_", " "))
    def column(row: Any) -> str:
        units = getattr(row, field)
        return "-" if units is None else str(getattr(row, "currency", row).spell(units))

    column.__name__ = f"{field}_shown"
    return column


@admin.register(Currency)
class CurrencyAdmin(ReadOnlyPage):
    list_display = fields = readonly_fields = ("code", "digits", "play_money", money("allowance"))


@admin.register(Wallet)
class WalletAdmin(ReadOnlyPage):
    list_display = ("player", "currency", money("balance"), money("in_play"))
    fields = readonly_fields = (*list_display, *map(money, ("staked", "paid", "deposited")), "hash")
    list_filter = ("currency",)
    search_fields = ("player__username",)


@admin.register(Entry)
class EntryAdmin(ReadOnlyPage):
    list_display = (
        *("id", "created_at", "wallet", "kind"),
        *(money("amount"), money("balance"), "house_account"),
    )
    fields = readonly_fields = (
        *list_display,
        *("round", "box", "spot", "reference", "reverses", "number", "hash"),
    )
    list_filter = ("kind", "wallet__currency")
    list_select_related = ("wallet__player", "wallet__currency")
    search_fields = ("reference__exact", "wallet__player__username")
