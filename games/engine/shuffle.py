"""The provably fair shuffle, version 1.

Players check old rounds against this algorithm, so it must never change.
"""

import hashlib
import hmac
import struct
from collections.abc import Iterator
from itertools import count

from games.engine.cards import DECK, Shoe

WORD_RANGE = 2**32


def commitment(server_seed: str) -> str:
    """What the house publishes before the deal, binding it to the seed without showing it."""
    return hashlib.sha256(bytes.fromhex(server_seed)).hexdigest()


def shoe(server_seed: str, client_seed: str, decks: int) -> Shoe:
    """The cards in the order they are drawn: a Fisher-Yates shuffle, one swap per card.

    >>> cards = shoe("00" * 32, "", decks=1)
    >>> next(cards), next(cards), next(cards)
    ('6h', 'Th', 'Tc')
    """
    words = _words(bytes.fromhex(server_seed), client_seed)
    cards = list(DECK) * decks
    for n in range(len(cards)):
        chosen = n + _below(len(cards) - n, words)
        cards[n], cards[chosen] = cards[chosen], cards[n]
        yield cards[n]


def _words(key: bytes, client_seed: str) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(key, f"{client_seed}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)


def _below(bound: int, words: Iterator[int]) -> int:
    # Skip words at or above the last whole multiple of `bound`, which would favour low results.
    word = next(words)
    while word >= WORD_RANGE - WORD_RANGE % bound:
        word = next(words)
    return word % bound
