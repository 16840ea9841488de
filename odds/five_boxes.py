"""What a poker player gains by seeing five boxes before deciding on any.

For each box of a sampled deal, calling is valued exactly, over the 7,770 hands that the dealer can
still hold. So the only noise is in which fifteen cards were dealt.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from functools import cache, partial
from itertools import islice

from games.engine import shuffle
from games.engine import three_card_poker as poker
from games.engine.cards import Card
from games.engine.game import Bet
from games.engine.hands import hand
from games.engine.matchups import Matchups
from games.engine.odds import Action, exact
from odds import batches
from odds.simulation import Estimate

ANTE = Bet(1, "ante", 1)


def gain(rules: poker.Rules, *, rounds: int, seed: int, workers: int = 1) -> Estimate:
    """The gain for each unit of ANTE, compared with deciding each box on its own cards."""
    gains: Counter[float] = Counter()
    work = partial(_gains, rules, exact(poker, rules, ANTE.spot).best, seed)
    for batch in batches.run(work, rounds, workers=workers, title="five boxes"):
        gains.update(batch)
    return Estimate.of(gains.items())


def worth_of_calling(rules: poker.Rules, seen: list[Card]) -> list[float]:
    """For each box, how much more calling brings than folding."""
    possible = _matchups().without(seen)
    worths = []
    for place in range(0, len(seen), 3):
        player, total, hands = hand(seen[place : place + 3]), 0, 0
        for _, number, dealer in _matchups().kinds(player, possible):
            ante, play = poker.showdown(rules, ANTE, player, hand(dealer))
            total += number * (ante.payout + play.payout - play.stake)
            hands += number
        worths.append(total / hands)
    return worths


def _gains(
    rules: poker.Rules, alone: Mapping[Hashable, Action], seed: int, rounds: range
) -> Counter[float]:
    gains: Counter[float] = Counter()
    for round in rounds:
        shoe = shuffle.shoe(batches.server_seed(seed, round), "", poker.decks(rules))
        seen = list(islice(shoe, 3 * poker.BOXES))
        gained = 0.0
        for box, worth in enumerate(worth_of_calling(rules, seen)):
            called = alone[hand(seen[3 * box : 3 * box + 3])] == "call"
            gained += max(worth, 0) - (worth if called else 0)
        gains[gained / poker.BOXES] += 1
    return gains


@cache
def _matchups() -> Matchups:
    return Matchups(poker.qualifies)
