"""What free bets have cost, and what is left of them. No other report counts them as play."""

from collections import Counter
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from backoffice.reports import summaries, sums
from backoffice.reports.cells import Amount
from backoffice.reports.dated import Dated
from backoffice.reports.queries import Params
from casino import database
from free_bets import terms
from free_bets.models import Grant
from games.models import Round, Void
from wallets.chain import FREE_BETS
from wallets.models import Kind


class FreeBetRow(NamedTuple):
    currency: str
    play_money: bool
    grants: int
    granted_bets: int
    granted: Amount
    rounds: int
    stakes: Amount  # The house's, with raises, doubles and splits.
    voids: int
    won: Amount  # Less what voids took back, and what operators forfeited.
    outstanding_bets: int
    outstanding: Amount
    held: Amount  # Won, and waiting for its grant to end.


@database.snapshot()
def free_bets(query: Params) -> list[FreeBetRow]:
    start, end, test_players = query["from"], query["to"], query["test_players"]
    grants = test_players.of_players(Grant.objects.all())
    given = grants.filter(created_at__gte=start, created_at__lt=end).annotate(bets=F("count"))
    # A period that is not over ends now, for what is outstanding.
    left = _left_at(grants, min(end, timezone.now()), end)
    dealt = test_players.among(Round.objects.filter(free_bet__isnull=False))
    undone = test_players.among(Void.objects.filter(round__free_bet__isnull=False))
    granted_bets, granted = _bets_and_value(given)
    outstanding_bets, outstanding = _bets_and_value(left)
    held = sums.held(end, test_players)
    counts = {
        "grants": sums.count(grants, start, end, "currency"),
        "granted_bets": granted_bets,
        "rounds": sums.count(dealt, start, end, "currency"),
        "voids": sums.count(undone, start, end, "round__currency"),
        "outstanding_bets": outstanding_bets,
    }
    amounts: dict[str, Counter[Any]] = {
        "granted": granted,
        "stakes": Counter(),
        "won": Counter(),
        "outstanding": Counter({key: Dated.held(it, end) for key, it in outstanding.items()}),
        "held": Counter({(code,): Dated.held(it, end) for code, it in held.items()}),
    }
    for (code, account, kind), amount in sums.between(start, end, test_players).items():
        if account == FREE_BETS:
            amounts["won"][code,] += amount
            amounts["stakes"][code,] -= amount if kind == Kind.STAKE else 0
    rows = []
    for it in summaries.chosen_currencies(query):
        cells: dict[str, Any] = {name: found[it.code,] for name, found in counts.items()}
        cells |= {name: Amount.of(found[it.code,], it) for name, found in amounts.items()}
        rows.append(FreeBetRow(it.code, it.play_money, **cells))
    return rows


def _left_at(grants: QuerySet[Grant], moment: datetime, end: datetime) -> QuerySet[Grant]:
    """The grants that had not expired at the moment, with the `bets` left just before `end`."""
    played = Round.objects.filter(free_bet=OuterRef("id"), created_at__lt=end)
    standing = played.exclude(void__created_at__lt=end).values("free_bet").annotate(n=Count("*"))
    return grants.filter(
        Q(cancelled_at=None) | Q(cancelled_at__gte=end),
        created_at__gte=moment - terms.LONGEST,
        created_at__lt=end,
        expires_at__gt=moment,
    ).annotate(bets=F("count") - Coalesce(Subquery(standing.values("n")), 0))


def _bets_and_value(grants: QuerySet[Any]) -> tuple[Counter[Any], Counter[Any]]:
    """The value is multiplied out here, since the database's integers could overflow."""
    bets: Counter[Any] = Counter()
    value: Counter[Any] = Counter()
    counts: dict[Any, Any] = sums.add_up_by_day(grants, "bets", "currency", "amount")
    for (code, amount), count in counts.items():
        bets[code,] += int(count)
        value[code,] += Dated({day: amount * it for day, it in count.days.items()})
    return bets, value
