"""Puts a deadline on every wait for the database, and replaces connections that have gone bad.

The database enforces the limits itself, so it releases our locks even if this process hangs. If the
database hangs instead, a watchdog thread cuts the connection shortly after the limit. The
statement that sets the limits also makes commits durable, whatever the server's default is.
"""

import os
import selectors
import socket
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache, partial
from typing import Any, NamedTuple

import psycopg
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connections, transaction
from psycopg.pq import TransactionStatus

from casino import database
from casino.database import sqlite_lock


class Limits(NamedTuple):
    """In seconds. `idle` is the longest pause between the statements of a transaction."""

    lock: float
    statement: float
    idle: float


REQUEST = Limits(lock=3, statement=6, idle=10)
REPORT = Limits(lock=3, statement=50, idle=60)
JOB = Limits(lock=3, statement=60, idle=30)
COMMAND = Limits(lock=30, statement=3600, idle=600)
# Play queues behind a migration that waits for a table, so the migration must give up first.
MIGRATION = Limits(lock=2, statement=24 * 3600, idle=600)
PING = Limits(lock=1, statement=1, idle=1)

# The watchdog waits this much longer, so that the database can report its own timeout first.
GRACE_SECONDS = 1.5
POLL_SECONDS = 0.25
RECENT_SECONDS = 0.002  # A connection that was used this recently is not checked at all.
UNUSED_SECONDS = 1  # A connection that was unused for longer is pinged first.

# The weakest `synchronous_commit` allowed. It waits for our disk, and any synchronous standby's.
DURABLE = "on"

# Planning play's reads costs ten times as much as running them, so requests reuse generic plans.
# Sequential scans are off, or a plan made while a table was tiny would ignore its indexes for good.
# That inflates the estimate of a query that has no index, which would set off the JIT compiler.
GENERIC_PLANS = ["plan_cache_mode = force_generic_plan", "enable_seqscan = off", "jit = off"]
DEFAULT_PLANS = ["plan_cache_mode = auto", "enable_seqscan = DEFAULT", "jit = DEFAULT"]


