"""Chi-squared tests of the cards that the shuffle deals."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import cache, partial
from itertools import combinations_with_replacement, islice, pairwise, product
from typing import Any, NamedTuple

from games.engine import shuffle
from games.engine.cards import DECK
from games.engine.hands import hand
from odds import batches

# For each number of decks, how many cards are tested: as many as nearly any round draws from it.
DEPTHS = {1: 18, 6: 18, 8: 6}
MIN_ROUNDS = 30_000  # With fewer, a pair of cards is expected too seldom for the test to hold.
SIGNIFICANCE = 1e-4

POSITIONS = "Each card at each position"
NEIGHBOURS = "Pairs of neighbouring cards"
HANDS = "Hand categories"
SUCCESSION = "From round to round"

Counts = dict[tuple[str, int], Counter[Any]]  # By test, and by place in the shoe.


class Result(NamedTuple):
    """The worst result of one test, which is made at several places in the shoe."""

    test: str
    places: int
    chi_squared: float
    degrees: int  # Of freedom.

    @property
    def p_value(self) -> float:
        """With the Bonferroni correction, since this is the worst of several places."""
        return min(1, self.places * upper_tail(self.chi_squared, self.degrees))

    @property
    def passed(self) -> bool:
        return self.p_value >= SIGNIFICANCE


def run_tests(*, decks: int, rounds: int, seed: int, workers: int = 1) -> list[Result]:
    counts: Counts = defaultdict(Counter)
    work = partial(_count, decks, seed)
    for batch in batches.run(work, rounds, workers=workers, title=f"{decks}-deck shoe"):
        for key, seen in batch.items():
            counts[key].update(seen)

    results = []
    for test, ways in _fair_counts(decks).items():
        scores = [_chi_squared(seen, ways) for (name, _), seen in counts.items() if name == test]
        results.append(Result(test, len(scores), max(scores), degrees=len(ways) - 1))
    return results


def upper_tail(chi_squared: float, degrees: int) -> float:
    """The chance of a score at least this high, with so many degrees of freedom."""
    half = chi_squared / 2
    if half in (0, math.inf):
        return math.exp(-half)
    powers = (n / 2 for n in range(degrees - 2, -1, -2))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    return sum(terms) + (math.erfc(math.sqrt(half)) if degrees % 2 else 0)


def _count(decks: int, seed: int, rounds: range) -> Counts:
    shoes = (shuffle.shoe(batches.server_seed(seed, n), "", decks) for n in rounds)
    places = list(zip(*(tuple(islice(shoe, DEPTHS[decks])) for shoe in shoes), strict=True))
    counts: Counts = {}
    for place, cards in enumerate(places):
        counts[POSITIONS, place] = Counter(cards)
        # The pairs of rounds do not overlap, because overlapping pairs would not be independent.
        counts[SUCCESSION, place] = Counter(zip(cards[::2], cards[1::2], strict=False))
    for place, neighbours in enumerate(pairwise(places)):
        counts[NEIGHBOURS, place] = Counter(zip(*neighbours, strict=True))
    for place in range(0, len(places), 3):
        hands = zip(*places[place : place + 3], strict=True)
        counts[HANDS, place] = Counter(hand(cards).category for cards in hands)
    return counts


@cache
def _fair_counts(decks: int) -> dict[str, Counter[Any]]:
    """For each test, the number of ways that a shoe can give each result."""
    hands: Counter[Hashable] = Counter()
    for cards in combinations_with_replacement(DECK, 3):
        ways = math.prod(math.comb(decks, cards.count(card)) for card in set(cards))
        hands[hand(cards).category] += ways
    return {
        POSITIONS: Counter(DECK),
        NEIGHBOURS: +Counter({(a, b): decks - (a == b) for a, b in product(DECK, DECK)}),
        HANDS: hands,
        SUCCESSION: Counter(product(DECK, DECK)),
    }


def _chi_squared(seen: Counter[Hashable], ways: Mapping[Hashable, int]) -> float:
    if seen.keys() - ways.keys():
        return math.inf  # A result came up that is impossible in a fair shoe.
    per_way = seen.total() / sum(ways.values())
    return sum((seen[result] - n * per_way) ** 2 / (n * per_way) for result, n in ways.items())
