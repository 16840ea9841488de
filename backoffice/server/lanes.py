"""Each kind of work has threads of its own, so that no kind can crowd out another.

A thread keeps one connection to the database, so the lanes also fix the number of those.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from casino.api.middleware import REPORTS
from casino.refusals import Unavailable

T = TypeVar("T")

ROOM = 500  # In any one line.

PASSWORDS = re.compile(r"/(api/v1/(players|tokens|me/password)|admin/(login|password_change))/?")
LAUNCH = re.compile(rb'\s*\{\s*"launch_code"\s*:\s*"\w*"\s*\}\s*')  # It has no password to hash.


def now() -> float:
    return asyncio.get_running_loop().time()


def busy() -> Unavailable:
    return Unavailable("server_busy", "The server is busy, and has not begun this. Try again.")


class Line:
    """Lets a few in at a time, in the order they came. The others hold no thread as they wait."""

    def __init__(self, places: int) -> None:
        self.places, self.waiting = asyncio.Semaphore(places), 0

    @asynccontextmanager
    async def place(self, *, by: float) -> AsyncIterator[None]:
        if self.waiting >= ROOM or now() >= by:
            raise busy()
        self.waiting += 1
        try:
            async with asyncio.timeout_at(by):
                await self.places.acquire()
        except TimeoutError:
            raise busy() from None
        finally:
            self.waiting -= 1
        try:
            yield
        finally:
            self.places.release()


class Lane:
    """A request is begun within `patience` seconds or never, and answered within `deadline`."""

    def __init__(self, name: str, threads: int, *, patience: float = 8, deadline: float = 14):
        self.patience, self.deadline = patience, deadline
        self.line, self.threads = Line(threads), ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[[], T], *, by: float) -> T:
        async with self.line.place(by=by):
            return await asyncio.get_running_loop().run_in_executor(self.threads, work)

    async def in_time(self, working: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(self.deadline):
                # A thread cannot be stopped, so it keeps its places in line until it is done.
                return await asyncio.shield(working)
        except TimeoutError:
            detail = "This is taking too long, and may yet take effect. Send it again, unchanged."
            raise Unavailable("answer_overdue", detail) from None


class Lanes:
    def __init__(self, threads: int) -> None:
        self.play = Lane("play", threads)
        self.operator = Lane("operator", 2)
        self.passwords = Lane("passwords", 2, patience=12)
        self.admin = Lane("admin", 2)
        self.reports = Lane("reports", 1, patience=20, deadline=59)
        self.pages = Lane("pages", 1)  # These need no database, so /healthz never waits for it.

    def of(self, method: str, path: str, body: bytes) -> Lane:
        if REPORTS.match(path):
            return self.reports
        if method == "POST" and PASSWORDS.fullmatch(path):
            is_launch = path.startswith("/api/v1/tokens") and LAUNCH.fullmatch(body)
            return self.operator if is_launch else self.passwords
        if path.startswith(("/api/v1/operator/", "/metrics")):
            return self.operator
        if path.startswith(("/api/v1/", "/readyz")):
            return self.play
        if path.startswith(("/admin", "/api/")):
            return self.admin
        return self.pages
