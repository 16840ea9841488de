"""Amounts that remember their days, so that each part can be converted at its own day's rate."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Self

from django.utils import timezone

from wallets.sealer import day_of


class Dated(int):
    """Minor units, and how many of them moved on each UTC day. A report adds them as any number.

    >>> both = Dated({date(2027, 1, 1): 5}) - Dated({date(2027, 1, 2): 2})
    >>> both, list(both.days.values())
    (3, [5, -2])
    """

    days: Mapping[date, int]

    def __new__(cls, days: Mapping[date, int]) -> Self:
        self = super().__new__(cls, sum(days.values()))
        self.days = days
        return self

    @classmethod
    def held(cls, units: int, before: datetime) -> Self:
        """What was held just before a moment is worth that day's rate, whenever it came in."""
        return cls({day_of(min(before - timedelta.resolution, timezone.now())): int(units)})

    def __add__(self, other: int) -> int:
        if not isinstance(other, Dated):
            return int(self) + other if other else self
        days = Counter(self.days)
        days.update(other.days)
        return Dated(days)

    def __neg__(self) -> int:
        return Dated({day: -units for day, units in self.days.items()})

    def __sub__(self, other: int) -> int:
        return self + -other

    def __rsub__(self, other: int) -> int:
        return -self + other

    __radd__ = __add__
