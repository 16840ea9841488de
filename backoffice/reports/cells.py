"""What a report's rows hold, and how they are written as CSV."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any, Self

from wallets.models import Currency


class Figure(Decimal):
    """A number with fixed decimal places. Unlike text, it is never quoted or escaped."""

    units: int

    @classmethod
    def of(cls, units: int, currency: Currency) -> Self:
        figure = cls(currency.format(int(units)))
        figure.units = units
        return figure

    def __str__(self) -> str:
        return format(self, "f")  # Never 1E-8.


class Amount(Figure):
    """Money that a report can also give in a base currency. For that, its `units` are `Dated`."""


class Percent(Figure):
    @classmethod
    def share(cls, share: float) -> Self:
        return cls(f"{100 * share:.2f}")


def plain(value: Any) -> Any:
    """Convert a cell's value for a JSON response."""
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    return str(value) if isinstance(value, Figure) else value


def cell(value: Any) -> Any:
    """Convert a value for CSV. Text that a spreadsheet would run as a formula gets a leading '."""
    if isinstance(value, bool | dict | list):
        value = json.dumps(value, ensure_ascii=False)
    if value is None or isinstance(value, int | Figure):
        return value
    text = str(plain(value))
    start = unicodedata.normalize("NFKC", text.lstrip()[:1])
    return f"'{text}" if start in ("=", "+", "-", "@") or text[:1] in ("\t", "\r") else text


def as_csv(columns: Iterable[str], rows: Iterator[Iterable[Any]]) -> Iterator[str]:
    yield ",".join(columns) + "\r\n"
    while batch := list(islice(rows, 500)):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(cell, row) for row in batch)
        yield text.getvalue()
