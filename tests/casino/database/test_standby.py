"""Reading from a standby. The cheap tests use a second connection to the primary as one."""

import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest
from django.db import OperationalError, connection, connections

from backoffice.reports.catalogue import REPORTS
from casino import database
from casino.database import deadlines, standby
from casino.jobs.models import Job
from casino.staff.models import Staff
from tests.audit.splits import full_audit
from tests.harness.callers import Operator
from tests.harness.processes import (
    Postgres,
    Server,
    environment,
    free_port,
    manage,
    postgres_program,
    wait_for,
)

SHORT = deadlines.Limits(lock=0.2, statement=0.5, idle=5)
AWAY = (503, "database_unavailable", None)

on_postgresql = pytest.mark.only_on("postgresql")


@pytest.fixture
def second(committed, settings, monkeypatch):
    monkeypatch.setitem(connections.settings, "standby", dict(connection.settings_dict))
    settings.DATABASE_ROUTERS = ["casino.database.standby.Router"]
    yield connections["standby"]
    connections["standby"].close()
    del connections["standby"]


@pytest.fixture
def staff(committed, client):
    """The usual one brings Django's test case, which forbids a second database."""
    client.force_login(Staff.objects.create_superuser("root"))
    return client


def value(statement):
    with database.reader().cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchone()[0]


@pytest.mark.parametrize(
    ("primary", "address", "advice"),
    [
        ("", "postgresql://127.0.0.1/casino", "is set, but SQLite has no standby"),
        ("postgresql://127.0.0.1/casino", "mysql://127.0.0.1/casino", "must start with postgresql"),
        ("postgresql://127.0.0.1/casino", "postgresql://127.0.0.1:x/casino", "is not a valid URL"),
    ],
)
def test_a_bad_setting_is_refused_by_name(tmp_path, primary, address, advice):
    env = environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=primary, DATABASE_STANDBY_URL=address)
    refused = manage("check", env=env, check=False)
    assert refused.stderr.startswith(f"DATABASE_STANDBY_URL {advice}")


@on_postgresql
def test_reports_and_the_audit_read_nothing_from_the_primary(second, player, operator, staff):
    player.deal(("pairplus", 1)).expect(201)
    strays, sent = [], []

    def on_primary(execute, sql, *rest):
        if database.reader() is second or "wallets_entry" in sql:
            strays.append(sql)
        return execute(sql, *rest)

    def on_standby(execute, sql, *rest):
        sent.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(on_primary), second.execute_wrapper(on_standby):
        for report in REPORTS:
            query = f"player={player.id}&currency=FUN&" if report.slug == "statement" else ""
            for path in (f"{report.slug}?{query}format={it}" for it in ("json", "csv")):
                sent.clear()
                operator.get(f"operator/reports/{path}").expect(200)
                assert set(sent) > {standby.STANDBY}, path
                sent.clear()
                page = staff.get(f"/admin/reports/{path.replace('?', '/?')}")
                assert (page.status_code, bool(page.getvalue())) == (200, True)
                assert set(sent) > {standby.STANDBY}, path
                assert not [sql for sql in sent if "django_session" in sql]
        with standby.reading():
            assert not full_audit().findings
    assert strays == []


@on_postgresql
def test_a_row_that_was_read_there_is_written_to_the_primary(second):
    Job.objects.create(name="kept")
    with standby.reading(), database.snapshot():
        assert (second.in_atomic_block, connection.in_atomic_block) == (True, False)
        Job.objects.get(name="kept").delete()
        assert Job.objects.filter(name="kept").exists()
    assert not Job.objects.filter(name="kept").exists()


@on_postgresql
@pytest.mark.parametrize("pooled", [False, True])
def test_the_deadlines_in_force_cover_it(second, settings, pooled):
    settings.POOLED = pooled
    slow = pytest.raises(OperationalError, match="statement timeout")
    with slow, deadlines.within(SHORT), standby.reading():
        value("SELECT pg_sleep(30)")


@on_postgresql
def test_a_frozen_one_is_given_up(second):
    with deadlines.within(SHORT), standby.reading():
        backend = value("SELECT pg_backend_pid()")
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(OperationalError):
                value("SELECT 1")
        finally:
            os.kill(backend, signal.SIGCONT)
    with deadlines.within(SHORT), standby.reading():
        assert value("SELECT pg_backend_pid()") != backend


