"""Long seeded runs, cut into batches so that the result is the same on any number of cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import Pool
from multiprocessing.pool import AsyncResult
from typing import TypeVar

import django
from rich.console import Console
from rich.progress import track

T = TypeVar("T")

BATCH = 50_000


def server_seed(seed: int, round: int) -> str:
    """Return consecutive seeds, which test the shuffle harder than random ones do."""
    return f"{seed:032x}{round:032x}"


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run(
    work: Callable[[range], T], rounds: int, *, workers: int, title: str = "", size: int = 0
) -> Iterator[T]:
    """Yield the result of `work` for each batch of round numbers. A `title` gets a progress bar."""
    starts = range(0, rounds, size or BATCH)
    batches = (range(start, min(start + starts.step, rounds)) for start in starts)
    console = Console(stderr=True)

    def with_progress(results: Iterator[T]) -> Iterator[T]:
        hidden = not (title and console.is_terminal)
        try:
            yield from track(
                results, title, len(starts), console=console, transient=True, disable=hidden
            )
        except KeyboardInterrupt:
            raise SystemExit(128 + signal.SIGINT) from None

    if (workers := min(workers, len(starts))) == 1:
        yield from with_progress(map(work, batches))
    else:
        yield from with_progress(_in_pool(work, batches, workers))


def _in_pool(work: Callable[[range], T], batches: Iterable[range], workers: int) -> Iterator[T]:
    """Keeps only a little ahead of its reader. With `imap`, unread results would fill memory."""
    with Pool(workers, _start_worker) as pool:
        begun: deque[AsyncResult[T]] = deque()
        for batch in batches:
            begun.append(pool.apply_async(work, [batch]))
            if len(begun) > 2 * workers:
                yield begun.popleft().get()
        yield from (it.get() for it in begun)


def _start_worker() -> None:
    # Ctrl-C reaches the workers too. They ignore it, and their parent ends them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()  # On macOS a worker is a new interpreter.
