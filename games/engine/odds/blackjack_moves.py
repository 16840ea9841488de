"""What each move is worth in blackjack against one up card, by a recursion over hands.

A hand is the sorted pips of its cards. The dealer has peeked, so a deal in which the dealer has a
natural counts for nothing in any sum here. `Moves.worth` divides by the chance that there is none.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.blackjack import ACE, TEN, Rules, count, dealer_draws, showdown

Hand = tuple[int, ...]
Floats = NDArray[np.float64]

PIPS = range(ACE, TEN + 1)
HOLE_OF_A_NATURAL = {ACE: TEN, TEN: ACE}  # By the up card.
DEALER_TOTALS = range(17, 23)  # 22 stands for any bust.
BLOCK = 32  # So many hands at a time stay in the processor's cache.
HIT_OR_STAND = ("stand", "hit")
# What a stake of 1 gains, by the hand's total and the dealer's.
GAINS = np.array(
    [[showdown(it, to) if it <= 21 else -1 for to in DEALER_TOTALS] for it in range(32)]
)


class Endings(NamedTuple):
    """The ways for a hand to end. Each has a row, and each total of the dealer's has a column."""

    chances: Floats
    gains: Floats
    stakes: Floats  # 2 where it was doubled. It has one column.


class Moves:
    """`shoe` counts by their pips the cards that this hand and the dealer's can be dealt from.

    Only hands that hold the cards of `first` are worked out.
    """

    def __init__(self, rules: Rules, shoe: Mapping[int, int], up: int, first: Hand = ()) -> None:
        self.rules, self.up = rules, up
        self.shoe = Counter(shoe) - Counter([up])
        self.after_split = (
            (*HIT_OR_STAND, "double") if rules["double_after_split"] else HIT_OR_STAND
        )
        self._splits: dict[int, Endings] = {}

        # Each hand that can follow comes before those that it can follow from.
        hands = [it for it in _hands_holding(first) if self._can_deal(it)]
        against = self._dealer_chances(hands) * GAINS[[_total(it) for it in hands]]
        self._stand = dict(zip(hands, against.sum(axis=1).tolist(), strict=True))
        self._hit: dict[Hand, float] = {}
        best: dict[Hand, float] = {}
        for hand in hands:
            self._hit[hand] = hit = self._after_one_card(hand, best)
            best[hand] = self._stand[hand] if _total(hand) == 21 else max(self._stand[hand], hit)

    def worth(self, hand: Hand, action: str) -> float:
        """The gain on a bet of 1, with best play from then on."""
        gain: float
        match action:
            case "stand":
                gain = self._stand[hand]
            case "hit":
                gain = self._hit[hand]
            case "double":
                gain = 2 * self._after_one_card(hand, self._stand)
            case "split":
                # The two hands play alike, so each is worth the same.
                chances, gains, _ = self.split(hand[0])
                gain = 2 * float((chances * gains).sum())
            case _:
                return -0.5
        return gain / self.no_natural(hand)

    def best(self, hand: Hand, actions: Collection[str]) -> str:
        return max(actions, key=lambda action: self.worth(hand, action))

    def no_natural(self, hand: Hand) -> float:
        """The chance, before the peek, that the dealer has none."""
        if hole := HOLE_OF_A_NATURAL.get(self.up):
            return 1 - (self.shoe[hole] - hand.count(hole)) / (self.shoe.total() - len(hand))
        return 1

    def split(self, pips: int) -> Endings:
        """One of the two hands. It plays as it would have if it had been dealt its cards."""
        if pips not in self._splits:
            actions = ["stand"] if pips == ACE else self.after_split
            hands = dict(self._draws((pips,), other=(pips,)))
            first = {it: self.best(it, actions) for it in hands}
            self._splits[pips] = self.endings(hands, first, other=(pips,))
        return self._splits[pips]

    def endings(
        self, hands: Mapping[Hand, float], first_moves: Mapping[Hand, str], other: Hand = ()
    ) -> Endings:
        """Play on from these hands, each with its chance. The cards of `other` are out too."""
        ended: dict[tuple[Hand, int], float] = defaultdict(float)
        while hands:
            going_on: dict[Hand, float] = defaultdict(float)
            for hand, chance in hands.items():
                move = first_moves.get(hand) or self._later_move(hand)
                if move == "stand" or _total(hand) >= 21:
                    ended[hand, 1] += chance
                    continue
                for after, drawn in self._draws(hand, other):
                    if move == "double":
                        ended[after, 2] += chance * drawn
                    else:
                        going_on[after] += chance * drawn
            hands = going_on
        reached = np.array([[*ended.values()]]).T
        stakes = np.array([[stake for _, stake in ended]], dtype=float).T
        chances = reached * self._dealer_chances([hand + other for hand, _ in ended])
        return Endings(chances, stakes * GAINS[[_total(hand) for hand, _ in ended]], stakes)

    def _later_move(self, hand: Hand) -> str:
        return "hit" if _total(hand) < 21 and self._hit[hand] > self._stand[hand] else "stand"

    def _after_one_card(self, hand: Hand, gains: Mapping[Hand, float]) -> float:
        """A hand that is not in `gains` has passed 21."""
        return sum(
            chance * (gains[after] if after in gains else -self.no_natural(after))
            for after, chance in self._draws(hand)
        )

    def _draws(self, hand: Hand, other: Hand = ()) -> Iterator[tuple[Hand, float]]:
        out = hand + other
        size = self.shoe.total() - len(out)
        for pips, after in _with_each_card(hand):
            if (left := self.shoe[pips] - out.count(pips)) > 0:
                yield after, left / size

    def _can_deal(self, hand: Hand) -> bool:
        return all(hand.count(pips) <= self.shoe[pips] for pips in set(hand))

    def _dealer_chances(self, hands: Sequence[Hand]) -> Floats:
        """The chance of each of the dealer's totals, with each hand's cards out of the shoe."""
        drawn, orders = _dealer_hands(self.up, self.rules["dealer_hits_soft_17"])
        left = np.array([self.shoe[pips] for pips in PIPS]) - np.array([*map(_by_pips, hands)])
        # The chance of one order of the dealer's cards is a quotient of falling factorials.
        sizes = drawn.sum(axis=1)
        one_over = 1 / _falling(left.sum(axis=1), sizes.max())
        ways = [_falling(cards, sizes.max()) for cards in left.T]
        blocks = []
        for start in range(0, len(hands), BLOCK):
            these = slice(start, start + BLOCK)
            chances = one_over[sizes, these]
            for ways_to_draw, taken in zip(ways, drawn.T, strict=True):
                chances *= ways_to_draw[taken, these]
            blocks.append(np.einsum("dh,td->ht", chances, orders))
        return np.concatenate(blocks)


