"""What is owed to each operator's wallet, and how it has been answering.

It reads the unsettled transfers and each operator's newest, so old ones add nothing to its cost.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q, Sum

from seamless import finding
from seamless.models import Kind, OperatorWallet, State, Transfer
from seamless.protocol import BAD_SIGNATURE, Outcome
from wallets.models import Currency

WINDOW = timedelta(minutes=5)
MOST_TRANSFERS = 500  # For each operator: of its newest, and again of its unsettled.
LONG_UNSETTLED = timedelta(minutes=5)
# A refusal with one of these says nothing about the player. With none, no call could be signed.
FAULTS = (None, "400", BAD_SIGNATURE)


class Debt(NamedTuple):
    """An operator's unsettled transfers in one currency and one state."""

    currency: Currency
    state: str
    transfers: int
    to_players: int
    from_players: int  # Stakes, and wins that a void takes back.
    since: datetime


class Watched(NamedTuple):
    operator: str
    unsettled: list[Debt]
    times: list[int]  # Of its recent calls, in milliseconds, shortest first.
    errors: int  # How many of those calls failed.

    @property
    def owed(self) -> list[Debt]:
        """A pending bet is not owed: it is either dealt or rolled back."""
        return [it for it in self.unsettled if it.state != State.PENDING]

    @property
    def stuck(self) -> int:
        return sum(it.transfers for it in self.unsettled if it.state == State.STUCK)

    @property
    def oldest(self) -> datetime | None:
        return min((it.since for it in self.unsettled), default=None)

    def age(self, now: datetime) -> timedelta:
        """Of the oldest unsettled transfer."""
        return max(now - (self.oldest or now), timedelta())

    @property
    def median(self) -> int | None:
        return self._percentile(50)

    @property
    def slow(self) -> int | None:
        """95% of the calls took no longer."""
        return self._percentile(95)

    def _percentile(self, percent: int) -> int | None:
        return self.times[ceil(len(self.times) * percent / 100) - 1] if self.times else None


def watch_all(now: datetime) -> list[Watched]:
    operators = OperatorWallet.objects.order_by("operator_id").values_list("operator", flat=True)
    return [_watch(operator, now) for operator in operators]


def _watch(operator: str, now: datetime) -> Watched:
    calls = list(_recent_calls(operator, now))
    times = sorted(call["ms"] for _, call in calls)
    return Watched(operator, _debts(operator), times, sum(_failed(*it) for it in calls))


def _debts(operator: str) -> list[Debt]:
    groups = (
        Transfer.objects.filter(finding.unsettled(), operator=operator)
        .values_list("currency", "state")
        .annotate(
            transfers=Count("id"),
            to_players=Sum("amount", filter=Q(amount__gt=0), default=0),
            from_players=-Sum("amount", filter=Q(amount__lt=0), default=0),
            since=Min("created_at"),
        )
    )
    return [Debt(Currency.objects.get(pk=code), *rest) for code, *rest in sorted(groups)]


def _recent_calls(operator: str, now: datetime) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with its transfer's kind."""
    transfers = Transfer.objects.filter(operator=operator).order_by("-id")
    rows = transfers.values_list("id", "created_at", "kind", "calls")
    newest, older, since = list(rows[:MOST_TRANSFERS]), [], now - WINDOW
    if len(newest) == MOST_TRANSFERS:
        last_id, created_at, *_ = newest[-1]
        older = list(rows.filter(finding.unsettled(), id__lt=last_id)[:MOST_TRANSFERS])
        # Before then only failures would be counted, since the settled transfers are not read.
        since = max(since, created_at)
    for _, _, kind, calls in newest + older:
        yield from ((kind, it) for it in calls if datetime.fromisoformat(it["at"]) >= since)


def _failed(kind: str, call: dict[str, Any]) -> bool:
    """A wallet that refuses a stake for lack of funds is working. One that refuses a win is not."""
    if call["outcome"] == Outcome.REFUSED and kind == Kind.BET:
        return call["api_code"] in FAULTS
    return bool(call["outcome"] != Outcome.DONE)
