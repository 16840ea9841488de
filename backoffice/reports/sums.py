"""Exact sums of the ledger over any span of time. Call them inside one `database.snapshot`."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import TruncDate

from backoffice.reports.dated import Dated
from casino.api.times import BEGINNING, whole_days
from casino.operators import isolation
from games.models import Bet, Round
from games.models.rounds import LASTED_LONG, LastedLong
from seamless import finding
from seamless.models import TOOK_LONG, Transfer
from wallets import ledger, totals
from wallets.chain import FREE_BETS, FREE_BETS_HELD
from wallets.models import Entry, Kind
from wallets.sealer import day_of
from wallets.totals import TestPlayers

BATCH = 1000
SPLIT = 10**9

Totals = Counter[tuple[str, str, str]]  # By currency, house account and kind.


def add_up(rows: QuerySet[Any], column: str, *keys: str) -> Counter[Any]:
    """Sum a column by `keys`.

    SQLite's SUM fails past 64 bits, so the high and the low digits are summed separately.
    """
    halves = rows.values_list(*keys).annotate(
        high=Sum(F(column) / SPLIT), low=Sum(F(column) % SPLIT)
    )
    return Counter({tuple(key): int(high) * SPLIT + int(low) for *key, high, low in halves})


def add_up_by_day(rows: QuerySet[Any], column: str, *keys: str) -> Counter[Any]:
    """As `add_up`, but each sum is `Dated` by when its rows were made."""
    days: defaultdict[Any, dict[date, int]] = defaultdict(dict)
    dated = rows.annotate(day=TruncDate("created_at", tzinfo=UTC))
    for (day, *key), amount in add_up(dated, column, "day", *keys).items():
        days[tuple(key)][day] = amount
    return Counter({key: Dated(it) for key, it in days.items()})


def count(rows: QuerySet[Any], start: datetime, end: datetime, *keys: str) -> Counter[Any]:
    """Count by `keys` the rows that were made from `start` up to `end`."""
    within = rows.filter(created_at__gte=start, created_at__lt=end)
    return Counter({row[:-1]: row[-1] for row in within.values_list(*keys).annotate(n=Count("*"))})


def count_paid(rounds: QuerySet[Round], start: datetime, end: datetime, *keys: str) -> Counter[Any]:
    """Count all and take the free ones off, so that an index alone serves the larger count."""
    free = rounds.filter(free_bet__isnull=False)
    return count(rounds, start, end, *keys) - count(free, start, end, *keys)


def between(start: datetime, end: datetime, test_players: TestPlayers) -> Totals:
    """Sum the amounts from `start` up to `end`, signed as players see them. Each sum is `Dated`.

    Whole UTC days come from the daily totals, and the partial days at each end from the entries.
    """
    first, last = whole_days(start, end)
    days: defaultdict[Any, dict[date, int]] = defaultdict(dict)
    if first < last:
        for (day, *key), amount in totals.by_day(first.date(), test_players).items():
            if day < last.date():
                days[tuple(key)][day] = amount
    for since, until in ((start, first), (last, end)):
        for account, amount in _entries(since, until, test_players).items():
            days[account][day_of(since)] = amount
    return Counter({key: Dated(it) for key, it in days.items()})


def balances(moment: datetime, test_players: TestPlayers) -> Counter[str]:
    found: Counter[str] = Counter()
    for (currency, _, _), amount in between(BEGINNING, moment, test_players).items():
        found[currency] += int(amount)
    return found


def in_play(moment: datetime, test_players: TestPlayers) -> Counter[str]:
    """Players' stakes that were placed before the moment, and not settled or voided by then."""
    found: Counter[str] = Counter()
    rounds = _open_at(moment)
    for start in range(0, len(rounds), BATCH):
        batch = rounds[start : start + BATCH]
        settled = Bet.objects.filter(round__in=batch, settled_at__lt=moment)
        stakes = Entry.objects.filter(round__in=batch, kind=Kind.STAKE, created_at__lt=moment)
        stakes = stakes.exclude(house_account=FREE_BETS)
        same_bet = {name: OuterRef(name) for name in ("round", "box", "spot")}
        stakes = test_players.among(stakes.filter(~Exists(settled.filter(**same_bet))))
        for (currency,), amount in add_up(stakes, "amount", "wallet__currency").items():
            found[currency] -= amount
    return found


@isolation.unconfined()
def _open_at(moment: datetime) -> list[UUID]:
    """Every operator's rounds that are still open, or that were open at the moment.

    These are few, but the database cannot know that. So each index is asked alone, with no join.
    """
    across = Round.objects.filter(created_at__lt=moment, ended_at__gte=moment)
    searches = (
        Round.objects.filter(ended_at=None),
        across.filter(created_at__gte=moment - LastedLong.OTHERS_END_WITHIN),
        across.filter(LASTED_LONG),
    )
    return list({id for rounds in searches for id in rounds.values_list("id", flat=True)})


def in_transit(moment: datetime, test_players: TestPlayers) -> Counter[str]:
    """Wins and refunds that were due before the moment, and that no wallet had yet confirmed.

    That includes what free bets had won, even before their total was due.
    """
    lately = moment - LastedLong.OTHERS_END_WITHIN
    searches = (  # Each has an index of its own, and no transfer is in two.
        finding.unsettled(),
        finding.having(created_at__range=(lately, moment), settled_at__gte=moment),
        finding.having(TOOK_LONG, settled_at__gte=moment) & Q(created_at__lt=lately),
    )
    found = held(moment, test_players)
    due = test_players.of_players(Transfer.objects.filter(amount__gt=0, created_at__lt=moment))
    for search in searches:
        for (currency,), amount in add_up(due.filter(search), "amount", "currency").items():
            found[currency] += amount
    return found


def held(moment: datetime, test_players: TestPlayers) -> Counter[str]:
    """What seamless players' free bets had won, in grants that had not yet ended."""
    found: Counter[str] = Counter()
    for (currency, account, _), amount in between(BEGINNING, moment, test_players).items():
        found[currency] -= int(amount) if account == FREE_BETS_HELD else 0
    return found


def reversed_payments(
    start: datetime, end: datetime, test_players: TestPlayers
) -> tuple[Counter[str], Counter[str]]:
    """Sum the reversals of deposits, and those of withdrawals. The daily totals net the two."""
    # Starting from the small index of reversals saves reading every entry of the period.
    reversals = test_players.among(
        Entry.objects.filter(reverses__gt=0, house_account=ledger.CASHIER)
    )
    deposits: Counter[str] = Counter()
    withdrawals: Counter[str] = Counter()
    for made_at, code, amount in reversals.values_list("created_at", "wallet__currency", "amount"):
        if start <= made_at < end:
            (deposits if amount < 0 else withdrawals)[code] += Dated({day_of(made_at): amount})
    return deposits, withdrawals


def _entries(start: datetime, end: datetime, test_players: TestPlayers) -> Totals:
    entries = test_players.among(Entry.objects.filter(created_at__gte=start, created_at__lt=end))
    return add_up(entries, "amount", "wallet__currency", "house_account", "kind")