@on_postgresql
def test_another_database_is_not_taken_for_a_standby(second, operator, staff):
    """As after a restore under a new name, if only DATABASE_URL was changed."""
    second.settings_dict["NAME"] = "postgres"
    answer = operator.get("operator/reports/games")
    assert answer.refusal == AWAY
    assert "does not lead to a standby" in answer.detail
    assert "does not lead to a standby" in staff.get("/admin/reports/games/?time_zone=UTC").text


@contextmanager
def streaming_from(primary):
    replica = Postgres()
    shutil.rmtree(replica.folder / "data")
    flags = ["-d", primary.url(), "-D", "data", "--write-recovery-conf", "--checkpoint=fast"]
    subprocess.run([postgres_program("pg_basebackup"), *flags], check=True, **replica.options)
    with replica:
        yield replica


@on_postgresql
def test_reads_move_on_from_a_standby_that_has_stalled(postgres, second):
    with streaming_from(postgres) as stalled:
        second.settings_dict["PORT"] = stalled.port
        with standby.reading():
            assert value("SELECT pg_is_in_recovery()")
        stalled.execute("SELECT pg_wal_replay_pause()")
        Job.objects.create(name="new")
        second.settings_dict["PORT"] = postgres.port  # As a balancer would lead a new connection.
        with deadlines.within(deadlines.REPORT), standby.reading():
            assert Job.objects.filter(name="new").exists()


@on_postgresql
@pytest.mark.slow(on_demand=True)
def test_a_streaming_standby_that_lags_conflicts_freezes_dies_and_is_promoted(postgres, tmp_path):
    def settings(port):
        return environment(
            CASINO_DATA_DIR=tmp_path,
            CASINO_RATE_LIMITS="off",
            DATABASE_URL=primary.url(),
            DATABASE_STANDBY_URL=f"postgresql://postgres@127.0.0.1:{port}/postgres",
        )

    def report():
        return operator.get("operator/reports/games")

    def deal():
        player.deal(("pairplus", 1)).expect(201)
        assert player.get("/readyz").status == 200

    def rounds():
        return sum(row["rounds"] for row in report().expect(200)["results"])

    def has_lock(which):
        with psycopg.connect(replica.url()) as other:
            return other.execute(f"SELECT 1 FROM pg_locks WHERE {which}").fetchone()

    with Postgres() as primary, streaming_from(primary) as replica:
        manage("migrate", env=settings(free_port()))
        with Server(env=settings(replica.port)) as server, ThreadPoolExecutor() as threads:
            operator = Operator.of(server)
            player = operator.new_player()
            for dealt in range(1, 11):
                deal()
                assert rounds() == dealt

            replica.execute("SELECT pg_wal_replay_pause()")
            deal()
            assert "behind the primary" in report().detail
            late = threads.submit(rounds)
            time.sleep(1)
            replica.execute("SELECT pg_wal_replay_resume()")
            assert late.result() == 11

            # The report takes its snapshot and waits for a table, while the primary cleans up rows.
            replica.execute(
                "ALTER SYSTEM SET max_standby_streaming_delay = 0", "SELECT pg_reload_conf()"
            )
            with psycopg.connect(primary.url()) as writer, psycopg.connect(primary.url()) as locker:
                writer.execute("UPDATE wallets_currency SET code = code")
                locker.execute("LOCK TABLE games_void")
                primary.execute("SELECT txid_current()")  # A commit sends the lock on its way.
                wait_for(lambda: has_lock("mode = 'AccessExclusiveLock'"), "the standby's lock")
                cancelled = threads.submit(report)
                wait_for(lambda: has_lock("NOT granted"), "the report to wait")
                writer.commit()
                primary.execute("VACUUM wallets_currency", "SELECT txid_current()")
                assert cancelled.result().refusal == AWAY
            wait_for(lambda: "conflict with recovery" in server.output(), "the cause", 10)
            assert rounds() == 11

            with replica.frozen():
                time.sleep(deadlines.UNUSED_SECONDS)
                stuck = threads.submit(report)
                deal()
                assert not stuck.done()
                assert stuck.result().refusal == AWAY
            assert rounds() == 12

            replica.stop(signal.SIGQUIT)
            deal()
            assert report().refusal == AWAY
            replica.start()
            assert rounds() == 13

            replica.execute("SELECT pg_promote()")
            assert "not lead to a standby" in report().detail


@pytest.mark.only_on("postgresql")
def test_a_primary_that_has_become_a_standby_is_an_outage(postgres, second, operator, monkeypatch):
    with streaming_from(postgres) as replica, monkeypatch.context() as patch:
        connection.close()
        patch.setitem(connection.settings_dict, "PORT", replica.port)
        answer = operator.get("operator/reports/games")
        connection.close()
    assert answer.refusal == AWAY
