"""Exchange rates. A confined member sets their operator's, and anyone else those of the house."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import timezone

from backoffice import rates
from backoffice.models import Rate
from casino.admin import narrowing
from casino.admin.pages import ReadOnlyAdmin
from casino.admin.row_actions import RowAction
from casino.operators.models import HOUSE
from casino.refusals import Invalid
from wallets import form_amounts, money
from wallets.models import Currency

MAY_SET = "backoffice.change_rate"


class RateField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        if not (text := super().to_python(value)):
            return None
        try:
            return form_amounts.rate(text)
        except money.AmountError as fault:
            raise forms.ValidationError(str(fault)) from None


class SetRates(RowAction):
    title, permission, safe_to_repeat = "Set exchange rates", MAY_SET, True
    explanation = (
        "Give what one unit of each currency is worth in the base. A rate holds until the next, so "
        "leave empty any that has not changed. Only reports use them."
    )

    day = forms.DateField(
        label="From",
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="From the start of this day, in UTC.",
    )
    base = forms.CharField(label="Base currency", max_length=32, help_text="Such as EUR.")

    def __init__(self, request: HttpRequest, operator: str) -> None:
        super().__init__(request, operator)
        latest = Rate.objects.filter(operator=operator).order_by("id").last()
        self.initial["base"] = latest and latest.base
        real = Currency.objects.filter(play_money=False).order_by("code")
        self.codes = [it.code for it in real]
        self.add_fields(
            {code: RateField(label=f"1 {code} is", required=False) for code in self.codes}
        )

    def do(self) -> str:
        data = self.cleaned_data
        base = rates.base_code(data["base"])
        values: dict[str, Decimal | None] = {it: data[it] for it in self.codes if data[it]}
        if not values.keys() - {base}:
            raise Invalid("required", "Give a rate for a currency other than the base.")
        rates.set_rates(self.row, data["day"], base, values, **self.who_and_why)
        return f"The rates of {self.row} from {data['day']} are set."


class Remove(RowAction):
    slug, title, permission, safe_to_repeat = "remove", "Remove", MAY_SET, True
    explanation = "The rate before it will hold in its place."

    def do(self) -> str:
        it = self.row
        rates.set_rates(it.operator_id, it.day, it.base, {it.currency_id: None}, **self.who_and_why)
        return "The rate is removed."

    def respond(self, back: str) -> HttpResponseBase:
        return super().respond(reverse("admin:backoffice_rate_changelist"))


@admin.register(Rate)
class RateAdmin(ReadOnlyAdmin):
    list_display = fields = readonly_fields = ("day", "currency", "value", "base", "operator")
    ordering = ("-day", "base", "currency")
    row_actions = (Remove,)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(MAY_SET)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = SetRates(request, narrowing.confinement(request) or HOUSE)
        return form.respond(back=reverse("admin:backoffice_rate_changelist"))
