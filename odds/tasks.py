"""Counts each ended round into its tallies, once.

Rounds are found by their first entry, in order of sealed position. Positions have no gaps, so a
round that commits late is not missed.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from casino.api.times import DAY, floor
from casino.event_log import events
from casino.operators import isolation
from casino.operators.models import HOUSE
from games.engine import game
from games.models import Bet, Round, RuleSet
from odds import drift
from odds.expectation import Expectation, Forecast
from odds.models import QUARTER_HOUR, Bookmark, Counts, PeriodTally, Tally, Uncounted
from wallets.models import Entry, Kind, Seal

BATCH = 2000


class Counted(NamedTuple):
    round: Round
    staked: int
    paid: int
    expected: Expectation

    @property
    def owner(self) -> dict[str, Any]:
        """The columns that say which tallies it belongs in."""
        return {
            "rule_set_id": self.round.rule_set_id,
            "currency_id": self.round.currency_id,
            "operator_id": self.round.player.operator_id,
            "test": self.round.player.test,
        }


@isolation.unconfined()
def watch_drift() -> bool:
    """Count a batch of rounds, and raise an event for each rule set that leaves its band."""
    bookmark, _ = Bookmark.objects.get_or_create(pk=1)
    if bookmark.backlog:
        return _work_off_backlog(bookmark)
    newest = Seal.objects.order_by("position").values_list("position", flat=True).last() or 0
    position = max(bookmark.position, min(newest, bookmark.position + BATCH))
    dealt = _dealt_between(bookmark.position, position)
    # Use a subquery, because with a join SQLite would read every round ever played.
    no_longer_open = Uncounted.objects.exclude(
        Exists(Round.objects.filter(id=OuterRef("round"), ended_at=None))
    )
    finished = list(no_longer_open.values_list("round", flat=True)[:BATCH])
    if position == bookmark.position and not finished:
        return False

    ended = _ended(dealt + finished)
    counted = list(_count(ended))
    with transaction.atomic():
        if not _move(bookmark, position=position):
            return False
        still_open = set(dealt) - {round.id for round in ended}
        Uncounted.objects.filter(round__in=finished).delete()
        Uncounted.objects.bulk_create(Uncounted(round_id=id) for id in still_open)
        _add_to_periods(counted)
        _add(Tally, [(it.owner, it) for it in counted])
        for rule_set, currency in {(it.round.rule_set_id, it.round.currency_id) for it in counted}:
            _update_alarm(Tally.objects.filter(rule_set=rule_set, currency=currency))
    return BATCH in (position - bookmark.position, len(finished))


def _work_off_backlog(bookmark: Bookmark) -> bool:
    """Put into periods a batch of the rounds that an earlier release counted only over all time."""
    rest = max(0, bookmark.backlog - BATCH)
    dealt = _dealt_between(rest, bookmark.backlog)
    for_later = set(Uncounted.objects.filter(round__in=dealt).values_list("round", flat=True))
    counted = list(_count(_ended([id for id in dealt if id not in for_later])))
    with transaction.atomic():
        if moved := _move(bookmark, backlog=rest):
            _add_to_periods(counted)
    return moved


def _move(bookmark: Bookmark, **to: int) -> bool:
    """Two runs may have counted the same batch. Only the first to get here may save its counts."""
    unmoved = Bookmark.objects.filter(pk=1, batches=bookmark.batches)
    return bool(unmoved.update(**to, batches=bookmark.batches + 1))


def _dealt_between(after: int, last: int) -> list[UUID]:
    """The rounds that begin between these positions of the ledger.

    Free rounds are left out: they begin with the house's money, and not with a stake.
    """
    earlier = Entry.objects.filter(round=OuterRef("entry__round"), id__lt=OuterRef("entry"))
    first_stakes = Seal.objects.filter(
        ~Exists(earlier), position__gt=after, position__lte=last, entry__kind=Kind.STAKE
    )
    return [id for id in first_stakes.values_list("entry__round", flat=True) if id]


def _ended(ids: list[UUID]) -> list[Round]:
    rounds = Round.objects.filter(id__in=ids, ended_at__isnull=False).select_related("player")
    needed = "rule_set", "currency", "state", "created_at", "player__operator", "player__test"
    return list(rounds.only(*needed))


def _count(rounds: list[Round]) -> Iterator[Counted]:
    rule_sets = RuleSet.objects.filter(id__in={round.rule_set_id for round in rounds})
    forecasts = {each.id: Forecast(each.engine, each.rules) for each in rule_sets}
    bets = defaultdict(list)
    for id, *bet in Bet.objects.filter(round__in=rounds).values_list("round", *game.Bet._fields):
        bets[id].append(game.Bet(*bet))

    for round in rounds:
        # A round voided while open has no result. One voided later still shows how the cards fell.
        if all(bet.result for bet in bets[round.id]):
            staked = sum(bet.stake for bet in bets[round.id])
            paid = sum(bet.payout for bet in bets[round.id])
            expected = forecasts[round.rule_set_id].of(round.state, bets[round.id])
            yield Counted(round, staked, paid, expected)


def _add_to_periods(counted: list[Counted]) -> None:
    for length in (DAY, QUARTER_HOUR):
        keyed = [
            (it.owner | {"length": length, "start": floor(it.round.created_at, length)}, it)
            for it in counted
        ]
        _add(PeriodTally, keyed)


def _add(model: type[Tally | PeriodTally], keyed: list[tuple[dict[str, Any], Counted]]) -> None:
    """Add each round to the tally that its key names."""
    tallies: dict[tuple[Any, ...], Counts] = {}
    for key, (_, staked, paid, expected) in keyed:
        if (values := tuple(key.values())) not in tallies:
            tallies[values] = model.objects.filter(**key).first() or model(**key)
        tally = tallies[values]
        tally.rounds += 1
        tally.staked += staked
        tally.paid += paid
        tally.expected_paid += expected.paid
        tally.variance += expected.variance
        tally.swing = max(tally.swing, expected.swing)
    for tally in tallies.values():
        tally.save()


def _update_alarm(tallies: QuerySet[Tally]) -> None:
    """Raise or reset the alarm. All operators count together, since they share one shuffle."""
    measured, alarmed = drift.measure(*tallies), any(it.alarmed for it in tallies)
    if measured.outside and not alarmed:
        alarmed = True
        amounts = {
            name: measured.currency.format_with_code(getattr(measured, name))
            for name in ("staked", "paid", "expected_paid", "band")
        }
        events.record(
            "drift",
            by=events.SYSTEM,
            subject=str(tallies[0]),
            reason="Payouts are further from the odds than luck explains.",
            after={"rule_set": measured.rule_set.id, "rounds": measured.rounds} | amounts,
            operator=HOUSE,
        )
    elif abs(measured.paid - measured.expected_paid) < measured.band / 2:
        # Reset only well inside the band, so that a total near the edge raises just one event.
        alarmed = False
    tallies.update(alarmed=alarmed)
