"""Checks an audit's parts in several processes of this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Mapping
from concurrent import futures
from contextlib import suppress
from itertools import islice

from django.db import connections

from audit.checks.scope import Basis, Part
from audit.runner import Result, try_part
from casino.database import deadlines

NICENESS = 10  # Play on the same machine comes first.


def run(
    basis: Basis, waiting: Mapping[int, Part], *, count: int, timeout: float
) -> Iterator[Result]:
    """All the processes stop if one dies, or after `timeout` seconds with no result."""
    connections.close_all()  # The processes are forked, and must not share a connection.
    others, unsent = set(multiprocessing.active_children()), iter(waiting.items())
    pool = futures.ProcessPoolExecutor(
        min(count, len(waiting)), multiprocessing.get_context("fork"), _start_process
    )
    running: dict[futures.Future[Result], int] = {}
    try:
        while True:
            with suppress(futures.BrokenExecutor):
                for number, part in islice(unsent, 2 * count - len(running)):
                    running[pool.submit(_check_part, basis, number, part)] = number
            done, _ = futures.wait(running, timeout, futures.FIRST_COMPLETED)
            if not done:
                return
            for future in done:
                died = Result(running.pop(future), None, "A process died.")
                yield died if future.exception() else future.result()
    finally:
        if running:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
        pool.shutdown(cancel_futures=True)


def _check_part(basis: Basis, number: int, part: Part) -> Result:
    with deadlines.within(deadlines.COMMAND):
        return try_part(basis, number, part)


def _start_process() -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets Ctrl-C too, and stops them all.
    threading.Thread(target=exit_with_parent, daemon=True).start()
