"""Sends a block's reads to the standby that DATABASE_STANDBY_URL names."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections

from casino.database import deadlines

ALIAS = "standby"
CATCH_UP_SECONDS = 5
RECONNECT_SECONDS = 0.5
POLL_SECONDS = 0.01

# The cluster's id and the database's name. Only a primary and its standbys share both.
IDENTITY = "(SELECT system_identifier || ' ' || current_database() FROM pg_control_system())"
# Asks the primary how far a standby must have replayed. The flushed WAL may end inside a record,
# which no standby can replay, so `txid_current` forces a commit that flushes the rest. It comes
# first because, on a demoted primary, only its error counts as an outage.
PRIMARY = (
    f"SELECT txid_current(), {IDENTITY}, pg_postmaster_start_time(), pg_current_wal_flush_lsn()"
)
# Asks whether a server follows that primary, and has caught up. After a failover, the standby's
# address may lead to the primary itself, which will do.
STANDBY = f"""SELECT {IDENTITY} = %s AND (pg_is_in_recovery() OR pg_postmaster_start_time() = %s),
    NOT pg_is_in_recovery() OR pg_last_wal_replay_lsn() >= %s::pg_lsn"""

_source = ContextVar("source", default=DEFAULT_DB_ALIAS)


class Behind(OperationalError):
    """The standby may lack something that has been acknowledged."""


@contextmanager
def reading() -> Iterator[None]:
    """Read from the standby, if there is one, under the deadlines that are in force.

    The block sees all that was committed before it began, or else `Behind` is raised. Its writes
    go to the primary, and it may not see them. For a cursor, use `database.reader()`.
    """
    if ALIAS not in connections or _source.get() == ALIAS:
        yield
        return
    with deadlines.also_on(ALIAS):
        _wait_until_caught_up()
        before = _source.set(ALIAS)
        try:
            yield
        finally:
            _source.reset(before)


def _wait_until_caught_up() -> None:
    with connection.cursor() as cursor:
        cursor.execute(PRIMARY)
        _, *primary = cursor.fetchone()
    deadline = time.monotonic() + CATCH_UP_SECONDS
    while time.monotonic() < deadline:
        if _catches_up(primary):
            return
        # A balancer does not notice a stalled standby, but a new connection may reach another.
        connections[ALIAS].close()
    raise Behind(f"The standby is over {CATCH_UP_SECONDS} s behind the primary. Try again shortly.")


def _catches_up(primary: list[Any]) -> bool:
    deadline = time.monotonic() + RECONNECT_SECONDS
    while True:
        with connections[ALIAS].cursor() as cursor:
            cursor.execute(STANDBY, primary)
            follows, caught_up = cursor.fetchone()
        if not follows:
            connections[ALIAS].close()
            raise Behind("DATABASE_STANDBY_URL does not lead to a standby of this database.")
        if caught_up or time.monotonic() > deadline:
            return bool(caught_up)
        time.sleep(POLL_SECONDS)


class Router:
    """Always names a database. Otherwise Django would use the one that a row was read from."""

    def db_for_read(self, model: Any, **hints: Any) -> str:
        return _source.get()

    def db_for_write(self, model: Any, **hints: Any) -> str:
        return DEFAULT_DB_ALIAS

    def allow_relation(self, one: Any, other: Any, **hints: Any) -> bool:
        return True

    def allow_migrate(self, db: str, app_label: str, **hints: Any) -> bool:
        return db != ALIAS
