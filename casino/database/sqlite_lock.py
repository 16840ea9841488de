"""Gives every writer the same chance at SQLite's one write lock, however long it has waited.

SQLite keeps no queue. A waiting writer retries less and less often, down to ten times a second, so
under load newer writers keep getting the lock first. Repeating a short busy timeout restarts that
back-off, and so keeps the retries frequent.
"""

import sqlite3
import time
from collections.abc import Callable
from typing import TypeVar

from django.db import OperationalError

T = TypeVar("T")

SHORT_WAIT_SECONDS = 0.02
LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_BUSY_RECOVERY)


def can_try_again(raw: object, *, many: bool) -> bool:
    """A BEGIN, or one statement outside a transaction, has done nothing if it is refused."""
    return isinstance(raw, sqlite3.Connection) and not raw.in_transaction and not many


def keep_trying(execute: Callable[[], T], raw: sqlite3.Connection, seconds: float) -> T:
    deadline = time.monotonic() + seconds
    set_wait(raw, SHORT_WAIT_SECONDS)
    try:
        while True:
            try:
                return execute()
            except OperationalError as fault:
                code = getattr(fault.__cause__, "sqlite_errorcode", None)
                if code not in LOCKED or time.monotonic() >= deadline:
                    raise
    finally:
        set_wait(raw, seconds)


def set_wait(raw: sqlite3.Connection, seconds: float) -> None:
    raw.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
