"""What is owed to each operator's wallet, and how it has been answering.

It reads the unsettled transfers and the recent ones, of all operators at once. So neither old
transfers nor more operators add to its queries.
"""

from collections import defaultdict
from datetime import datetime, timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, Min, Q, QuerySet, Sum, Window
from django.db.models.functions import RowNumber

from seamless import finding
from seamless.models import Kind, OperatorWallet, State, Transfer
from seamless.protocol import BAD_SIGNATURE, Outcome
from wallets.models import Currency

WINDOW = timedelta(minutes=5)
MAX_TRANSFERS = 500  # Read for each operator: this many recent ones, and this many unsettled.
LONG_UNSETTLED = timedelta(minutes=5)
# Codes of refusals that show a broken integration. None means that we could not sign the call.
FAULTS = (None, "400", BAD_SIGNATURE)


class Debt(NamedTuple):
    """An operator's unsettled transfers in one currency and one state."""

    currency: Currency
    state: str
    transfers: int
    to_players: int
    from_players: int  # Stakes, and wins that a void takes back.
    since: datetime


class WalletStatus(NamedTuple):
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
        """The age of the oldest unsettled transfer."""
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


def watch_all(now: datetime) -> list[WalletStatus]:
    operators = list(OperatorWallet.objects.order_by("pk").values_list("pk", flat=True))
    if not operators:
        return []
    debts, calls = _debts(), _recent_calls(now)
    return [
        WalletStatus(
            operator,
            debts[operator],
            times=sorted(call["ms"] for _, call in calls[operator]),
            errors=sum(_failed(*it) for it in calls[operator]),
        )
        for operator in operators
    ]


def _debts() -> defaultdict[str, list[Debt]]:
    groups = (
        Transfer.objects.filter(finding.unsettled())
        .values_list("currency", "state", "operator")
        .annotate(
            transfers=Count("id"),
            to_players=Sum("amount", filter=Q(amount__gt=0), default=0),
            from_players=-Sum("amount", filter=Q(amount__lt=0), default=0),
            since=Min("created_at"),
        )
    )
    debts, currencies = defaultdict(list), Currency.objects.in_bulk()
    for code, state, operator, *figures in sorted(groups):
        debts[operator].append(Debt(currencies[code], state, *figures))
    return debts


def _recent_calls(now: datetime) -> defaultdict[str, list[tuple[str, dict[str, Any]]]]:
    """Each operator's calls in the window, with the kind of their transfers."""
    start = now - WINDOW
    newest = list(_newest(finding.having(created_at__gte=start)))
    # If the limit was reached, shorten the window. Beyond it only the unsettled transfers are read,
    # and their failures would skew the error ratio.
    since = {it.operator: it.created_at for it in newest if it.place == MAX_TRANSFERS}
    calls: defaultdict[str, list[Any]] = defaultdict(list)
    for it in {it.id: it for it in (*newest, *_newest(finding.unsettled()))}.values():
        calls[it.operator] += (
            (it.kind, call)
            for call in it.calls
            if datetime.fromisoformat(call["at"]) >= since.get(it.operator, start)
        )
    return calls


def _newest(which: Q) -> QuerySet[Any, Any]:
    """Each operator's newest transfers that meet the condition."""
    place = Window(RowNumber(), partition_by="operator", order_by="-id")
    rows = Transfer.objects.filter(which).annotate(place=place).filter(place__lte=MAX_TRANSFERS)
    return rows.values_list("id", "operator", "place", "created_at", "kind", "calls", named=True)


def _failed(kind: str, call: dict[str, Any]) -> bool:
    """A wallet that refuses a stake for lack of funds is working. One that refuses a win is not."""
    if call["outcome"] == Outcome.REFUSED and kind == Kind.BET:
        return call["api_code"] in FAULTS
    return bool(call["outcome"] != Outcome.DONE)
