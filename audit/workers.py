"""Shares out an audit's parts: to this process, to several, or to Celery's workers."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from django.db import connections

from audit import parts
from audit.plan import Basis, Part
from audit.progress import Progress
from audit.reading import Json
from casino.database import deadlines

TRIES = 2
NICENESS = 10  # Play on the same machine comes first.


class Answer(NamedTuple):
    """A part's outcome, or else why it has none."""

    number: int
    outcome: Json | None
    fault: str = ""


# Workers may answer in any order, twice, or not at all.
Workers = Callable[[Basis, Mapping[int, Part]], Iterator[Answer]]


def finish(
    progress: Progress, workers: Workers, on_outcome: Callable[[int, Json], None]
) -> dict[int, str]:
    """Have the waiting parts checked. Return the faults, by the number of the part."""
    faults = {}
    for _ in range(TRIES):
        if not progress.waiting:
            break
        for number, outcome, fault in workers(progress.plan.basis, dict(progress.waiting)):
            if outcome is None:
                faults[number] = fault
            elif progress.add(number, outcome):
                on_outcome(number, outcome)
    return faults


def answer(basis: Basis, number: int, part: Part) -> Answer:
    try:
        with deadlines.within(deadlines.COMMAND):
            return Answer(number, parts.check(basis, part))
    except Exception as fault:
        for connection in connections.all():
            if not connection.in_atomic_block:
                connection.close()  # It may be dead, and must not fail the next part too.
        return Answer(number, None, f"{type(fault).__name__}: {fault}")


def this_process(basis: Basis, waiting: Mapping[int, Part]) -> Iterator[Answer]:
    return (answer(basis, number, part) for number, part in waiting.items())


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def processes(
    basis: Basis, waiting: Mapping[int, Part], *, count: int, patience: float
) -> Iterator[Answer]:
    """If one process dies they all stop. They also do after `patience` seconds with no answer."""
    connections.close_all()  # The processes are forked, and must not share a connection.
    others, unsent = set(multiprocessing.active_children()), iter(waiting.items())
    pool = futures.ProcessPoolExecutor(
        min(count, len(waiting)), multiprocessing.get_context("fork"), _start_process
    )
    running: dict[futures.Future[Answer], int] = {}
    try:
        while True:
            with suppress(futures.BrokenExecutor):
                for number, part in islice(unsent, 2 * count - len(running)):
                    running[pool.submit(answer, basis, number, part)] = number
            done, _ = futures.wait(running, patience, futures.FIRST_COMPLETED)
            if not done:
                return
            for future in done:
                died = Answer(running.pop(future), None, "A process died.")
                yield died if future.exception() else future.result()
    finally:
        if running:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
        pool.shutdown(cancel_futures=True)


def _start_process() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C too, and stops them all.
    threading.Thread(target=leave_with_parent, daemon=True).start()
