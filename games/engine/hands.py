"""How three cards rank in Three Card Poker."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from games.engine.cards import ACE, KING, QUEEN, Card, rank, suit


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


class Hand(NamedTuple):
    """The stronger hand compares greater. Suits never break a tie."""

    category: Category
    ranks: tuple[int, ...]  # In the order they are compared.

    @property
    def name(self) -> str:
        return self.category.name.lower()


def hand(cards: Sequence[Card]) -> Hand:
    """
    >>> hand(["As", "2d", "3c"]).name, hand(["Ks", "Ad", "2c"]).name
    ('straight', 'ace_high')
    >>> hand(["2s", "2d", "Ac"]) < hand(["Ks", "Kd", "4c"])
    True
    """
    high, middle, low = sorted(map(rank, cards), reverse=True)
    if (high, middle, low) == (ACE, 3, 2):
        high, middle, low = 3, 2, 1  # The ace runs low.

    if high == low:
        return Hand(Category.THREE_OF_A_KIND, (high,))
    if middle in (high, low):
        return Hand(Category.PAIR, (middle, low if middle == high else high))

    flush = len(set(map(suit, cards))) == 1
    if high - low == 2:
        return Hand(Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, (high,))
    category = Category.FLUSH if flush else HIGH_CARDS.get(high, Category.NOTHING)
    return Hand(category, (high, middle, low))
