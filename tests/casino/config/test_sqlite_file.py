"""SQLite before 3.51.3 can lose commits if a write meets a checkpoint, so none may."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection, transaction

from casino.config import sqlite_file
from casino.config.sqlite_file import WAL_BYTES

pytestmark = pytest.mark.only_on("sqlite")


@pytest.fixture
def rival(committed):
    connection.cursor().execute("CREATE TABLE filler (data)")
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0)) as other:
        yield other


def fill(size):
    with transaction.atomic():
        connection.cursor().execute("INSERT INTO filler VALUES (zeroblob(%s))", [size])


def size_of(part):
    return Path(f"{connection.settings_dict['NAME']}{part}").stat().st_size


def test_nobody_can_write_during_a_checkpoint_and_the_log_stays_small(rival):
    attempts = []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            try:
                rival.execute("BEGIN IMMEDIATE").execute("ROLLBACK")
                attempts.append("let in")
            except sqlite3.OperationalError as fault:
                attempts.append(fault.sqlite_errorname)

    connection.connection.set_trace_callback(try_to_write)
    for _ in range(12):
        fill(WAL_BYTES // 4)
        assert size_of("-wal") < 1.5 * WAL_BYTES
    assert attempts == ["SQLITE_BUSY"] * 3
    assert size_of("") > 3 * WAL_BYTES


def test_a_checkpoint_is_left_for_later_while_another_writes(rival):
    before = size_of("")
    connection.cursor().execute("INSERT INTO filler VALUES (zeroblob(%s))", [2 * WAL_BYTES])
    rival.execute("BEGIN IMMEDIATE")
    connection.commit()
    assert size_of("") == before
    rival.rollback()
    fill(1)
    assert size_of("") > 2 * WAL_BYTES


def test_the_log_of_a_database_behind_a_link_stays_small(tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path / "real")
    config = sqlite_file.settings(link)
    with closing(sqlite3.connect(config["NAME"], factory=sqlite_file.Connection)) as database:
        database.executescript(config["OPTIONS"]["init_command"] + "; CREATE TABLE filler (data)")
        for _ in range(5):
            database.execute("INSERT INTO filler VALUES (zeroblob(?))", [WAL_BYTES])
            database.commit()
        assert (tmp_path / "real-wal").stat().st_size < 2 * WAL_BYTES
