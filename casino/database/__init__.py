"""What the ORM lacks: telling an outage from a bug, snapshots, advisory locks, and checks."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import (
    Error,
    InterfaceError,
    OperationalError,
    connection,
    connections,
    router,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from casino.refusals import Unavailable

NOT_UTF8 = (
    "The database's encoding is {encoding}, and the casino needs UTF8. Make a new one with "
    "`createdb --encoding UTF8 --locale C.UTF-8 --template template0`. To keep your data, stop the "
    "casino, save it with `pg_dump -Fc --encoding UTF8`, and load that with `pg_restore`. "
    "CHANGELOG.md has the whole step."
)

# Both drivers also raise OperationalError for some SQL that is wrong, so outages are told by code.
SQLITE_OUTAGES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR),
}
# Prefixes of SQLSTATE codes.
POSTGRESQL_OUTAGES = (
    *("08", "28", "57"),  # The connection failed, was refused, or was ended by the server.
    *("25P03", "40", "55P03"),  # The transaction paused too long, conflicted, or waited for a lock.
    *("25006", "53", "58"),  # The server is read-only or full, or its disk failed.
)


def is_away(fault: BaseException | None) -> bool:
    """Whether the error may be temporary: the database is down, slow, locked, full or read-only."""
    cause = fault.__cause__ if isinstance(fault, Error) else None
    if isinstance(cause, sqlite3.Error):
        # The low byte is the primary code. An error that Python raised itself has none.
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in SQLITE_OUTAGES
    if isinstance(cause, psycopg.Error) and cause.sqlstate:
        return cause.sqlstate.startswith(POSTGRESQL_OUTAGES)
    return isinstance(fault, InterfaceError | OperationalError)


def was_cancelled(fault: BaseException) -> bool:
    """Whether PostgreSQL gave up a statement that waited for a lock, deadlocked or ran too long."""
    return getattr(fault.__cause__, "sqlstate", None) in ("55P03", "40P01", "57014")


def reader() -> Any:
    """The connection that the ORM reads from just now. Only `standby.reading` changes it."""
    return connections[router.db_for_read(Model)]


@contextmanager
def snapshot() -> Iterator[None]:
    """Let the block's reads see the database at one moment, without making any writer wait."""
    source = reader()
    if source.in_atomic_block:
        yield
    elif source.vendor == "postgresql":
        with transaction.atomic(source.alias), source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with source.execute_wrapper(_begin_without_lock), transaction.atomic():
            yield


def _begin_without_lock(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """The settings make each transaction take SQLite's write lock at once. A reader needs none."""
    return execute("BEGIN DEFERRED" if sql.startswith("BEGIN") else sql, *arguments)


def advisory_lock(name: str) -> None:
    """Take an advisory lock with this name, and hold it until the transaction ends.

    SQLite needs no such lock, because it lets only one transaction write at a time.
    """
    if connection.vendor == "postgresql":
        key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def require_migrated() -> None:
    if not is_migrated():
        raise Unavailable("not_migrated", "The database is not migrated. Run the migrate command.")


def require_utf8(raw: psycopg.Connection[Any]) -> None:
    """Other encodings lack most characters, or count a column's length in bytes."""
    encoding = raw.info.parameter_status("server_encoding")  # Sent at login, so this is no query.
    if encoding != "UTF8":
        raise Unavailable("database_unavailable", NOT_UTF8.format(encoding=encoding))
