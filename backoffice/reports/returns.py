"""What the games paid, against what their odds expect."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Case, Count, Q, Value, When

from backoffice.reports import summaries
from backoffice.reports.cells import Amount, Figure, Percent
from backoffice.reports.dated import Dated
from backoffice.reports.queries import Params
from casino import database
from casino.api.times import BEGINNING, FOREVER
from games.engine import GAMES
from games.models import Round, RuleSet, Table
from odds import drift, periods
from odds.models import PeriodTally
from wallets.models import Currency
from wallets.sealer import day_of
from wallets.totals import TestPlayers

Key = tuple[str, str]  # A currency and a game.


class ReturnRow(NamedTuple):
    currency: str
    rule_set: str
    rounds: int
    stakes: Amount
    payouts: Amount
    expected_payouts: Amount
    band: Figure
    within_band: bool
    game: str
    actual_return: Percent
    theoretical_return: Percent
    return_band: Percent
    active_players: int | None


def returns(query: Params) -> list[ReturnRow]:
    if "base" in query or (query["from"], query["to"]) != (BEGINNING, FOREVER):
        return _by_game(query)
    return by_rule_set(summaries.chosen_currencies(query), query["test_players"])


def by_rule_set(
    currencies: list[Currency], test_players: TestPlayers = TestPlayers.INCLUDE
) -> list[ReturnRow]:
    """Over all time, as the alarm judges them."""
    drifts = drift.measure_all(test_players)
    return [_row(it, [it.rule_set]) for each in currencies for it in drifts if it.currency == each]


def tallies_by_game(
    start: datetime,
    end: datetime,
    currencies: list[Currency],
    test_players: TestPlayers = TestPlayers.INCLUDE,
) -> dict[Key, list[PeriodTally]]:
    """The period's tallies of each game that was played, oldest first."""
    games = dict(RuleSet.objects.values_list("id", "game"))
    found = defaultdict(list)
    tallies = test_players.among(periods.tallies(start, end)).filter(currency__in=currencies)
    for tally in tallies.order_by("start"):
        found[tally.currency_id, games[tally.rule_set_id]].append(tally)
    keys = [(currency.code, game) for currency in currencies for game in GAMES]
    return {key: found[key] for key in keys if key in found}


@database.snapshot()
def _by_game(query: Params) -> list[ReturnRow]:
    currencies = summaries.chosen_currencies(query)
    played = tallies_by_game(query["from"], query["to"], currencies, query["test_players"])
    active, rule_sets = _active_players(query, list(played)), RuleSet.objects.in_bulk()
    rows = []
    for key, tallies in played.items():
        measured = drift.measure(*tallies)
        dated = measured._replace(
            staked=_by_day(tallies, "staked", measured.staked),
            paid=_by_day(tallies, "paid", measured.paid),
            expected_paid=_by_day(tallies, "expected_paid", measured.expected_paid),
        )
        used = [rule_sets[id] for id in sorted({it.rule_set_id for it in tallies})]
        rows.append(_row(dated, used)._replace(active_players=active[key]))
    return rows


def _by_day(tallies: Sequence[PeriodTally], column: str, total: int) -> Dated:
    days: Counter[date] = Counter()
    for tally in tallies:
        days[day_of(tally.start)] += round(getattr(tally, column))
    days[max(days)] += total - days.total()  # Expected payouts are not whole units.
    return Dated(days)


def _active_players(query: Params, keys: list[Key]) -> dict[Key, int]:
    """Count who was dealt to, in one pass over the index of rounds by time."""
    tables = defaultdict(list)
    for id, game in Table.objects.values_list("id", "rule_set__game"):
        tables[game].append(id)
    its_game = Case(*(When(table__in=ids, then=Value(game)) for game, ids in tables.items()))
    dealt = Round.objects.filter(created_at__gte=query["from"], created_at__lt=query["to"])
    seen = query["test_players"].among(dealt).annotate(game=its_game)
    counts = {
        f"count_{n}": Count("player", filter=Q(currency=key[0], game=key[1]))
        for n, key in enumerate(keys)
    }
    found = seen.values("currency", "game", "player").distinct().aggregate(**counts)
    return {key: found[f"count_{n}"] for n, key in enumerate(keys)}


def _row(it: drift.Drift, rule_sets: list[RuleSet]) -> ReturnRow:
    return ReturnRow(
        it.currency.code,
        ", ".join(f"{each.name} (#{each.id})" for each in rule_sets),
        it.rounds,
        stakes=Amount.of(it.staked, it.currency),
        payouts=Amount.of(it.paid, it.currency),
        expected_payouts=Amount.of(it.expected_paid, it.currency),
        band=Figure.of(it.band, it.currency),
        within_band=not it.outside,
        game=it.rule_set.game,
        actual_return=Percent.share(it.paid / it.staked),
        theoretical_return=Percent.share(it.expected_return),
        return_band=Percent.share(it.band / it.staked),
        active_players=None,
    )
