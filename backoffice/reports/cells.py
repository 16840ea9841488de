"""What a report's rows hold, and how they are written as CSV."""

import csv
import io
import json
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any

from wallets.models import Currency


class Figure(Decimal):
    """An amount. Unlike text, it is never quoted or escaped."""

    @classmethod
    def of(cls, units: int, currency: Currency) -> "Figure":
        return cls(currency.format(units))

    def __str__(self) -> str:
        return format(self, "f")  # Never 1E-8.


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
