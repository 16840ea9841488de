"""Pins each worker's threads to one core.

They share the GIL, so only one of them runs at a time. On several cores they would pass it around
at every short pause, and each would find its core's caches cold. Only Linux can pin, and there a
new thread inherits the affinity of the thread that made it.
"""

import errno
import os
import random
import socket
from contextlib import suppress
from itertools import count

CAN_PIN = hasattr(os, "sched_setaffinity")
ALL_CORES = os.sched_getaffinity(0) if CAN_PIN else set(range(os.cpu_count() or 1))


class CoreAssignments:
    """The master's record of which worker has which core."""

    def __init__(self, wanted: int) -> None:
        """Claim this many cores. With 0, no worker is pinned."""
        self.claims = _claim(min(wanted, len(ALL_CORES)) if CAN_PIN else 0)
        self.assigned: dict[object, int] = {}

    def assign(self, worker: object) -> None:
        if self.claims:
            self.assigned[worker] = min(self.claims, key=list(self.assigned.values()).count)

    def release(self, worker: object) -> None:
        self.assigned.pop(worker, None)

    def pin(self, worker: object) -> None:
        """Call this in the worker's process, after the fork."""
        if self.claims:
            _run_on({self.assigned[worker]})


def _claim(wanted: int) -> dict[int, socket.socket]:
    """Choose the cores that the fewest servers on this machine have chosen.

    A claim is the name of an abstract socket, which Linux frees when its processes end. Containers
    cannot see each other's claims, so cores are tried in random order.
    """
    claims: dict[int, socket.socket] = {}
    shuffled = random.sample(sorted(ALL_CORES), len(ALL_CORES))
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
    _run_on(ALL_CORES)


def _run_on(cores: set[int]) -> None:
    if CAN_PIN:
        with suppress(OSError):  # A sandbox may forbid it, or have taken the core away.
            os.sched_setaffinity(0, cores)
