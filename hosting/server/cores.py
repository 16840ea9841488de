"""Keeps each worker's threads together on one core.

They share one interpreter, so only one of them runs at a time. Spread over several cores, they take
it from each other at every short pause, and each then finds its core's caches cold. Only Linux can
do this, and there a thread starts with the cores of the thread that made it.
"""

import errno
import os
import random
import socket
from contextlib import suppress
from itertools import count

CAN_PIN = hasattr(os, "sched_setaffinity")
ALL = os.sched_getaffinity(0) if CAN_PIN else set(range(os.cpu_count() or 1))


class Cores:
    """The master's record of which worker has which core."""

    def __init__(self, wanted: int) -> None:
        """With none wanted, no worker is pinned."""
        self.claims = _claim(min(wanted, len(ALL)) if CAN_PIN else 0)
        self.taken: dict[object, int] = {}

    def take(self, worker: object) -> None:
        if self.claims:
            self.taken[worker] = min(self.claims, key=list(self.taken.values()).count)

    def give_back(self, worker: object) -> None:
        self.taken.pop(worker, None)

    def pin(self, worker: object) -> None:
        """Call it in the worker."""
        if self.claims:
            _run_on({self.taken[worker]})


def _claim(wanted: int) -> dict[int, socket.socket]:
    """Choose the cores that the fewest servers on this machine have chosen.

    A claim is the name of an abstract socket, which Linux frees when its processes end. Containers
    cannot see each other's, so the order is random.
    """
    claims: dict[int, socket.socket] = {}
    shuffled = random.sample(sorted(ALL), len(ALL))
    for others, core in ((n, it) for n in count() for it in shuffled):
        if len(claims) == wanted:
            break
        if core not in claims:
            claims[core] = socket.socket(socket.AF_UNIX)
            try:
                claims[core].bind(f"\0casino-core-{core}-{others}")
            except OSError as fault:  # A sandbox may forbid it, and then any core will do.
                if fault.errno == errno.EADDRINUSE:
                    claims.pop(core).close()
    return claims


def unpin() -> None:
    """Let this thread run on any core."""
    _run_on(ALL)


def _run_on(cores: set[int]) -> None:
    if CAN_PIN:
        with suppress(OSError):  # A sandbox may forbid it, or have taken the core away.
            os.sched_setaffinity(0, cores)
