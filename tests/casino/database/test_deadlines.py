"""The database's limits, with and without a pooler, and healing once its trouble has passed."""

import os
import resource
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import Error, OperationalError, connection, transaction

from casino import database
from casino.database import deadlines
from casino.jobs.models import Job
from casino.players import accounts
from tests.harness import stalls
from tests.harness.callers import Caller
from tests.harness.pooler import set_default
from tests.harness.processes import MANAGE, Server, manage, wait_for

SHORT = deadlines.Limits(lock=0.2, statement=0.5, idle=0.5)
AWAY = (503, "database_unavailable", None)
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"

either_route = pytest.mark.usefixtures("route_to_database")


def value(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0]


def test_a_statement_that_never_ends_is_ended(committed):
    with pytest.raises(OperationalError), deadlines.within(SHORT):
        value(ENDLESS)
    with deadlines.within(SHORT):
        assert value("SELECT 1") == 1


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("around", [transaction.atomic, nullcontext], ids=["transaction", "lone"])
def test_a_writer_keeps_asking_for_sqlites_lock(committed, around):
    """With one long wait, ordinary load would starve a writer until it was refused."""
    connection.ensure_connection()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as rival:
        rival.execute("BEGIN IMMEDIATE")
        tries = []

        def give_way_at_the_tenth(statement):
            if statement.startswith(("BEGIN", "INSERT")):
                tries.append(statement)
            if len(tries) == 10:
                rival.rollback()

        connection.connection.set_trace_callback(give_way_at_the_tenth)
        with deadlines.within(deadlines.REQUEST), around():
            Job.objects.create(name="patient")
    assert Job.objects.filter(name="patient").count() == 1
    assert value("PRAGMA busy_timeout") == deadlines.REQUEST.lock * 1000


@pytest.mark.only_on("postgresql")
@either_route
def test_postgresql_keeps_each_limit_itself(committed, request):
    player = request.getfixturevalue("player")
    locking = pytest.raises(OperationalError, match="lock timeout")
    with stalls.holding_row_of(committed, player), locking, deadlines.within(SHORT):
        accounts.amend(player.id, vip=True, by="tests")
    with pytest.raises(OperationalError, match="statement timeout"), deadlines.within(SHORT):
        value("SELECT pg_sleep(30)")

    def freeze_with_the_lock():
        with deadlines.within(SHORT), accounts.locked(player.id):
            with stalls.holding_row_of(committed, player):  # It comes free.
                pass
            value("SELECT 1")

    with pytest.raises(Error) as idle:
        freeze_with_the_lock()
    assert database.is_away(idle.value)
    player.deal(("ante", 1)).expect(201)


@pytest.mark.only_on("postgresql")
@either_route
def test_a_lone_statement_has_the_limits_and_a_pooled_session_keeps_none(
    postgres, committed, settings
):
    set_default(postgres, "default_transaction_isolation = serializable")
    for limits, expected in ((deadlines.REQUEST, "6s"), (deadlines.REPORT, "50s")):
        with deadlines.within(limits):
            assert value("SHOW statement_timeout") == expected
            assert value("SHOW transaction_isolation") == "read committed"
    assert value("SHOW statement_timeout") == ("0" if settings.POOLED else "50s")


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize(
    "last_step", [lambda: value("SELECT 1"), lambda: None], ids=["query", "commit"]
)
def test_a_frozen_database_is_given_up(committed, last_step):
    backend = value("SELECT pg_backend_pid()")

    def freeze_midway():
        with deadlines.within(SHORT), transaction.atomic():
            assert value("SELECT pg_backend_pid()") == backend
            os.kill(backend, signal.SIGSTOP)
            last_step()

    try:
        with pytest.raises(OperationalError):
            freeze_midway()
    finally:
        os.kill(backend, signal.SIGCONT)
    assert value("SELECT pg_backend_pid()") != backend


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("idle", [0, deadlines.UNUSED_SECONDS])
def test_a_dropped_connection_fails_no_request(postgres, committed, player, idle):
    player.balance()
    postgres.execute(f"SELECT pg_terminate_backend({value('SELECT pg_backend_pid()')}, 30000)")
    time.sleep(idle)
    player.deal(("ante", 1)).expect(201)


@pytest.mark.only_on("postgresql")
def test_a_migration_gives_way_to_a_lock(committed):
    with stalls.holding(committed, "LOCK TABLE django_session IN ACCESS SHARE MODE"):
        refused = manage("migrate", "sessions", "zero", env=committed, check=False)
    assert (refused.returncode, "lock timeout" in refused.stderr) == (1, True)
    assert "Traceback" not in refused.stderr
    assert database.is_migrated()


def refuses_and_heals(server, player, trouble):
    player.url = server.url
    workers = server.workers()
    with trouble:
        for _ in range(5):
            assert player.get("/readyz").refusal == player.deal(("pairplus", 1)).refusal == AWAY
        assert player.get("/healthz").status == 200
    wait_for(lambda: player.get("/readyz").status == 200, "the server to heal")
    assert [player.deal(("pairplus", 1)).status for _ in range(8)] == [201] * 8
    assert server.workers() == workers


def drop_connections(postgres, name):
    others = f"FROM pg_stat_activity WHERE datname = '{name}'"
    postgres.execute(f"SELECT pg_terminate_backend(pid, 30000) {others}")


@pytest.mark.only_on("postgresql")
def test_postgresql_turns_read_only_and_back(postgres, committed, player):
    name = connection.settings_dict["NAME"]

    @contextmanager
    def failed_over():
        """Connections that are made meanwhile stay read-only for good."""
        postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        drop_connections(postgres, name)
        assert player.balance() == "1000.00"
        yield
        postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")

    with Server(env=committed) as server:
        refuses_and_heals(server, player, failed_over())


@contextmanager
def read_only(folder):
    def allow(mode):
        for file in folder.glob("casino.sqlite3*"):
            file.chmod(mode)

    allow(0o400)
    folder.chmod(0o500)
    yield
    folder.chmod(0o700)
    allow(0o600)


@pytest.mark.only_on("sqlite")
def test_sqlites_folder_turns_read_only_and_back(committed, player):
    # Root may write anywhere, unless it gives that up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    with Server(env=committed, program=[*as_a_user, *MANAGE]) as server:
        refuses_and_heals(server, player, read_only(Path(committed["CASINO_DATA_DIR"])))


@contextmanager
def no_file_may_grow(pid):
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, limits[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


@pytest.mark.only_on("sqlite")
@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files.")
def test_sqlites_disk_takes_no_more_and_then_does(committed, player):
    with Server(env=committed) as server:
        refuses_and_heals(server, player, no_file_may_grow(*server.workers()))


@pytest.mark.only_on("sqlite")
def test_a_disk_with_no_room_for_a_deal_is_not_ready(committed, monkeypatch):
    assert Caller().get("/readyz").status == 200
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=4096))
    assert Caller().get("/readyz").refusal == AWAY


@pytest.mark.only_on("postgresql")
def test_postgresql_that_can_take_no_new_space_is_not_ready(postgres, committed):
    number = value("SELECT oid FROM pg_database WHERE datname = current_database()")
    folder = postgres.folder / "data" / "base" / str(number)
    folder.chmod(0o500)
    try:
        assert Caller().get("/readyz").refusal == AWAY
    finally:
        folder.chmod(0o700)
    assert Caller().get("/readyz").status == 200
