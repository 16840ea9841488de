"""The command's processes and Celery workers, lost parts, and resuming."""

import json
import os
import signal
import sys
import time
from contextlib import closing
from io import StringIO

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError
from redis import Redis

from audit import parts, plan
from audit.progress_file import ProgressFile
from games.models import Bet, Round
from tests.casino.database.test_standby import streaming_from
from tests.harness.processes import MANAGE, ROOT, Process, manage, wait_for
from wallets import sealer
from wallets.models import Entry
from wallets.tasks import seal_ledger

LOST = "part 'rounds': It was not checked. "
on_demand = pytest.mark.slow(on_demand=True)


def run(*arguments):
    said, code = StringIO(), 0
    try:
        call_command("audit", *arguments, stdout=said, stderr=StringIO())
    except SystemExit as exit:
        code = exit.code
    return code, said.getvalue()


@pytest.fixture
def small(committed, player):
    player.deal(("pairplus", 1)).expect(201)
    seal_ledger()


@pytest.fixture
def before_rounds(monkeypatch):
    """Sets what happens before a part of the rounds is checked. Gives the stages that were."""
    check = parts.check

    def arrange(action):
        checked = []

        def intercepted(basis, part):
            if part.stage == "rounds":
                action()
            checked.append(part.stage)
            return check(basis, part)

        monkeypatch.setattr(parts, "check", intercepted)
        return checked

    return arrange


def fail():
    raise OperationalError("It went away.")


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def test_several_processes_say_what_one_does(small):
    code, said = run("--processes=3", "--part-size=1")
    assert (code, said) == run("--processes=1")
    assert "The books are sound." in said
    assert " 1 round and 1 checkpoint. " in said


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        (fail, "OperationalError: It went away."),
        (die, "A process died."),
        pytest.param(
            lambda: os.kill(os.getpid(), signal.SIGSTOP), "No answer came.", marks=on_demand
        ),
    ],
)
def test_a_lost_part_is_named_and_the_books_are_not_called_sound(
    small, before_rounds, mishap, fault
):
    before_rounds(mishap)
    code, said = run("--processes=2", f"--patience={600 if mishap in (fail, die) else 3}")
    assert (code, "sound" in said, "The audit is incomplete" in said) == (1, False, True)
    assert LOST + fault in said


def test_a_part_whose_process_died_once_is_checked_again(small, before_rounds, tmp_path):
    def die_once():
        if not (tmp_path / "died").exists():
            (tmp_path / "died").touch()
            die()

    expected = run("--processes=1")
    before_rounds(die_once)
    assert run("--processes=2") == expected
    assert (tmp_path / "died").exists()


def test_an_audit_resumes_with_only_the_parts_that_are_left(insider, before_rounds, tmp_path):
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    Entry.objects.filter(kind="deposit").update(amount=1)
    file = tmp_path / "progress"
    options = "--json", "--processes=1", f"--progress={file}"
    expected = run(*options)
    assert not file.exists()

    before_rounds(fail)
    told = json.loads(run(*options)[1])
    assert (told["sound"], told["lost_parts"]) == (False, 1)
    with pytest.raises(CommandError, match="other use of the seed keys"):
        run(*options, "--without-seed-keys")
    file.write_bytes(file.read_bytes() + b'[1, {"entries"')  # As a crash would leave it.
    assert json.loads(run(*options)[1]) == told

    checked = before_rounds(lambda: None)
    assert (run(*options), checked, file.exists()) == (expected, ["rounds"], False)


def test_what_cannot_be_resumed_is_refused_and_left_alone(small, before_rounds, tmp_path):
    file = tmp_path / "progress"
    before_rounds(fail)
    run("--processes=1", "--progress", file)
    sealer.start_new_epoch()
    for content, why in [
        (file.read_bytes(), "has been restored"),
        (b"Some notes", "does not hold an audit's progress"),
        (b"[1, 2]\n", "does not hold an audit's progress"),
    ]:
        file.write_bytes(content)
        with pytest.raises(CommandError, match=why):
            run("--progress", file)
        assert file.read_bytes() == content
    for arguments, why in [
        (["--progress", tmp_path], "Cannot keep progress in"),
        (["--processes=0"], "--processes: give a whole number"),
        (["--celery"], "needs REDIS_URL"),
    ]:
        with pytest.raises(CommandError, match=why):
            run(*arguments)


