import json
import os
import shutil
import signal
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import requests
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from casino.config import data_folder
from hosting.server import cpu_affinity
from tests.harness.callers import PASSWORD, Caller, Player
from tests.harness.processes import ROOT, Server, environment, free_port, manage, wait_for
from tests.releases.promises.source import PACKAGES
from tests.test_packaging import assert_it_works


def test_a_first_start_is_safe_and_a_restart_resumes_the_round(tmp_path):
    folder = tmp_path / "new" / "data"
    with Server(env=environment(CASINO_DATA_DIR=folder)) as server:
        welcome = server.output()
        assert f"{server.url}/api/docs" in welcome
        assert f"{server.url}/admin/" in welcome
        assert "manage.py createsuperuser" in welcome
        assert_it_works(server.url)
        assert Caller(url=server.url).get("/nothing").refusal == (404, "not_found", None)
        with pytest.raises(requests.ConnectionError):
            requests.get(f"http://127.0.0.2:{server.port}/healthz")
        assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        assert not list(folder.glob("casino-*"))
        assert "Warning" not in server.output()

        player = Player.register(url=server.url)
        dealt = player.deal(("ante", 1)).expect(201)
        server.stop()
        assert server.process.returncode == 0
        server.start()
        ended = player.finish(dealt)
        assert ended["state"]["boxes"][0]["cards"] == dealt["state"]["boxes"][0]["cards"]


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_a_copy_is_kept_before_sqlite_is_migrated(committed, player):
    """The player is still only in the write-ahead log, which a copy of the file would miss."""
    folder = Path(committed["CASINO_DATA_DIR"])
    manage("migrate", "sessions", "zero", env=committed)
    with Server(env=committed) as server:
        (copy,) = folder.glob("casino-*")
        assert str(copy) in server.output()
        copy = copy.rename(folder / "kept")
        server.stop()
        server.start()
    assert not list(folder.glob("casino-*"))
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with closing(sqlite3.connect(copy)) as kept:
        assert kept.execute("SELECT username FROM players_player").fetchall() == [
            (player.username,)
        ]
        assert not kept.execute("SELECT 1 FROM django_migrations WHERE app = 'sessions'").fetchall()


@pytest.mark.only_on("sqlite")
def test_nothing_is_migrated_if_no_copy_can_be_kept(committed):
    MigrationRecorder(connection).record_unapplied("sessions", "0001_initial")
    applied = MigrationRecorder(connection).applied_migrations().keys()
    Path(committed["CASINO_DATA_DIR"], f"casino-at-migration-{len(applied)}.sqlite3").mkdir()
    refused = manage("serve", "--port", free_port(), env=committed, check=False)
    assert (refused.returncode, "Nothing was migrated" in refused.stderr) == (1, True)
    assert MigrationRecorder(connection).applied_migrations().keys() == applied


@pytest.mark.slow(on_demand=True)
def test_django_habits_work_with_no_variable_set(tmp_path):
    for name in PACKAGES:
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    options = {"program": [sys.executable, tmp_path / "manage.py"], "env": environment()}
    manage("migrate", **options)
    manage(
        *("createsuperuser", "--noinput", "--username=root", "--email="),
        **options | {"env": environment(DJANGO_SUPERUSER_PASSWORD=PASSWORD)},
    )
    with Server(command=("runserver", "--noreload"), **options) as server:
        assert_it_works(server.url)
    assert (tmp_path / "var/casino.sqlite3").exists()


@pytest.mark.slow(on_demand=True)
def test_an_operator_key_is_printed_alone(server):
    printed = manage("create_operator_key", "cashier", env=server.env)
    (key,) = printed.stdout.splitlines()
    Caller(key, server.url).get("operator/players").expect(200)
    assert "blank" in manage("create_operator_key", " ", env=server.env, check=False).stderr


def test_a_chunked_body_is_read_up_to_the_limit(server):
    def post(*chunks):
        headers = {"Content-Type": "application/json"}
        return requests.post(f"{server.url}/api/v1/players", iter(chunks), headers=headers)

    body = json.dumps({"username": "chunky", "password": PASSWORD}).encode()
    assert post(body[:9], body[9:]).status_code == 201
    assert post(body, b" " * 70_000).status_code == 413