@contextmanager
def within(limits: Limits, alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """Apply the limits to this thread's statements. No connection is opened until one is run."""
    _start_watchdog(os.getpid())
    if not hasattr(_thread, alias):
        setattr(_thread, alias, Monitor())
    monitor: Monitor = getattr(_thread, alias)
    if outer := monitor.limits:
        monitor.limits = limits
        try:
            yield
        finally:
            monitor.limits = outer
        return
    monitor.connection = connections[alias]
    _monitors.add(monitor)
    try:
        monitor.drop_if_dead()
        monitor.limits = limits
        with monitor.connection.execute_wrapper(monitor.execute):
            yield
    finally:
        _monitors.discard(monitor)
        monitor.limits, monitor.used_at = None, time.monotonic()
        monitor.drop_if_faulty()


def also_on(alias: str) -> AbstractContextManager[None]:
    """Apply the limits that are in force, if any, to another database too."""
    monitor = getattr(_thread, DEFAULT_DB_ALIAS, None)
    return within(monitor.limits, alias) if monitor and monitor.limits else nullcontext()


class Monitor:
    """Applies the limits to one thread's connection, and lets the watchdog see what it runs."""

    def __init__(self) -> None:
        self.connection: Any = None
        self.limits: Limits | None = None
        # The raw connection whose session has been given limits, and those limits.
        self.session_limits: tuple[Any, Limits] | None = None
        self.checked: Any = None  # The raw connection that has passed `_check_new_connection`.
        self.commit_level = DURABLE
        self.used_at = 0.0
        self.faulty = False
        self.statements, self.executing = 0, False
        # The number of the statement that the watchdog saw running, and when it first saw it.
        self.first_seen: tuple[int, float] | None = None

    def execute(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        raw, statement = self.connection.connection, (sql, params, many, context)
        if settings.POOLED and self._needs_transaction():
            # Behind a pooler only SET LOCAL is safe, and that needs a transaction.
            with transaction.atomic(self.connection.alias):
                return self.execute(execute, *statement)
        self.statements, self.executing = self.statements + 1, True
        try:
            with self.connection.wrap_database_errors:
                self._send_limits()
            if self.limits and sqlite_lock.can_try_again(raw, many=many):
                return sqlite_lock.keep_trying(partial(execute, *statement), raw, self.limits.lock)
            return execute(*statement)
        except Error as fault:
            self.faulty |= database.is_away(fault)
            raise
        finally:
            self.executing = False

    def _needs_transaction(self) -> bool:
        on_postgresql = self.connection.vendor == "postgresql"
        # A migration may hold a statement that PostgreSQL refuses inside a transaction.
        return on_postgresql and not self.connection.in_atomic_block and self.limits != MIGRATION

    def _send_limits(self) -> None:
        raw, limits = self.connection.connection, self.limits
        if limits is None or self.session_limits == (raw, limits):
            return
        if isinstance(raw, sqlite3.Connection):
            self._check_new_connection(raw)
            sqlite_lock.set_wait(raw, limits.lock)
            self.session_limits = raw, limits
        elif self.connection.in_atomic_block:
            if raw.info.transaction_status == TransactionStatus.IDLE:
                self._check_new_connection(raw)
                raw.execute(_set_statements(limits, self.commit_level, "LOCAL"), prepare=False)
        elif not settings.POOLED:
            self._check_new_connection(raw)
            raw.execute(_set_statements(limits, self.commit_level, "SESSION"), prepare=False)
            self.session_limits = raw, limits

    def _check_new_connection(self, raw: Any) -> None:
        """Check a connection once: its encoding, how it commits, and whether it takes writes.

        One that was opened read-only stays so after the database has recovered, so it is faulty.
        """
        if raw is self.checked:
            return
        if isinstance(raw, sqlite3.Connection):
            name = self.connection.settings_dict["NAME"]
            writable = all(os.access(f"{name}{part}", os.W_OK) for part in ("", "-wal", "-shm"))
        else:
            database.require_utf8(raw)
            # Ask the server. At login, PgBouncer repeats what its first server reported.
            writable = _show(raw, "transaction_read_only") == "off"
            is_stronger = _show(raw, "synchronous_commit") == "remote_apply"
            self.commit_level = "remote_apply" if is_stronger else DURABLE
        self.checked = raw
        self.faulty |= not writable and self.connection.alias == DEFAULT_DB_ALIAS

    def drop_if_dead(self) -> None:
        """Ping the connection if it may be dead, and close it if the ping fails.

        A server that drops a connection sends a message, which makes the socket readable. A
        firewall sends nothing, so a connection that has been unused for long is always pinged.
        """
        raw = self.connection.connection
        if not isinstance(raw, psycopg.Connection) or self.connection.in_atomic_block:
            return
        unused = time.monotonic() - self.used_at
        if raw.closed or unused > UNUSED_SECONDS or (unused > RECENT_SECONDS and _is_readable(raw)):
            self.limits, self.statements = PING, self.statements + 1
            try:
                raw.execute("SELECT 1", prepare=False)
            except psycopg.Error:
                self.connection.close()

    def drop_if_faulty(self) -> None:
        """Close the connection if it has failed, or is for writing and is read-only."""
        faulty, self.faulty = self.faulty, False
        if faulty and not self.connection.in_atomic_block:
            self.connection.close()

    def cut_if_overdue(self, now: float) -> None:
        """Cut the connection if a statement has run past its limit.

        The watchdog calls this repeatedly, and times a statement from the first call that sees it.
        """
        raw, limits, statement = self.connection.connection, self.limits, self.statements
        # A COMMIT does not pass through `execute`, so also ask libpq whether it is busy.
        waiting = self.executing or (
            isinstance(raw, psycopg.Connection)
            and raw.info.transaction_status == TransactionStatus.ACTIVE
        )
        if not (raw and limits and waiting):
            self.first_seen = None
        elif self.first_seen is None or self.first_seen[0] != statement:
            self.first_seen = statement, now
        elif now - self.first_seen[1] > limits.statement + GRACE_SECONDS:
            _cut(raw)


_thread = threading.local()  # Holds a Monitor under each database's alias.
_monitors: set[Monitor] = set()


@cache
def _start_watchdog(process: int) -> None:
    """Start the watchdog thread. The cache is by process id, because a fork copies no threads."""

    def check_all() -> None:
        while True:
            time.sleep(POLL_SECONDS)
            for monitor in _monitors.copy():
                # The connection may have just been closed by its own thread.
                with suppress(OSError, psycopg.Error, sqlite3.Error):
                    monitor.cut_if_overdue(time.monotonic())

    threading.Thread(target=check_all, name="watchdog", daemon=True).start()


def _cut(raw: Any) -> None:
    if isinstance(raw, sqlite3.Connection):
        raw.interrupt()
        return
    with socket.socket(fileno=os.dup(raw.fileno())) as duplicate:
        duplicate.shutdown(socket.SHUT_RDWR)


def _set_statements(limits: Limits, commit_level: str, scope: str) -> str:
    names = "lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout"
    values = [f"{name} = '{seconds}s'" for name, seconds in zip(names, limits, strict=True)]
    values.append(f"synchronous_commit = {commit_level}")
    # Django sets the isolation level for a transaction, but not for a statement outside one.
    if scope == "SESSION":
        values.append("default_transaction_isolation = 'read committed'")
        values += GENERIC_PLANS if limits == REQUEST else DEFAULT_PLANS
    return "; ".join(f"SET {scope} {value}" for value in values)


def _is_readable(raw: psycopg.Connection[Any]) -> bool:
    with selectors.PollSelector() as selector:
        selector.register(raw, selectors.EVENT_READ)
        return bool(selector.select(0))


def _show(raw: Any, setting: str) -> Any:
    """Read a setting. A SELECT would take a snapshot, and so fix the transaction's isolation."""
    return raw.execute(f"SHOW {setting}", prepare=False).fetchone()[0]
