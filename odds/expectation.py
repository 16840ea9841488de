"""What a round should have paid, and how far a total of rounds may stray from that by luck.

A box's expected return is that of best play, less what the player's actual decision cost. So good
or bad play does not move payouts away from the expected total, but a shoe that deals good or bad
hands too often does.
"""

import math
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from games.engine.game import Bet, Game
from games.engine.odds import Action, exact

# The chance that luck alone takes a total outside its band is at most 2 exp(-TAIL_EXPONENT). Over
# many rounds, the band is sqrt(2 TAIL_EXPONENT) = 6 standard deviations to each side.
TAIL_EXPONENT = 18


class Expectation(NamedTuple):
    paid: float
    variance: float
    swing: int  # An upper bound on how far the round's result could be from the expected one.


class Forecast:
    """The odds of one rule set, ready to be applied to many rounds."""

    def __init__(self, game: Game, rules: Any) -> None:
        self.game, self.rules = game, rules
        self.by_spot: dict[str, dict[tuple[Hashable, Action], tuple[float, float]]] = {}

    def per_unit(self, spot: str) -> dict[tuple[Hashable, Action], tuple[float, float]]:
        """The expected gain and its standard deviation, by situation and decision.

        Each spot is worked out on first use, because old rules cannot play a side bet that the game
        gained later.
        """
        if spot not in self.by_spot:
            odds = exact(self.game, self.rules, spot)
            table = {}
            for situation, payoffs in odds.payoffs.items():
                best = payoffs[odds.best[situation]]
                for action, payoff in payoffs.items():
                    table[situation, action] = (
                        float(odds.overall.mean - (best.mean - payoff.mean)),
                        math.sqrt(odds.deal_variance + payoff.variance),
                    )
            self.by_spot[spot] = table
        return self.by_spot[spot]

    def of(self, state: Any, bets: Sequence[Bet]) -> Expectation:
        """Return the expectation of a round that was played to its end."""
        paid, deviation, swing = float(sum(bet.stake for bet in bets)), 0.0, 0
        decisions = self.game.decided(state)
        for bet in bets:
            if bet.spot in self.game.OPENING_SPOTS:
                table, seen = self.per_unit(bet.spot), self.game.situation(state, bet.box)
                # A spot that the deal settles, such as PAIRPLUS, does not depend on the decision.
                gain, spread = table.get((seen, None)) or table[seen, decisions[bet.box]]
                paid += bet.stake * gain
                # Boxes share a dealer. Summing deviations allows for any correlation between them.
                deviation += bet.stake * spread
                swing += self.game.top_payout(self.rules, bet) + self.game.follow_up(bet)
        return Expectation(paid, deviation**2, swing)


def band(variance: float, swing: float) -> int:
    """How far luck may take a total either way, by Freedman's inequality.

    Unlike a normal curve, it allows for one rare jackpot among a few rounds.
    """
    if not variance:
        return 0
    target = TAIL_EXPONENT * swing**2 / variance
    # Solves (1 + u) log(1 + u) - u = target, by Newton's method from above.
    u = math.sqrt(2 * target) + target
    for _ in range(20):
        u -= ((1 + u) * math.log1p(u) - u - target) / math.log1p(u)
    return math.ceil(u * variance / swing)
