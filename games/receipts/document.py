"""Reads a round that someone saved. No value is trusted, and each error names the field's path."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from wallets import money

T = TypeVar("T")

MAX_DEPTH = 10
MAX_ITEMS = 200  # Far more bets or entries than a round can have.
TIMES = ("created_at", "ended_at", "expires_at", "at")
AMOUNT = r"-?[0-9]{1,19}(\.[0-9]{1,18})?"


class Unreadable(Exception):
    pass


class Step(NamedTuple):
    """One check, as `verify_round` prints it. It passed if it has no faults."""

    title: str
    notes: Sequence[str] = ()
    faults: Sequence[str] = ()


def require_shallow(value: Any, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(f"The file is nested more than {MAX_DEPTH} deep, which no round is.")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            require_shallow(item, depth + 1)


def quote(value: Any) -> str:
    """Describe an untrusted value in text that is short and safe to print."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else f"a list of {len(value)}"
    text = json.dumps(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


@dataclass(frozen=True)
class Field:
    """A value in the document, with its path, such as `bets.0.stake`."""

    value: Any
    path: str = field(default="", compare=False)

    def __getitem__(self, key: str) -> "Field":
        if not isinstance(self.value, dict):
            raise self._must_be("an object")
        path = f"{self.path}.{key}".lstrip(".")
        if key not in self.value:
            raise Unreadable(f"{path} is missing. Give one round, or its receipt, as it was sent.")
        return Field(self.value[key], path)

    def items(self) -> list["Field"]:
        if not isinstance(self.value, list) or len(self.value) > MAX_ITEMS:
            raise self._must_be(f"a list of up to {MAX_ITEMS}")
        return [Field(item, f"{self.path}.{index}") for index, item in enumerate(self.value)]

    def one_of(self, choices: Collection[T]) -> T:
        for choice in choices:
            if not self.differences_from(choice, ""):
                return choice
        raise self._must_be(f"one of {', '.join(map(str, choices))}")

    def matching(self, pattern: str, description: str) -> str:
        if not isinstance(self.value, str) or not re.fullmatch(pattern, self.value):
            raise self._must_be(description)
        return self.value

    def time(self) -> datetime:
        """A time, which must be written just as the API writes it."""
        with suppress(OverflowError, TypeError, ValueError):
            time = datetime.fromisoformat(self.value).astimezone(UTC)
            if self.value == time.isoformat().replace("+00:00", "Z"):
                return time
        raise self._must_be('a time as the house wrote it, such as "2027-01-31T20:15:00.123456Z"')

    def times(self) -> Iterator["Field"]:
        """Every time in this value, however deep it lies."""
        if isinstance(self.value, list):
            for item in self.items():
                yield from item.times()
        elif isinstance(self.value, dict):
            for key, value in self.value.items():
                yield from [self[key]] if key in TIMES and value else self[key].times()

    def decimal_places(self) -> int:
        return len(self.matching(AMOUNT, 'an amount such as "1.50"').partition(".")[2])

    def units(self, digits: int, *, least: int = 1) -> int:
        if self.decimal_places() != digits:
            raise self._must_be(f"written with {digits} decimal places, as staked is")
        if (units := int(self.value.replace(".", ""))) < least:
            raise self._must_be(f"at least {money.format_amount(least, digits)}")
        return units

    def differences_from(self, due: Any, source: str) -> list[str]:
        """Return a message for each place where this value differs from the one that is `due`."""
        if isinstance(due, Mapping) and isinstance(self.value, dict):
            return [fault for key in due for fault in self[key].differences_from(due[key], source)]
        if isinstance(due, list) and isinstance(self.value, list) and len(due) == len(self.value):
            pairs = zip(self.items(), due, strict=True)
            return [fault for item, each in pairs for fault in item.differences_from(each, source)]
        if type(due) is type(self.value) and due == self.value:
            return []
        return [f"{self.path} is {quote(self.value)}, but {source} {quote(due)}."]

    def _must_be(self, what: str) -> Unreadable:
        return Unreadable(f"{self.path or 'The file'} must be {what}, not {quote(self.value)}.")
