import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from casino.admin.edits import EditForm, ReviewedAdmin
from casino.admin.pages import ByPlayerAdmin
from casino.players import accounts
from wallets import lookup
from wallets.forms import AmountField, read_amount
from wallets.models import Currency, Limit, Wallet

MAX_DIGITS = 8


def money(field: str) -> Callable[[Any], str]:
    """A column that shows minor units as an amount of the row's currency."""

    @admin.display(description=field.replace("_", " "))
    def column(row: Any) -> str:
        units = getattr(row, field)
        return "-" if units is None else str(getattr(row, "currency", row).format_with_code(units))

    column.__name__ = f"{field}_shown"
    return column


class CurrencyForm(EditForm):
    allowance = AmountField(
        required=False, help_text="Play money only: what a wallet starts with and is refilled to."
    )
    large_win = AmountField(
        required=False, help_text="A round that pays this much or more is logged as an event."
    )
    approval_above = AmountField(
        required=False,
        help_text="Real money only: what one member of staff may move alone in 24 hours, while "
        "approvals are on. If it is empty, USD has CASINO_APPROVAL_ABOVE and any other currency "
        "has 0. A rise needs a second member.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("allowance", "large_win"):
            units = getattr(self.instance, name)
            self.initial[name] = self.instance.format(units) if units else ""
        own = self.instance.approval_above
        self.initial["approval_above"] = "" if own is None else self.instance.format(own)

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"].upper()
        if not re.fullmatch(r"[A-Z]{2}|[A-Z][A-Z0-9_]{2,}", code):
            raise forms.ValidationError("Type a code such as EUR, SC or USDT_TRC20.")
        return code

    def clean_digits(self) -> int:
        digits: int = self.cleaned_data["digits"]
        if digits > MAX_DIGITS:
            raise forms.ValidationError(f"A currency has at most {MAX_DIGITS} digits.")
        return digits

    def clean(self) -> None:
        super().clean()
        known = {name: getattr(self.instance, name) for name in ("code", "digits", "play_money")}
        known = {name: self.cleaned_data.get(name, value) for name, value in known.items()}
        currency = None if None in known.values() else Currency(**known)
        read_amount(self, "large_win", currency)
        threshold = read_amount(self, "approval_above", currency, least=0)
        if threshold is not None and known["play_money"]:
            self.add_error("approval_above", "Play money never needs approval.")
        allowance = read_amount(self, "allowance", currency, least=0)
        if allowance and not known["play_money"]:
            self.add_error("allowance", "Only play money is given away.")
        else:
            self.cleaned_data["allowance"] = allowance or 0


@admin.register(Currency)
class CurrencyAdmin(ReviewedAdmin):
    form = CurrencyForm
    list_display = (
        *("code", "digits", "play_money"),
        *(money("allowance"), money("large_win"), "threshold"),
    )

    @admin.display(description="Approval above")
    def threshold(self, row: Currency) -> str:
        if row.threshold is None:
            return "-" if row.play_money else "Approvals are off"
        amount = row.format_with_code(row.threshold)
        return f"{amount} (the default)" if row.approval_above is None else amount

    def get_fields(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        if obj and not self.has_change_permission(request):
            return self.list_display
        amounts = ("allowance", "large_win", "approval_above")
        return ("code", "digits", "play_money", *amounts, "reason")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        return self.list_display if obj else ()

    def logged_values(self, row: Currency) -> dict[str, Any]:
        large_win = row.large_win and row.format_with_code(row.large_win)
        amounts = {"allowance": row.format_with_code(row.allowance), "large_win": large_win}
        if row.approval_above is not None:
            amounts["approval_above"] = row.format_with_code(row.approval_above)
        return super().logged_values(row) | amounts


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
