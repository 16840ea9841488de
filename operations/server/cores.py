"""Keeps each worker's threads together on one core.

They share one interpreter, so only one of them runs at a time. Spread over several cores, they take
it from each other at every short pause, and each then finds its core's caches cold. Only Linux can
do this, and there a thread starts with the cores of the thread that made it.
"""

import os
import random
from contextlib import suppress

CAN_PIN = hasattr(os, "sched_setaffinity")
ALL = os.sched_getaffinity(0) if CAN_PIN else set(range(os.cpu_count() or 1))


class Cores:
    """The master's record of which worker has which core."""

    def __init__(self) -> None:
        # At random, so that several servers on one machine do not all choose the first.
        self.in_order = random.sample(sorted(ALL), len(ALL))
        self.taken: dict[object, int] = {}

    def take(self, worker: object) -> None:
        self.taken[worker] = min(self.in_order, key=list(self.taken.values()).count)

    def give_back(self, worker: object) -> None:
        self.taken.pop(worker, None)

    def pin(self, worker: object) -> None:
        """Call it in the worker."""
        _run_on({self.taken[worker]})


def unpin() -> None:
    """Let this thread run on any core."""
    _run_on(ALL)


def _run_on(cores: set[int]) -> None:
    if CAN_PIN:
        with suppress(OSError):  # A sandbox may forbid it, or have taken the core away.
            os.sched_setaffinity(0, cores)
