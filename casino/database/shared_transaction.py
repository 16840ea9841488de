"""One transaction for all the requests in a batch, where each is still served as if alone."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from django.db import connection

from casino import database, pausing
from casino.database import plain_sql

logger = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

# A batch passes over a locked player. It waits only this long for any other lock.
BRIEF_LOCK_WAIT = "SET LOCAL lock_timeout = '50ms'"


@dataclass(frozen=True, eq=False)
class SharedTransaction(Generic[T, R]):
    """`for_all` returns, for each item, its result, its exception, or None to pass it over.

    `for_one` does the same work for one item, and may wait for a lock. It serves an item that was
    passed over, each item of a batch that was rolled back, and a caller who cannot pause.
    """

    for_all: Callable[[list[T]], Sequence[R | Exception | None]]
    for_one: Callable[[T], R]

    def run(self, item: T) -> R:
        """Return once the item's work has been committed."""
        result: R | None = None
        if pausing.can_pause():
            result = pausing.together(_try_all, (self, item), is_last=True)
        return pausing.alone(partial(self.for_one, item)) if result is None else result


def _try_all(batch: list[tuple[SharedTransaction[Any, Any], Any]]) -> list[Any]:
    """Every kind of work in the batch shares the one COMMIT."""
    items = defaultdict(list)
    for kind, item in batch:
        items[kind].append(item)
    raw: Any = None
    try:
        with plain_sql.atomic():
            if connection.vendor == "postgresql":
                raw = connection.connection
                plain_sql.write(BRIEF_LOCK_WAIT)
            results = {kind: iter(kind.for_all(items[kind])) for kind in items}
    except Exception as fault:
        if raw and raw.closed:  # The COMMIT may have taken effect: a second try could pay twice.
            raise
        if database.is_away(fault) and not database.was_cancelled(fault):  # Each would fail alike.
            raise
        cause = type(fault.__cause__ or fault).__name__
        logger.warning("A batch of %d failed (%s), so each is tried alone.", len(batch), cause)
        return [None] * len(batch)
    return [next(results[kind]) for kind, _ in batch]
