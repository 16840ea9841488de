from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.utils import timezone

from casino.admin.pages import ByPlayerAdmin
from casino.players import accounts
from wallets import lookup
from wallets.models import Limit, Wallet


def money(field: str) -> Callable[[Any], str]:
    """A column that shows minor units as an amount of the row's currency."""

    @admin.display(description=field.replace("_", " "))
    def column(row: Any) -> str:
        units = getattr(row, field)
        return "-" if units is None else str(getattr(row, "currency", row).format_with_code(units))

    column.__name__ = f"{field}_shown"
    return column


@admin.register(Wallet)
class WalletAdmin(ByPlayerAdmin):
    list_select_related = ("player", "currency")
    list_display = ("player", "currency", "held", money("in_play"))
    fields = readonly_fields = (*list_display, *map(money, ("staked", "paid", "deposited")), "hash")

    @admin.display(description="balance")
    def held(self, wallet: Wallet) -> str:
        balance = wallet.currency.format_with_code(wallet.balance)
        return f"Held by the operator ({balance} in clearing)" if wallet.clearing else balance

    def matching(self, text: str) -> Q:
        wallets = [it for player in accounts.named(text) for it in lookup.all_wallets(player.id)]
        return Q(id__in=[wallet.id for wallet in wallets])


@admin.register(Limit)
class LimitAdmin(ByPlayerAdmin):
    list_select_related = ("player", "currency")
    list_display = fields = readonly_fields = (
        *("player", "kind", "period", "set_by", "in_force"),
        *(money("pending_amount"), "pending_at"),
    )

    def in_force(self, limit: Limit) -> str:
        most = limit.in_force(timezone.now())
        return "Lifted" if most is None else limit.currency.format_with_code(most)
