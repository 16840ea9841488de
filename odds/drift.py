"""What each rule set has paid, against what its odds predict."""

from typing import NamedTuple

from games.models import RuleSet
from odds import expectation
from odds.models import Tally
from wallets.models import Currency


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


def measure_all() -> list[Drift]:
    """The drift of each played rule set and currency, as of the last run of `watch_drift`."""
    return [measure(tally) for tally in Tally.objects.select_related("rule_set", "currency")]


def measure(tally: Tally) -> Drift:
    expected, band = round(tally.expected_paid), expectation.band(tally.variance, tally.swing)
    return Drift(
        rule_set=tally.rule_set,
        currency=tally.currency,
        rounds=tally.rounds,
        staked=tally.staked,
        paid=tally.paid,
        expected_paid=expected,
        band=band,
        outside=abs(tally.paid - expected) > band,
    )


# These aliases are for code that was written against release 1.
Standing, standing, standings = Drift, measure, measure_all
