"""What a round should have paid, and how far a total of rounds may stray from that by luck.

A box's expected return is that of best play, less what the player's decisions cost. So good
or bad play does not move payouts away from the expected total, but a shoe that deals good or bad
hands too often does.
"""

import math
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from games.engine.game import Bet, Game
from games.engine.odds import exact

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
        # Each spot on first use, because old rules cannot play a side bet that was added later.
        self.odds = cache(partial(exact, game, rules))

    def of(self, state: Any, bets: Sequence[Bet]) -> Expectation:
        """Return the expectation of a round that was played to its end."""
        game, rules = self.game, self.rules
        paid, deviation, swing = float(sum(bet.stake for bet in bets)), 0.0, 0
        later = [bet for bet in bets if bet.spot not in game.OPENING_SPOTS]
        for bet in bets:
            if bet.spot in game.OPENING_SPOTS:
                staked = 1 + sum(it.stake for it in later if it.box == bet.box) / bet.stake
                gain, spread = self.odds(bet.spot).forecast(state, bet.box, staked)
                paid += bet.stake * gain
                # Boxes share a dealer. Summing deviations allows for any correlation between them.
                deviation += bet.stake * spread
                swing += game.top_payout(rules, bet) + game.follow_up(rules, bet)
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
