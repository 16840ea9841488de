"""A card is its rank and its suit in two letters: `As`, `Td`, `2c`."""

from collections.abc import Iterator

Card = str
Shoe = Iterator[Card]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)

QUEEN, KING, ACE = 12, 13, 14
RANK_OF = {card: RANKS.index(card[0]) + 2 for card in DECK}
PIPS_OF = {card: 1 if rank == ACE else min(rank, 10) for card, rank in RANK_OF.items()}


def rank(card: Card) -> int:
    """From 2 for a two up to 14 for an ace.

    >>> rank("2c"), rank("Td"), rank("As")
    (2, 10, 14)
    """
    return RANK_OF[card]


def pips(card: Card) -> int:
    """What a card counts in blackjack and baccarat, with an ace as 1.

    >>> pips("As"), pips("7d"), pips("Kc")
    (1, 7, 10)
    """
    return PIPS_OF[card]


def suit(card: Card) -> str:
    return card[1]
