"""A risk is what the house could lose to one member of staff. Adding to one needs approval.

The whole casino is measured before and after a change. So no rule has to name each way of reaching
a risky state, and steps that are harmless alone cannot be chained to reach one.
"""

from collections.abc import Hashable
from typing import NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string


class Risk(NamedTuple):
    source: Hashable  # Such as a table with its rules and a currency.
    extent: tuple[int, ...]  # For each figure, larger is riskier.
    description: str  # All that an approver needs to know, since this is what they approve.

    def covers(self, other: "Risk") -> bool:
        pairs = zip(self.extent, other.extent, strict=True)
        return self.source == other.source and all(mine >= theirs for mine, theirs in pairs)


def measure() -> list[Risk]:
    if settings.APPROVAL_ABOVE is None:
        return []
    return [it for name in settings.EXPOSURES for it in import_string(name)()]


def added_since(before: list[Risk]) -> list[str]:
    """Describe each risk that is new, or that has grown in any way."""
    grown = [now for now in measure() if not any(it.covers(now) for it in before)]
    return list(dict.fromkeys(it.description for it in grown))
