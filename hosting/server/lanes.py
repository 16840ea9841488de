"""A lane is a bulkhead: a thread pool for one kind of work, so that no kind crowds out another.

Each thread keeps one database connection, so the lanes also cap the number of connections.
"""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Lock
from time import monotonic
from typing import Any, Generic, TypeVar

from casino import pausing
from casino.api.middleware import REPORTS
from casino.refusals import Unavailable
from hosting.server import cpu_affinity
from hosting.server.fair_pool import FairPool

T = TypeVar("T")

# The most requests that one operator may have in a lane, and that one caller's queue may hold.
MAX_REQUESTS = 500
# Work that fails after this long was waiting for something, and a repeat would wait as long.
STUCK_SECONDS = 2

PASSWORD_ROUTES = re.compile(
    r"/(api/v1/(players|tokens|me/password)|admin/(login|password_change))/?"
)
LAUNCH_SIGN_IN = re.compile(rb'\s*\{\s*"launch_code"\s*:\s*"(\w+)"\s*\}\s*')


def launch_code(path: str, body: bytes) -> str | None:
    """The code, if this request signs in with a launch code and nothing else."""
    sign_in = LAUNCH_SIGN_IN.fullmatch(body) if path.removesuffix("/") == "/api/v1/tokens" else None
    return sign_in[1].decode() if sign_in else None


def busy() -> Unavailable:
    return Unavailable("server_busy", "The server is busy, and has not begun this. Try again.")


def overdue() -> Unavailable:
    detail = "This is taking too long, and may yet take effect. Send it again, unchanged."
    return Unavailable("answer_overdue", detail)


class Lane:
    """A thread pool with two time limits, both in seconds from a request's arrival.

    Work that has not begun within `queue_timeout` is refused and never runs. Work that has not
    finished within `answer_timeout` is answered as overdue, but keeps running.
    """

    def __init__(
        self,
        name: str,
        threads: int,
        *,
        queue_timeout: float = 8,
        answer_timeout: float = pausing.ANSWER_SECONDS,
        unpinned: bool = False,
    ) -> None:
        self.queue_timeout, self.answer_timeout = queue_timeout, answer_timeout
        self.pool = FairPool(name, threads, cpu_affinity.unpin if unpinned else None)
        self.in_flight = Counter[str]()  # By operator: the work that has yet to finish.
        # The part of it that waits for an operator's server, and so holds up nobody.
        self.waiting_outside: defaultdict[str, set[WorkItem[Any]]] = defaultdict(set)

    def is_full_for(self, operator: str) -> bool:
        return self._load(operator) >= MAX_REQUESTS

    def has_work(self) -> bool:
        return any(map(self._load, self.in_flight))

    def _load(self, operator: str) -> int:
        return self.in_flight[operator] - len(self.waiting_outside[operator])


class WorkItem(Generic[T]):
    """One piece of work for a lane, and its result. `since` is when its request arrived.

    It uses callbacks, because an asyncio task for each request would slow play.
    """

    def __init__(self, work: Callable[[], T], lane: Lane, operator: str, *, since: float) -> None:
        self.work, self.lane, self.operator = work, lane, operator
        self.start_by, self.answer_by = since + lane.queue_timeout, since + lane.answer_timeout
        self.has_called_out = False  # To an operator's server.
        self.loop = asyncio.get_running_loop()
        self.result: asyncio.Future[T] = self.loop.create_future()
        # Whichever takes this lock first wins: the thread runs the work, or the timer refuses it.
        self.claim = Lock()
        self.timer = self.loop.call_later(self.start_by - monotonic(), self._on_queue_timeout)

    def start(self, on_done: Callable[[], None] = lambda: None) -> bool:
        """Queue the work, or return False if it is too late or its operator has too much.

        `on_done` is called on the event loop once the work has left the lane.
        """
        if self.lane.is_full_for(self.operator) or monotonic() >= self.start_by:
            self.refuse(busy())
        if self.result.done():
            return False
        self.on_done = on_done
        self.lane.in_flight[self.operator] += 1
        self._submit()
        return True

    def refuse(self, fault: Exception) -> None:
        self._settle(partial(self.result.set_exception, fault))

    def _submit(self) -> None:
        self.lane.pool.submit(self.operator, self._run)

    def _run(self) -> None:
        try:
            if not self.claim.acquire(blocking=False):
                raise busy()
            pausing.answer_by.set(self.answer_by)
            outcome = partial(self.result.set_result, self.work())
        except Exception as fault:
            outcome = partial(self.result.set_exception, fault)
        self.loop.call_soon_threadsafe(self._finish, outcome)

    def _finish(self, outcome: Callable[[], None]) -> None:
        self._settle(outcome)
        self.lane.in_flight[self.operator] -= 1
        self.on_done()

    def _settle(self, outcome: Callable[[], None]) -> None:
        self.timer.cancel()
        if not self.result.done():
            outcome()

    def _on_queue_timeout(self) -> None:
        if self.claim.acquire(blocking=False):
            self.refuse(busy())
        else:  # The work has begun and its thread cannot be stopped, so keep waiting.
            self.timer = self.loop.call_later(self.answer_by - monotonic(), self.refuse, overdue())


def run(work: Callable[[], T], lane: Lane, operator: str, *, since: float) -> Awaitable[T]:
    item = WorkItem(work, lane, operator, since=since)
    item.start()
    return item.result


class Lanes:
    def __init__(self, threads: int) -> None:
        self.play = Lane("play", threads)
        self.operator = Lane("operator", 2)
        # Hashing releases the GIL, so on another core it can run beside play.
        self.passwords = Lane("passwords", 2, queue_timeout=12, unpinned=True)
        self.admin = Lane("admin", 2)
        self.reports = Lane("reports", 1, queue_timeout=30, answer_timeout=59)
        # Nothing in this lane uses the database, so /healthz never waits for the database.
        self.pages = Lane("pages", 1)

    def of(self, method: str, path: str, body: bytes) -> Lane:
        if REPORTS.match(path):
            return self.reports
        if method == "POST" and PASSWORD_ROUTES.fullmatch(path):
            # A sign-in with a launch code hashes no password.
            return self.operator if launch_code(path, body) else self.passwords
        if path.startswith(("/api/v1/operator/", "/api/v1/softswiss/", "/metrics")):
            return self.operator
        # The browser client's pages read the database, so they cannot go in the lane for pages.
        if path == "/" or path.startswith(("/api/v1/", "/play/", "/readyz")):
            return self.play
        if path.startswith(("/admin", "/api/")):
            return self.admin
        return self.pages
