"""Counts each ended round into its drift tally, once.

Rounds are found by their first entry, in order of sealed position. Positions have no gaps, so a
round that commits late is not missed.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from casino.event_log import events
from casino.operators import isolation
from casino.operators.models import HOUSE
from games.engine import game
from games.models import Bet, Round, RuleSet
from odds import drift
from odds.expectation import Expectation, Forecast
from odds.models import Bookmark, Tally, Uncounted
from wallets.models import Entry, Kind, Seal

BATCH = 2000


class Counted(NamedTuple):
    staked: int
    paid: int
    expected: Expectation


@isolation.unconfined()
def watch_drift() -> bool:
    """Count a batch of rounds, and raise an event for each rule set that leaves its band."""
    bookmark, _ = Bookmark.objects.get_or_create(pk=1)
    position, dealt = _dealt_after(bookmark.position)
    # Use a subquery, because with a join SQLite would read every round ever played.
    no_longer_open = Uncounted.objects.exclude(
        Exists(Round.objects.filter(id=OuterRef("round"), ended_at=None))
    )
    finished = list(no_longer_open.values_list("round", flat=True)[:BATCH])
    if position == bookmark.position and not finished:
        return False

    rounds = Round.objects.filter(id__in=dealt + finished, ended_at__isnull=False)
    needed = "rule_set", "currency", "state", "player__operator", "player__test"
    ended = list(rounds.select_related("player").only(*needed))
    by_tally = defaultdict(list)
    for round, counted in _count(ended):
        player = round.player
        key = round.rule_set_id, round.currency_id, player.operator_id, player.test
        by_tally[key].append(counted)

    # Two runs may have counted the same batch, since nothing is locked yet. Only the first to
    # update the bookmark saves its counts.
    with transaction.atomic():
        unmoved = Bookmark.objects.filter(pk=1, batches=bookmark.batches)
        if not unmoved.update(position=position, batches=bookmark.batches + 1):
            return False
        still_open = set(dealt) - {round.id for round in ended}
        Uncounted.objects.filter(round__in=finished).delete()
        Uncounted.objects.bulk_create(Uncounted(round_id=id) for id in still_open)
        for (rule_set, currency, operator, test), batch in by_tally.items():
            tally, _ = Tally.objects.get_or_create(
                rule_set_id=rule_set, currency_id=currency, operator_id=operator, test=test
            )
            _add(tally, batch)
        for rule_set, currency in dict.fromkeys(key[:2] for key in by_tally):
            _update_alarm(Tally.objects.filter(rule_set=rule_set, currency=currency))
    return BATCH in (position - bookmark.position, len(finished))


def _dealt_after(position: int) -> tuple[int, list[UUID]]:
    """Where the next batch of the ledger ends, and the rounds that begin in it.

    Free rounds are left out: they begin with the house's money, and not with a stake.
    """
    newest = Seal.objects.order_by("position").values_list("position", flat=True).last() or 0
    end = max(position, min(newest, position + BATCH))
    earlier = Entry.objects.filter(round=OuterRef("entry__round"), id__lt=OuterRef("entry"))
    first_stakes = Seal.objects.filter(
        ~Exists(earlier), position__gt=position, position__lte=end, entry__kind=Kind.STAKE
    )
    return end, [id for id in first_stakes.values_list("entry__round", flat=True) if id]


def _count(rounds: list[Round]) -> Iterator[tuple[Round, Counted]]:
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
            yield round, Counted(staked, paid, expected)


def _add(tally: Tally, batch: list[Counted]) -> None:
    for staked, paid, expected in batch:
        tally.rounds += 1
        tally.staked += staked
        tally.paid += paid
        tally.expected_paid += expected.paid
        tally.variance += expected.variance
        tally.swing = max(tally.swing, expected.swing)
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
