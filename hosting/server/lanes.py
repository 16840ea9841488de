"""A lane is a thread pool for one kind of work, so that no kind can crowd out another.

Each thread keeps one database connection, so the lanes also cap the number of connections.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any, Generic, TypeVar

from casino.api import pausing
from casino.api.middleware import REPORTS
from casino.refusals import Unavailable
from hosting.server import cores
from hosting.server.pool import Pool

T = TypeVar("T")

# The most requests that one operator may have in a lane, and that may wait behind one caller.
ROOM = 500

PASSWORDS = re.compile(r"/(api/v1/(players|tokens|me/password)|admin/(login|password_change))/?")
LAUNCH = re.compile(rb'\s*\{\s*"launch_code"\s*:\s*"(\w+)"\s*\}\s*')


def launch_code(path: str, body: bytes) -> str | None:
    sign_in = LAUNCH.fullmatch(body) if path.removesuffix("/") == "/api/v1/tokens" else None
    return sign_in[1].decode() if sign_in else None


def now() -> float:
    return time.monotonic()


def busy() -> Unavailable:
    return Unavailable("server_busy", "The server is busy, and has not begun this. Try again.")


def overdue() -> Unavailable:
    detail = "This is taking too long, and may yet take effect. Send it again, unchanged."
    return Unavailable("answer_overdue", detail)


class Lane:
    """A thread pool with two time limits, both in seconds from a request's arrival.

    Work that has not begun within `patience` is refused and never runs. Work that has not finished
    within `deadline` is answered as overdue, but keeps running.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        *,
        patience: float = 8,
        deadline: float = pausing.ANSWER_SECONDS,
        on_any_core: bool = False,
    ) -> None:
        self.patience, self.deadline = patience, deadline
        self.pool = Pool(name, threads, cores.unpin if on_any_core else None)
        self.lengths = Counter[str]()  # What each operator has waiting or running.


@dataclass
class Later(Generic[T]):
    """What work returns to give up its thread. `work` goes on once `awaited` is done."""

    awaited: Future[Any]
    work: Callable[[], "T | Later[T]"]


class Ticket(Generic[T]):
    """One piece of work for a lane. It uses callbacks, because asyncio tasks would slow play."""

    def __init__(
        self, work: Callable[[], T | Later[T]], lane: Lane, operator: str, *, since: float
    ) -> None:
        self.work, self.lane, self.operator = work, lane, operator
        self.since, self.has_paused = since, False
        self.answer_by, self.loop = since + lane.deadline, asyncio.get_running_loop()
        self.result: asyncio.Future[T] = self.loop.create_future()
        # Whichever takes this lock first wins: the thread runs the work, or the timer refuses it.
        self.claim = Lock()
        self.timer = self.loop.call_later(since + lane.patience - now(), self._lose_patience)

    def start(self, then: Callable[[], None] = lambda: None) -> bool:
        """Queue the work, or return False if it is too late or its operator has no room.

        `then` is called on the event loop once the work has left the lane.
        """
        if self.lane.lengths[self.operator] >= ROOM or now() >= self.since + self.lane.patience:
            self.refuse(busy())
        if self.result.done():
            return False
        self._enter(then)
        return True

    def refuse(self, fault: Exception) -> None:
        self._settle(partial(self.result.set_exception, fault))

    def _enter(self, then: Callable[[], None]) -> None:
        self.lane.lengths[self.operator] += 1
        self.lane.pool.submit(self.operator, partial(self._on_a_thread, then))

    def _on_a_thread(self, then: Callable[[], None]) -> None:
        try:
            if not (self.has_paused or self.claim.acquire(blocking=False)):
                raise busy()
            pausing.answer_by.set(self.answer_by)
            result = self.work()
        except Exception as fault:
            outcome = partial(self.result.set_exception, fault)
        else:
            if isinstance(result, Later):
                self.loop.call_soon_threadsafe(self._pause, result, then)
                return
            outcome = partial(self.result.set_result, result)
        self.loop.call_soon_threadsafe(self._leave, outcome, then)

    def _pause(self, later: Later[T], then: Callable[[], None]) -> None:
        """Paused work takes no room in the lane, and is never refused when it comes back."""
        self.work, self.has_paused = later.work, True
        self.lane.lengths[self.operator] -= 1
        later.awaited.add_done_callback(lambda _: self.loop.call_soon_threadsafe(self._enter, then))

    def _leave(self, outcome: Callable[[], None], then: Callable[[], None]) -> None:
        self._settle(outcome)
        self.lane.lengths[self.operator] -= 1
        then()

    def _settle(self, outcome: Callable[[], None]) -> None:
        self.timer.cancel()
        if not self.result.done():
            outcome()

    def _lose_patience(self) -> None:
        if self.claim.acquire(blocking=False):
            self.refuse(busy())
        else:  # The work has begun and its thread cannot be stopped, so wait until the deadline.
            self.timer = self.loop.call_later(self.answer_by - now(), self.refuse, overdue())


def run(work: Callable[[], T], lane: Lane, operator: str, *, since: float) -> Awaitable[T]:
    ticket = Ticket(work, lane, operator, since=since)
    ticket.start()
    return ticket.result


class Lanes:
    def __init__(self, threads: int) -> None:
        self.play = Lane("play", threads)
        self.operator = Lane("operator", 2)
        # Hashing needs no interpreter, so it can run beside play.
        self.passwords = Lane("passwords", 2, patience=12, on_any_core=True)
        self.admin = Lane("admin", 2)
        self.reports = Lane("reports", 1, patience=30, deadline=59)
        # Nothing in this lane uses the database, so /healthz never waits for the database.
        self.pages = Lane("pages", 1)

    def of(self, method: str, path: str, body: bytes) -> Lane:
        if REPORTS.match(path):
            return self.reports
        if method == "POST" and PASSWORDS.fullmatch(path):
            # A sign-in with a launch code hashes no password.
            return self.operator if launch_code(path, body) else self.passwords
        if path.startswith(("/api/v1/operator/", "/api/v1/softswiss/", "/metrics")):
            return self.operator
        # The client's page reads its operator's row.
        if path == "/" or path.startswith(("/api/v1/", "/play/", "/readyz")):
            return self.play
        if path.startswith(("/admin", "/api/")):
            return self.admin
        return self.pages
