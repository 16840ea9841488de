"""Simulates best play on one box, with the real shuffle and the real engine."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from itertools import tee
from statistics import mode
from typing import Any, NamedTuple

from games.engine import GAMES, shuffle
from games.engine.odds import Action, trial_bet
from odds import batches

Z_95 = 1.959964


class Estimate(NamedTuple):
    """A mean, and the half-width of its 95% confidence interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, sample: Iterable[tuple[float, int]]) -> "Estimate":
        """From each value and the number of times it came up."""
        sample = list(sample)
        size = sum(times for _, times in sample)
        mean = sum(value * times for value, times in sample) / size
        variance = sum((value - mean) ** 2 * times for value, times in sample) / (size - 1)
        return cls(mean, Z_95 * math.sqrt(variance / size))


def simulate(
    game: str,
    rules: Any,
    spot: str,
    best: Mapping[Hashable, Action],
    *,
    rounds: int,
    seed: int,
    workers: int = 1,
) -> Estimate:
    """The player's net gain in a round, for an opening bet of one."""
    gains: Counter[int] = Counter()
    work = partial(_play, game, rules, spot, best, seed)
    for batch in batches.run(work, rounds, workers=workers, title=spot):
        gains.update(batch)
    stake = trial_bet(GAMES[game], rules, spot).stake
    return Estimate.of((gain / stake, times) for gain, times in gains.items())


def _play(
    slug: str, rules: Any, spot: str, best: Mapping[Hashable, Any], seed: int, rounds: range
) -> Counter[int]:
    game = GAMES[slug]
    bets = [trial_bet(game, rules, spot)]
    gains: Counter[int] = Counter()
    # For speed, each round is first played with the most common decision, and played again only if
    # that was not the best one. The best is chosen from the situation, which holds no hidden card.
    usual = mode(best.values())
    for round in rounds:
        shoe, again = tee(shuffle.shoe(batches.server_seed(seed, round), "", game.decks(rules)))
        position = game.play(rules, shoe, bets, {1: usual})
        action = best[game.situation(position.state, 1)]
        if action not in (usual, None):
            position = game.play(rules, again, bets, {1: action})
        gains[sum([bet.payout - bet.stake for bet in position.bets])] += 1
    return gains
