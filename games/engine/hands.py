"""How three cards rank in Three Card Poker."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from games.engine.cards import ACE, KING, QUEEN, RANKS, Card, rank, suit


class Category(IntEnum):
    NOTHING = 0
    QUEEN_HIGH = 1
    KING_HIGH = 2
    ACE_HIGH = 3
    PAIR = 4
    FLUSH = 5
    STRAIGHT = 6
    THREE_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


HIGH_CARDS = {QUEEN: Category.QUEEN_HIGH, KING: Category.KING_HIGH, ACE: Category.ACE_HIGH}
NAMES = {category: category.name.lower() for category in Category}


class Hand(NamedTuple):
    """The stronger hand compares greater. Suits never break a tie."""

    category: Category
    ranks: tuple[int, ...]  # In the order they are compared.

    @property
    def name(self) -> str:
        return NAMES[self.category]

    def __str__(self) -> str:
        """
        >>> str(hand(["4s", "Qd", "6c"]))
        'queen high (Q-6-4)'
        """
        ranks = "-".join(RANKS[rank - 2] for rank in self.ranks)
        return f"{self.name.replace('_', ' ')} ({ranks})"


def hand(cards: Sequence[Card]) -> Hand:
    """
    >>> hand(["As", "2d", "3c"]).name, hand(["Ks", "Ad", "2c"]).name
    ('straight', 'ace_high')
    >>> hand(["2s", "2d", "Ac"]) < hand(["Ks", "Kd", "4c"])
    True
    """
    a, b, c = cards
    return _hand(rank(a), rank(b), rank(c), suit(a) == suit(b) == suit(c))


@cache
def _hand(a: int, b: int, c: int, flush: bool) -> Hand:
    low, middle, high = sorted((a, b, c))
    if (high, middle, low) == (ACE, 3, 2):
        high, middle, low = 3, 2, 1  # The ace runs low.

    if high == low:
        return Hand(Category.THREE_OF_A_KIND, (high,))
    if middle in (high, low):
        return Hand(Category.PAIR, (middle, low if middle == high else high))

    if high - low == 2:
        return Hand(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, (high,))
    category = Category.FLUSH if flush else HIGH_CARDS.get(high, Category.NOTHING)
    return Hand(category, (high, middle, low))
