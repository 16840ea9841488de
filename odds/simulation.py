"""Simulates best play, with the real shuffle and the real engine."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, cast

from games.engine import GAMES, shuffle
from games.engine.cards import Shoe
from games.engine.game import GameWithBoxes
from games.engine.odds import exact
from games.engine.odds.counting import TRIAL_STAKE, trial_bets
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
    game: str, rules: Any, spot: str, *, rounds: int, seed: int, workers: int = 1
) -> Estimate:
    """The player's net gain in a round on one box, for an opening bet of one."""
    gains: Counter[int] = Counter()
    work = partial(_play, game, rules, spot, seed)
    for batch in batches.run(work, rounds, workers=workers, title=spot):
        gains.update(batch)
    return Estimate.of((gain / TRIAL_STAKE, times) for gain, times in gains.items())


def gain_from_boxes(game: str, rules: Any, *, rounds: int, seed: int, workers: int = 1) -> Estimate:
    """What seeing every box adds to that, for the main bet."""
    gains: Counter[float] = Counter()
    work = partial(_play_boxes, game, rules, seed)
    for batch in batches.run(work, rounds, workers=workers, title="boxes", size=1000):
        gains.update(batch)
    return Estimate.of(gains.items())


def _play(slug: str, rules: Any, spot: str, seed: int, rounds: range) -> Counter[int]:
    game = GAMES[slug]
    odds, needs = exact(game, rules, spot), game.SIDE_BETS.get(spot)
    bets = trial_bets(spot, needs)
    gains: Counter[int] = Counter()
    for shoe in _shoes(game.decks(rules), seed, rounds):
        position = next(round := game.play(rules, shoe, bets))
        # A side bet that needs another is settled in the deal, so that other is not played on.
        while position.choices and not needs:
            position = round.send(odds.best_move(position))
        gains[sum([bet.payout - bet.stake for bet in position.bets if bet.spot != needs])] += 1
    return gains


def _play_boxes(slug: str, rules: Any, seed: int, rounds: range) -> Counter[float]:
    game = cast(GameWithBoxes, GAMES[slug])
    return Counter(game.gains_from_boxes(rules, _shoes(game.decks(rules), seed, rounds)))


def _shoes(decks: int, seed: int, rounds: range) -> Iterator[Shoe]:
    return (shuffle.shoe(batches.server_seed(seed, round), "", decks) for round in rounds)