@on_demand
@pytest.mark.only_on("postgresql")
def test_a_role_that_can_only_read_is_killed_and_resumes(books, committed, tmp_path):
    url, file = committed["DATABASE_URL"], tmp_path / "progress"
    env = committed | {"DATABASE_URL": url.replace("postgres@", "reader@")}
    command = ["audit", "--processes=2", "--part-size=1", "--progress", file]
    with psycopg.connect(url) as owner:
        owner.execute("CREATE ROLE reader LOGIN IN ROLE pg_read_all_data")
        owner.commit()
        expected = manage("audit", env=env).stdout
        owner.execute("LOCK TABLE games_bet")  # The parts of the rounds wait for it.
        with Process([*MANAGE, *command], env=env) as first:
            wait_for(lambda: file.exists() and file.read_text().count("\n") > 1, "a part")
            assert "Another audit is using" in manage(*command, env=env, check=False).stderr
            children = first.children()
            first.process.kill()
            assert len(children) == 2
            wait_for(lambda: not any(map(is_running, children)), "its processes to stop")
    saved, *finished = file.read_text().splitlines()
    total = len(json.loads(saved)[1]["parts"])
    resumed = manage(*command, env=env)
    assert f"Parts left: {total - len(finished)} of {total}." in resumed.stderr
    assert resumed.stdout == expected


@on_demand
@pytest.mark.only_on("postgresql")
def test_a_standby_that_lags_gives_no_verdict(postgres, small, committed, player, tmp_path):
    file = tmp_path / "progress"
    with streaming_from(postgres) as replica:
        address = replica.url(committed["DATABASE_URL"].rpartition("/")[2])
        env = committed | {"DATABASE_STANDBY_URL": address}
        replica.execute("SELECT pg_wal_replay_pause()")
        player.deal(("pairplus", 1)).expect(201)
        seal_ledger()
        unbegun = manage("audit", env=env, check=False)
        assert (unbegun.returncode, unbegun.stdout) == (1, "")
        assert "behind the primary" in unbegun.stderr

        # An audit that was planned on the primary, and is handed the standby as its database.
        with closing(ProgressFile(file, kept=[], keys=[], seed_keys=True)) as saved:
            saved.begin(plan.make())
        direct = committed | {"DATABASE_URL": address}
        refused = manage("audit", "--progress", file, env=direct, check=False)
        assert (refused.returncode, refused.stdout) == (1, "")
        assert "not the one that this audit began on" in refused.stderr

        replica.execute("SELECT pg_wal_replay_resume()")
        expected = run("--processes=1")[1]
        assert " 2 rounds " in expected
        assert manage("audit", "--progress", file, env=env).stdout == expected
        assert manage("audit", env=direct).stdout == expected


def is_running(pid):
    state = manage("-o", "stat=", "-p", pid, program=["ps"], env=None, check=False).stdout
    return state[:1] not in ("", "Z")


def worker(env):
    command = [sys.executable, "-m", "celery", "-A", "casino", "worker", "--queues", "audit"]
    return Process([*command, "--pool=processes", "--concurrency=2"], env=env, cwd=ROOT)


@on_demand
def test_celery_workers_say_what_one_process_does(insider, committed, redis):
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    Entry.objects.filter(kind="deposit").update(amount=1)
    env, client = committed | {"REDIS_URL": redis.url}, Redis.from_url(redis.url)
    command = [*MANAGE, "audit", "--json", "--celery", "--part-size=1"]
    with Process(command, env=env) as audit:
        wait_for(lambda: client.llen("audit") > 10, "the parts")
        client.rpush("audit", *client.lrange("audit", 0, -1))  # Each is delivered twice.
        with worker(env), worker(env):
            assert audit.process.wait(200) == 1
        assert audit.output().endswith(run("--json", "--processes=1")[1])


@on_demand
def test_parts_that_celery_never_delivers_or_redis_never_takes(small, committed, redis):
    env = committed | {"REDIS_URL": redis.url}
    unanswered = manage("audit", "--celery", "--patience=1", env=env, check=False)
    with redis.frozen():
        unsent = manage("audit", "--celery", env=env, check=False)
    for done, fault in [(unanswered, "No answer came."), (unsent, "Redis is unavailable")]:
        assert (done.returncode, "sound" in done.stdout) == (1, False)
        assert LOST + fault in done.stdout


@on_demand
@pytest.mark.only_on("postgresql")
def test_the_parts_of_a_killed_celery_worker_go_to_another(small, committed, redis):
    env = committed | {"REDIS_URL": redis.url}
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with psycopg.connect(env["DATABASE_URL"]) as owner, worker(env) as first:
        owner.execute("LOCK TABLE games_bet")
        with Process([*MANAGE, "audit", "--celery", "--patience=30"], env=env) as audit:
            wait_for(lambda: owner.execute(waiting).fetchone(), "a part to be under way")
            first.kill()
            owner.rollback()
            time.sleep(1)
            assert audit.process.poll() is None
            with worker(env):
                assert audit.process.wait(200) == 0
            assert f" {Round.objects.count()} round and " in audit.output()