def _falling(sizes: NDArray[np.int64], most: int) -> Floats:
    """Row k has, for each size n, the ways to draw k cards in order from n: n (n - 1) ..."""
    factors = np.maximum(sizes - np.arange(most)[:, None], 0.0)
    return np.vstack([np.ones(len(sizes)), factors.cumprod(axis=0)])


@cache
def _dealer_hands(up: int, hits_soft_17: bool) -> tuple[NDArray[np.int64], Floats]:
    """Each set of cards that the dealer can end with, and its number of orders under its total."""
    drawing: Counter[Hand] = Counter((hole,) for hole in PIPS if hole != HOLE_OF_A_NATURAL.get(up))
    ended: Counter[Hand] = Counter()
    while drawing:
        hands, drawing = drawing, Counter()
        for hand, ways in hands.items():
            if dealer_draws((up, *hand), hits_soft_17):
                drawing.update({after: ways for _, after in _with_each_card(hand)})
            else:
                ended[hand] = ways
    orders = [
        [ways * (min(_total((up, *hand)), 22) == total) for hand, ways in ended.items()]
        for total in DEALER_TOTALS
    ]
    return np.array([*map(_by_pips, ended)]), np.array(orders, dtype=float)


@cache
def _hands_holding(first: Hand) -> list[Hand]:
    """Those of two cards or more that have not passed 21, the longest first."""
    found, hands = [], [first]
    while hands:
        found += [hand for hand in hands if len(hand) > 1]
        hands = sorted({it for hand in hands for _, it in _with_each_card(hand) if sum(it) <= 21})
    return found[::-1]


@cache
def _with_each_card(hand: Hand) -> list[tuple[int, Hand]]:
    return [(pips, tuple(sorted((*hand, pips)))) for pips in PIPS]


@cache
def _by_pips(hand: Hand) -> list[int]:
    return [hand.count(pips) for pips in PIPS]


@cache
def _total(hand: Hand) -> int:
    return count(hand)[0]