def test_a_busy_port_is_not_shared(server):
    refused = manage("serve", "--port", server.port, env=server.env, check=False)
    assert (refused.returncode, "already in use" in refused.stderr) == (1, True)


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_postgresql_is_migrated_by_the_operator_not_by_serve(postgres, tmp_path):
    postgres.execute("CREATE DATABASE empty")
    env = environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=postgres.url("empty"))
    with pytest.raises(AssertionError, match="Run the migrate command"), Server(env=env):
        pass
    manage("migrate", env=env)
    with Server("--workers", 2, env=env) as server:
        assert_it_works(server.url)
    assert not (tmp_path / "casino.sqlite3").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CASINO_DEBUG", "maybe"),
        ("CASINO_SEED_KEYS", "short"),
        ("CASINO_PUBLIC_URL", "casino.example"),
        ("CASINO_DATA_DIR", "/dev/null/data"),
        ("DATABASE_URL", "mysql://127.0.0.1/casino"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    env = environment(**{"CASINO_DATA_DIR": tmp_path, name: value})
    refused = manage("serve", env=env, check=False)
    assert (refused.returncode, name in refused.stderr) == (1, True)
    assert "Traceback" not in refused.stderr


def test_starts_at_the_same_moment_agree_on_one_secret(tmp_path):
    with ThreadPoolExecutor(16) as threads:
        (secret,) = set(threads.map(data_folder.secret, [tmp_path / "key"] * 64))
    assert len(secret) == 64
    assert [file.name for file in tmp_path.iterdir()] == ["key"]


@pytest.mark.skipif(not cpu_affinity.CAN_PIN, reason="Only Linux pins.")
def test_servers_on_one_machine_choose_different_cores(monkeypatch):
    pretended = {1000 * os.getpid() + n for n in range(16)}  # No real server claims these.
    monkeypatch.setattr(cpu_affinity, "ALL_CORES", pretended)
    servers = [cpu_affinity.CoreAssignments(2) for _ in range(16)]
    for some in (servers[:8], servers[8:]):
        assert {core for it in some for core in it.claims} == pretended
    for claim in (claim for it in servers for claim in it.claims.values()):
        claim.close()


@pytest.mark.only_on("sqlite")
def test_as_on_macos_all_workers_take_connections_from_one_socket(committed, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")  # Or `ps` would cut this long command short.
    script = "import hosting.server.workers as it; it.SOCKET_EACH = False"
    program = [sys.executable, "-c", f"{script}; from casino.__main__ import main; main()"]
    with Server("--workers=2", env=committed, program=program, cwd=ROOT) as server:
        wait_for(lambda: len(server.workers()) == 2, "both workers")
        for pid in server.workers():
            os.kill(pid, signal.SIGSTOP)
            try:
                assert {Caller(url=server.url).get("/healthz").status for _ in range(20)} == {200}
            finally:
                os.kill(pid, signal.SIGCONT)


@pytest.mark.slow(on_demand=True)
@pytest.mark.skipif(
    len(cpu_affinity.ALL_CORES) < 2 or not cpu_affinity.CAN_PIN,
    reason="It needs two cores, on Linux.",
)
def test_each_worker_has_a_core_of_its_own_unless_told_not_to(committed):
    def cores_of(server):
        wait_for(lambda: len(server.workers()) == 2, "both workers")
        return sorted(sorted(os.sched_getaffinity(pid)) for pid in server.workers())

    with Server(env=committed, command=("serve", "--port")) as server:
        wait_for(lambda: [len(it) for it in cores_of(server)] == [1, 1], "the workers' cores")
        one, other = before = cores_of(server)
        assert one != other
        killed = server.workers().pop()
        os.kill(killed, signal.SIGKILL)
        wait_for(lambda: killed not in server.workers() and cores_of(server) == before, "a new one")
    with Server("--workers=2", "--no-pin", env=committed) as server:
        assert cores_of(server) == [sorted(cpu_affinity.ALL_CORES)] * 2
