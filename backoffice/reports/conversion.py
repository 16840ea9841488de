"""A report's amounts in a base currency."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, get_type_hints

from backoffice.models import Rate
from backoffice.rates import PLACES
from backoffice.reports.cells import Amount, Figure
from casino.operators import isolation
from wallets.models import Currency

ROUNDING = (
    "Each movement is taken at the rate of its UTC day, and each balance at that of its last. "
    "A figure is worked out exactly and rounded once, a half away from zero. A total adds the "
    "rounded figures. Play money is left out."
)
USUAL_DIGITS = 2  # For a base that the casino does not deal in.

Derived = Mapping[str, Callable[[dict[str, int]], int]]  # Columns that only a conversion has.


class Missing(NamedTuple):
    currency: str
    date: date

    def __str__(self) -> str:
        return f"No rate for {self.currency} on {self.date}"


class Converted(NamedTuple):
    figures: dict[str, Figure | None]  # One that lacks a rate is None.
    rates: list[Rate]
    missing: list[Missing]  # The first day that lacks a rate, for each currency.


def columns(row: Any, derived: Derived) -> list[str]:
    return [name for name, kind in get_type_hints(row).items() if kind is Amount] + list(derived)


class Converter:
    def __init__(self, base: str, *, rates_of: str, row: Any, derived: Derived) -> None:
        self.currencies = Currency.objects.in_bulk()
        self.base = self.currencies.get(base) or Currency(code=base, digits=USUAL_DIGITS)
        self.columns, self.derived = columns(row, derived), derived
        self.rates = defaultdict(list)
        with isolation.unconfined():  # The house uses its own rates for other operators' figures.
            for rate in Rate.objects.filter(operator=rates_of, base=base).order_by("day"):
                self.rates[rate.currency_id].append(rate)
        self.rate_on = cache(self._rate_on)

    def convert(self, row: Any) -> Converted | None:
        """Play money has no worth, and gives None."""
        currency = self.currencies[row.currency]
        if currency.play_money:
            return None
        amounts = {
            name: getattr(row, name).units for name in self.columns if name not in self.derived
        }
        used: dict[date, Rate | None] = {}
        worth: dict[str, Any] = {
            name: self._worth(units, currency, used) for name, units in amounts.items()
        }
        complete = None not in worth.values()
        worth |= {
            name: derive(worth) if complete else None for name, derive in self.derived.items()
        }
        lacking = [Missing(currency.code, day) for day, rate in used.items() if rate is None]
        return self._converted(worth, filter(None, used.values()), lacking)

    def total(self, rows: Iterable[Converted | None]) -> Converted:
        real = [it for it in rows if it]
        worth = {}
        for name in self.columns:
            figures = [it.figures[name] for it in real]
            worth[name] = None if None in figures else sum(it.units for it in figures if it)
        rates, missing = (
            (it for row in real for it in row.rates),
            (it for row in real for it in row.missing),
        )
        return self._converted(worth, rates, missing)

    def _worth(self, units: Any, currency: Currency, used: dict[date, Rate | None]) -> int | None:
        if currency == self.base:
            return int(units)
        # An amount that has lost its days must fail here, and not count as nothing.
        days = units.days if units or hasattr(units, "days") else {}
        exact, complete = 0, True
        for day, moved in days.items():
            if moved:
                used[day], scaled = self.rate_on(currency.code, day)
                exact, complete = exact + moved * scaled, complete and bool(scaled)
        divisor = 10 ** (PLACES + currency.digits - self.base.digits)
        rounded: int = (2 * abs(exact) + divisor) // (2 * divisor)
        return (rounded if exact > 0 else -rounded) if complete else None

    def _rate_on(self, code: str, day: date) -> tuple[Rate | None, int]:
        """The rate that holds on the day, and its value as a whole number of its smallest steps."""
        place = bisect_right(self.rates[code], day, key=attrgetter("day"))
        if not place:
            return None, 0
        rate = self.rates[code][place - 1]
        return rate, int(Fraction(rate.value) * 10**PLACES)

    def _converted(
        self, worth: Mapping[str, int | None], rates: Iterable[Rate], missing: Iterable[Missing]
    ) -> Converted:
        first = {it.currency: it for it in sorted(missing, reverse=True)}
        return Converted(
            {name: None if it is None else Figure.of(it, self.base) for name, it in worth.items()},
            sorted(set(rates), key=attrgetter("currency_id", "day")),
            sorted(first.values()),
        )
