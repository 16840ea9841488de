"""What the service asks of its database, beyond the ORM."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import CommandError
from django.db import InterfaceError, OperationalError, connection, connections, router, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from psycopg import errors

NOT_MIGRATED = "The database is not migrated. Run the migrate command."


def is_away(fault: BaseException | None) -> bool:
    """Whether the error may be temporary: the database is down, slow, locked, full or read-only."""
    passing = errors.ReadOnlySqlTransaction | errors.IdleInTransactionSessionTimeout
    return isinstance(fault, InterfaceError | OperationalError) or isinstance(
        fault and fault.__cause__, passing
    )


def reader() -> Any:
    """The connection that the ORM reads from just now. Only `standby.reading` changes it."""
    return connections[router.db_for_read(Model)]


@contextmanager
def snapshot() -> Iterator[None]:
    """Several reads that see the database at one moment, and make no writer wait."""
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


def take_turns(name: str) -> None:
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
    """Stop a management command with advice, not a traceback, if the database is not ready."""
    try:
        if not is_migrated():
            raise CommandError(NOT_MIGRATED)
    except OperationalError as fault:
        raise CommandError(f"Cannot reach the database: {fault}") from None
