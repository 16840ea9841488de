"""Sets an operator's exchange rates, for the API and the admin alike."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from backoffice.models import Rate
from casino import database
from casino.event_log import events
from casino.refusals import Invalid
from wallets.models import Currency

PLACES = 18
LARGEST = 10**12


def base_code(text: str) -> str:
    """The casino need not deal in a base currency."""
    code = Currency.clean_code(text, attr="base")
    if Currency.objects.filter(code=code, play_money=True).exists():
        raise Invalid("real_money_only", f"{code} is play money, which has no worth.", "base")
    return code


@transaction.atomic
def set_rates(
    operator: str,
    day: date,
    base: str,
    values: dict[str, Decimal | None],
    *,
    by: str,
    reason: str,
) -> dict[str, str]:
    """Set these rates of the day, or remove one that is None. Return all that the day then has."""
    database.advisory_lock(f"rates of {operator}")
    key: dict[str, Any] = {"operator_id": operator, "base": base, "day": day}
    of_day = Rate.objects.filter(**key).order_by("currency")
    was = dict(of_day.values_list("currency", "value"))
    currencies = Currency.objects.in_bulk()
    for code, value in values.items():
        if problem := _problem(currencies.get(code), base, value):
            raise Invalid(*problem, f"rates.{code}")
        if value is None:
            of_day.filter(currency=code).delete()
        elif code != base:
            text = f"{value:.{PLACES}f}".rstrip("0").rstrip(".")
            Rate.objects.update_or_create(**key, currency_id=code, defaults={"value": text})
    now = dict(of_day.values_list("currency", "value"))
    if now != was:
        facts: dict[str, Any] = {"subject": f"{base} {day}", "before": was, "after": now}
        events.record("rates_set", by=by, operator=operator, reason=reason, **facts)
    return now


def _problem(currency: Currency | None, base: str, value: Decimal | None) -> tuple[str, str] | None:
    if currency is None:
        return "does_not_exist", "The casino has no such currency."
    if currency.play_money:
        return "real_money_only", f"{currency} is play money, which has no worth."
    if value is None:
        return None
    if currency.code == base and value != 1:
        return "invalid", f"{base} is the base, so its rate is 1."
    if value > LARGEST:
        return "max_value", f"A rate is at most {LARGEST}."
    if value != Decimal(f"{value:.{PLACES}f}"):
        return "max_decimal_places", f"A rate has at most {PLACES} decimal places."
    return None
