"""What each rule set has paid, against what its odds predict."""

from itertools import groupby
from typing import NamedTuple

from games.models import RuleSet
from odds import expectation
from odds.models import Counts, Tally
from wallets.models import Currency
from wallets.totals import TestPlayers


class Drift(NamedTuple):
    """Amounts are in minor units. Luck keeps `paid` within `band` of `expected_paid`."""

    rule_set: RuleSet
    currency: Currency
    rounds: int
    staked: int
    paid: int
    expected_paid: int
    band: int
    outside: bool
    expected_return: float  # As a share of the stakes, and not rounded to a minor unit.


def measure_all(test_players: TestPlayers = TestPlayers.INCLUDE) -> list[Drift]:
    """The drift of each played rule set and currency, as of the last run of `watch_drift`."""
    tallies = test_players.among(Tally.objects.select_related("rule_set", "currency"))
    alike = groupby(tallies, key=lambda it: (it.rule_set_id, it.currency_id))
    return [measure(*group) for _, group in alike]


def measure(tally: Counts, *others: Counts) -> Drift:
    """The drift of these tallies together. They must have one game and one currency."""
    tallies = (tally, *others)
    staked, paid = sum(it.staked for it in tallies), sum(it.paid for it in tallies)
    # Folding a strong hand can make the expected total negative, which no real payout is.
    exactly = max(0, sum(it.expected_paid for it in tallies))
    expected = round(exactly)
    band = expectation.band(sum(it.variance for it in tallies), max(it.swing for it in tallies))
    return Drift(
        rule_set=tally.rule_set,
        currency=tally.currency,
        rounds=sum(it.rounds for it in tallies),
        staked=staked,
        paid=paid,
        expected_paid=expected,
        band=band,
        outside=abs(paid - expected) > band,
        expected_return=exactly / staked,
    )
