"""Currencies. A new one takes its limits for every tier on the same page."""

import re
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from backoffice import currencies
from casino.admin.edits import EditForm, ReviewedAdmin
from casino.changes import review
from casino.event_log import events
from casino.refusals import Invalid
from games import offering
from games.models import Tier, TierLimit
from wallets import form_amounts
from wallets.admin import money
from wallets.forms import AmountField, read_amount
from wallets.models import Currency
from wallets.money import AmountError

ENDS = ("minimum", "maximum")


class CurrencyForm(EditForm):
    chips = forms.CharField(
        required=False,
        max_length=500,
        help_text="Such as 100 500 1000 5000. A table offers those within its limits. If this is "
        "empty, it chooses round amounts.",
    )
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
        self.initial["chips"] = " ".join(self.instance.chip_amounts)
        own = self.instance.approval_above
        self.initial["approval_above"] = "" if own is None else self.instance.format(own)

    def clean_code(self) -> str:
        try:
            return Currency.clean_code(self.cleaned_data["code"])
        except Invalid as refusal:
            raise forms.ValidationError(refusal.detail.replace("Give", "Type")) from None

    def clean_digits(self) -> int:
        digits: int = self.cleaned_data["digits"]
        if digits > Currency.MAX_DIGITS:
            raise forms.ValidationError(f"A currency has at most {Currency.MAX_DIGITS} digits.")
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
        chips = self.cleaned_data.pop("chips", "")
        if currency:
            self._read_chips(chips, currency)
            self.limits = [
                it
                for tier in Tier.objects.order_by("id")
                if (it := self._read_limit(tier, currency))
            ]

    def _read_chips(self, text: str, currency: Currency) -> None:
        typed = re.split(r",?\s+|;", text.strip(",; "))
        try:
            units = [form_amounts.minor_units(it, currency.digits) for it in typed if it]
            self.instance.chips = currencies.rack_of(units)
        except (AmountError, Invalid) as fault:
            problem = str(fault).replace("Send ", "Type ")
            self.add_error("chips", f"{problem} Put a space between the chips, and none in one.")

    def _read_limit(self, tier: Tier, currency: Currency) -> TierLimit | None:
        names = [f"{tier.slug}_{end}" for end in ENDS]
        minimum, maximum = (read_amount(self, name, currency) for name in names)
        if any(map(self.has_error, names)) or not (minimum or maximum):
            return None
        try:
            if not (minimum and maximum):
                raise forms.ValidationError("Give both the minimum and the maximum, or neither.")
            limit = TierLimit(tier=tier, currency=currency, minimum=minimum, maximum=maximum)
            limit.validate_stakes()
        except forms.ValidationError as fault:
            self.add_error(names[0], fault.messages)
            return None
        return limit


@admin.register(Currency)
class CurrencyAdmin(ReviewedAdmin):
    form = CurrencyForm
    list_display = (
        *("code", "digits", "play_money", "own_chips"),
        *(money("allowance"), money("large_win"), "threshold"),
    )

    @admin.display(description="Chips")
    def own_chips(self, row: Currency) -> str:
        return " ".join(row.chip_amounts) or "-"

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
        return ("code", "digits", "play_money", "chips", *amounts, "reason")

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj or not request.user.has_perm("games.add_tierlimit"):
            return super().get_fieldsets(request, obj)
        names, advice = list(_limit_fields()), "A tier that is left empty does not take it."
        *own, reason = self.get_fields(request)
        pairs = list(zip(names[::2], names[1::2], strict=True))
        return [
            (None, {"fields": own}),
            ("Limits", {"fields": pairs, "description": advice}),
            (None, {"fields": [reason]}),
        ]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        if not obj and request.user.has_perm("games.add_tierlimit"):
            kwargs["form"] = type("NewCurrencyForm", (CurrencyForm,), _limit_fields())
        return super().get_form(request, obj, *args, **kwargs)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[Any, ...]:
        return self.list_display if obj else ()

    def logged_values(self, row: Currency) -> dict[str, Any]:
        return currencies.as_logged(row)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            return super().save_model(request, obj, form, change)
        for limit in form.limits:
            limit.currency = obj
        edits = currencies.edits(obj, map(offering.limit_edit, form.limits))
        return review.apply(edits, by=events.staff(request), reason=form.cleaned_data["reason"])


def _limit_fields() -> dict[str, forms.Field]:
    """Each is shown beside the tier's limit in USD, for scale."""
    in_usd = {it.tier_id: it for it in TierLimit.objects.filter(currency="USD")}
    fields: dict[str, forms.Field] = {}
    for tier in Tier.objects.order_by("id"):
        for end in ENDS:
            usd = in_usd.get(tier.id)
            fields[f"{tier.slug}_{end}"] = AmountField(
                label=f"{tier} {end}",
                required=False,
                help_text=usd.currency.format_with_code(getattr(usd, end)) if usd else "",
            )
    return fields
