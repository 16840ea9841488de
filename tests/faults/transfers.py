"""What the casino's database says of its transfers, read past the code that is on trial."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from uuid import UUID

import psycopg


def read(env, statement):
    if "DATABASE_URL" in env:
        connection = psycopg.connect(env["DATABASE_URL"])
    else:
        connection = sqlite3.connect(Path(env["CASINO_DATA_DIR"], "casino.sqlite3"), 60)
    with closing(connection):
        return connection.execute(statement).fetchall()


def unsettled(env):
    rows = read(
        env, "SELECT kind, id_provider, state FROM seamless_transfer WHERE settled_at IS NULL"
    )
    return [f"The {kind} {UUID(str(id))} is still {state}." for kind, id, state in rows]


def by_kind_and_state(env):
    rows = read(env, "SELECT kind || ' ' || state FROM seamless_transfer ORDER BY 1")
    return dict(Counter(name for (name,) in rows))


def given_up(env):
    """The ids of the bets for which nothing was dealt, and that the wallet may have taken."""
    rows = read(
        env, "SELECT id_provider FROM seamless_transfer WHERE state = 'rolled_back' AND NOT booked"
    )
    return {str(UUID(str(id))) for (id,) in rows}
