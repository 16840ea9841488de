"""The generator's output for a battery of tests, from seeds that are drawn as a round's are."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from uuid import uuid4

from games import seeds
from games.engine import shuffle
from odds import batches

BLOCK_BYTES = 32
BYTES_PER_SEED = 16 * 1024  # With fewer, drawing the seeds would take much of the time.


def raw_bytes(count: int, *, workers: int) -> Iterator[bytes]:
    return batches.run(_bytes, count, workers=workers, size=64 * BYTES_PER_SEED)


def shoes(count: int, *, decks: int, workers: int) -> Iterator[bytes]:
    """Whole shoes as text, one to a line."""
    return batches.run(partial(_shoes, decks), count, workers=workers, size=200)


def _bytes(places: range) -> bytes:
    blocks: list[bytes] = []
    for _ in places[::BYTES_PER_SEED]:
        blocks += islice(shuffle.blocks(_fresh_seed(), ""), BYTES_PER_SEED // BLOCK_BYTES)
    return b"".join(blocks)[: len(places)]


def _shoes(decks: int, rounds: range) -> bytes:
    lines = (" ".join(shuffle.shoe(_fresh_seed(), "", decks)) + "\n" for _ in rounds)
    return "".join(lines).encode()


def _fresh_seed() -> str:
    """It is no player's, so its output tells nothing of any round."""
    return seeds.server_seed(seeds.draw(uuid4()))
