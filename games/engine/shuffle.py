"""The provably fair shuffle, version 1. `shuffle.md` has it in words.

Players check old rounds against this algorithm, so it must never change.
"""

import hashlib
import struct
from collections.abc import Iterator
from itertools import count

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC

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
    words = _words(blocks(server_seed, client_seed))
    cards = list(DECK) * decks
    for n in range(len(cards)):
        chosen = n + _below(len(cards) - n, words)
        cards[n], cards[chosen] = cards[chosen], cards[n]
        yield cards[n]


def blocks(server_seed: str, client_seed: str) -> Iterator[bytes]:
    """The generator's raw output: the HMAC of `<client seed>:<number>`, for 0, 1, 2 and on."""
    start = HMAC(bytes.fromhex(server_seed), SHA256())
    start.update(f"{client_seed}:".encode())
    for number in count():
        block = start.copy()  # Far quicker than setting up the key again.
        block.update(b"%d" % number)
        yield block.finalize()


def _words(stream: Iterator[bytes]) -> Iterator[int]:
    for block in stream:
        yield from struct.unpack(">8I", block)


def _below(bound: int, words: Iterator[int]) -> int:
    # Skip words at or above the last whole multiple of `bound`, which would favour low results.
    word = next(words)
    while word >= WORD_RANGE - WORD_RANGE % bound:
        word = next(words)
    return word % bound
