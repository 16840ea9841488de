import os
import signal
import subprocess
from datetime import timedelta
from functools import partial
from math import inf
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.conf import settings as configured
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from audit.models import AuditRun, Finding
from casino.jobs import runner, schedule
from casino.jobs.models import Job
from casino.players import accounts
from casino.players.models import Player, Token
from casino.players.tasks import clear_expired
from casino.refusals import NotFound
from games.models import Round, Table
from odds.models import Tally
from play import tasks
from tests.audit.splits import full_audit
from tests.casino.jobs import quick_jobs
from tests.concurrency import tally, together
from tests.harness.callers import RED_DOG
from tests.harness.obstacles import holding
from tests.harness.processes import MANAGE, Celery, Process, Server, manage, wait_for
from wallets.models import Checkpoint, Sealer, Wallet
from wallets.tasks import seal_ledger

TIME_OUT = "games.tasks.time_out_rounds"
SEAL = "wallets.tasks.seal_ledger"
CLEAR = "casino.players.tasks.clear_expired"


@pytest.fixture
def no_time(database):
    Table.objects.update(time_limit=timedelta(0))


def test_the_house_makes_the_choice_that_stakes_nothing(clock, player, stack):
    stack("3c Td 7h  Ks 9d 4c  Jh 8d 2c")
    Table.objects.update(time_limit=timedelta(hours=1))
    red_dog = player.red_dog().expect(201)
    poker = player.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    player.act(poker, "call", 2).expect(200)
    clock.advance(minutes=59)
    tasks.time_out_rounds()
    assert len(player.everything("rounds?status=open")) == 2
    clock.advance(minutes=1)
    tasks.time_out_rounds()
    tasks.time_out_rounds()

    def decisions(round):
        return [(it["action"], it["by"]) for it in Round.objects.get(id=round["id"]).decisions]

    assert decisions(red_dog) == [("call", "time_limit")]
    assert decisions(poker) == [("call", "player"), ("fold", "time_limit")]
    assert (player.balance(), player.wallet()["in_play"]) == ("1001.00", "0.00")


def test_the_sweep_works_in_batches_and_gets_past_bad_rounds(
    no_time, operator, monkeypatch, settings
):
    monkeypatch.setattr(tasks, "BATCH", 2)
    ours, settings.SEED_KEYS = settings.SEED_KEYS, ["a key that will be lost"]
    bad = [operator.new_player().deal(("ante", 1)).expect(201)["id"] for _ in range(3)]
    settings.SEED_KEYS = ours
    for _ in range(5):
        operator.new_player().deal(("ante", 1)).expect(201)
    assert tasks.time_out_rounds() is True
    assert Round.objects.filter(ended_at=None).count() == 6
    with pytest.raises(RuntimeError):
        runner.run(TIME_OUT)
    assert sorted(str(it.id) for it in Round.objects.filter(ended_at=None)) == bad
    job = Job.objects.get()
    assert (bad[0] in job.error, job.is_late(timezone.now())) == (True, True)


def test_call_fold_and_the_time_limit_at_one_moment(committed, no_time, player, stack):
    stack("9c 4d 2h  Kh 8d 3c")
    for _ in range(5):
        round = player.deal(("ante", 1)).expect(201)
        call, fold = partial(player.act, round, "call"), partial(player.act, round, "fold")
        *answers, _, _ = together(call, fold, tasks.time_out_rounds, tasks.time_out_rounds)
        assert tally(answers) == {200: 1, "action_not_allowed": 1}
        assert len(Round.objects.get(id=round["id"]).decisions) == 1
    assert full_audit().findings == []


def test_settle_deposit_sweep_and_seal_one_wallet_at_once(
    committed, no_time, player, operator, stack
):
    stack("9c 4d 2h  Kh 8d 3c")
    operator.deposit(player, 100).expect(201)
    for _ in range(8):
        round = player.deal(("ante", 1), currency="USD").expect(201)
        settled, paid, dealt, *_ = together(
            partial(player.act, round, "fold"),
            partial(operator.deposit, player, 1),
            partial(player.deal, ("bet", 1), table=RED_DOG, currency="USD"),
            tasks.time_out_rounds,
            seal_ledger,
        )
        assert (settled.status, paid.status, dealt.status < 500) == (200, 201, True)
    assert full_audit().findings == []


def test_expired_tokens_are_cleared(clock, operator):
    operator.new_player()
    clock.advance(hours=24)
    current = operator.new_player()
    clear_expired()
    assert {str(token.player_id) for token in Token.objects.all()} == {current.id}


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("held", [Player, Round, Wallet])
def test_one_held_row_stops_no_other_time_out(committed, no_time, operator, monkeypatch, held):
    monkeypatch.setattr(tasks, "BATCH", 2)
    players = [operator.new_player() for _ in range(6)]
    rounds = [player.deal(("ante", 1)).expect(201)["id"] for player in players]
    stuck, left = [player.id for player in players[:3]], set(rounds[:3])
    rows = held.objects.filter(**{"id__in" if held is Player else "player__in": stuck})
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '50ms'")
    with holding(committed, rows):
        runner.run(TIME_OUT)
        assert {str(it.id) for it in Round.objects.filter(ended_at=None)} == left
    runner.run(TIME_OUT)
    assert not Round.objects.filter(ended_at=None).exists()


@pytest.mark.only_on("postgresql")
def test_a_players_lock_can_be_asked_for_without_waiting(committed, player):
    with (
        holding(committed, Player.objects.all()),
        pytest.raises(accounts.Busy),
        accounts.locked(player.id, wait=False),
    ):
        pass
    with pytest.raises(NotFound), accounts.locked(uuid4(), wait=False):
        pass
    with accounts.locked(player.id, wait=False) as locked:
        assert str(locked.id) == player.id


@pytest.mark.only_on("postgresql")
def test_a_held_row_stops_only_the_job_whose_work_it_is(committed, clock, operator):
    stuck, other = operator.new_player(), operator.new_player()
    other.deal(("pairplus", 1)).expect(201)
    seal_ledger()
    clock.advance(hours=24)
    Job.objects.bulk_create(Job(name) for name in configured.JOBS)
    with connection.cursor() as cursor:
        cursor.execute("SET lock_timeout = '50ms'")
    rows = Sealer.objects.all(), Job.objects.all(), Token.objects.filter(player=stuck.id)
    with holding(committed, *rows):
        for name in configured.JOBS.keys() - {SEAL}:
            runner.run(name)
        with pytest.raises(OperationalError):
            runner.run(SEAL)
    assert (AuditRun.objects.get(full=False).rounds, Tally.objects.get().rounds) == (1, 1)
    assert {str(token.player_id) for token in Token.objects.all()} == {stuck.id}


def test_run_jobs_once_gets_past_a_job_that_fails(committed, monkeypatch):
    monkeypatch.setattr(tasks, "time_out_rounds", lambda: 1 / 0)
    with pytest.raises(CommandError, match=TIME_OUT):
        call_command("run_jobs", "--once")
    assert [job.name for job in Job.objects.filter(succeeded_at=None)] == [TIME_OUT]


@pytest.fixture
def runs(database, monkeypatch):
    """Polls timers at a given second on the monotonic clock, and says how many ran their job."""

    def runs(second, *timers):
        ran = []
        monkeypatch.setattr(runner, "run_batches", ran.append)
        monkeypatch.setattr(schedule, "time", SimpleNamespace(monotonic=lambda: second))
        for timer in timers:
            timer.run_if_due()
        return len(ran)

    return runs


def test_nodes_share_one_schedule_and_run_now_brings_it_forward(runs):
    nodes = [schedule.Timer(CLEAR) for _ in range(3)]
    assert [runs(second, *nodes) for second in (0, 599, 600, 601)] == [1, 0, 1, 0]
    assert runs(602, schedule.Timer(CLEAR)) == 0
    for second in (603, 604):
        schedule.run_soon(CLEAR)
        assert runs(second, *nodes) == 1


def test_a_start_in_the_future_stops_no_job(runs):
    Job.objects.create(name=CLEAR, started_at=Job.now() + timedelta(hours=1))
    assert runs(0, schedule.Timer(CLEAR)) == 1


def test_age_and_lateness_after_the_clock_is_put_back(database):
    now = Job.now()
    assert Job(CLEAR).age(now) == inf
    assert Job(CLEAR, succeeded_at=now - timedelta(seconds=5)).age(now) == 5
    job = Job.objects.create(name=CLEAR, succeeded_at=now + timedelta(hours=1))
    assert (job.age(now), job.is_late(now)) == (3600, True)  # Nothing shows that jobs still run.
    runner.run(TIME_OUT)
    job.refresh_from_db()
    assert (job.is_late(now), job.is_late(now + timedelta(minutes=30))) == (False, True)


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("hours", [-1, 1])
def test_lateness_does_not_depend_on_a_nodes_own_clock(staff, clock, hours):
    clock.advance(hours=hours)
    for name in configured.JOBS:
        runner.run(name)
    clock.advance(hours=-2 * hours)
    assert staff.get("/admin/").context["late_jobs"] == []


def all_have_run():
    return Job.objects.filter(succeeded_at__isnull=False).count() == len(configured.JOBS)


@pytest.mark.slow(on_demand=True)
def test_serve_runs_one_scheduler_and_keeps_it_running(committed, no_time, player):
    round = player.deal(("ante", 1)).expect(201)
    with Server("--workers", 2, env=committed) as server:

        def schedulers():
            return [pid for pid, command in server.children().items() if "run_jobs" in command]

        wait_for(all_have_run, "the jobs")
        assert player.get(f"rounds/{round['id']}").body["status"] == "settled"
        (first,) = schedulers()
        os.kill(first, signal.SIGKILL)
        (second,) = wait_for(lambda: set(schedulers()) - {first}, "a new scheduler")
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


@pytest.mark.only_on("sqlite")
def test_run_jobs_stops_in_mid_job_on_sigterm_and_without_its_parent(committed):
    env = committed | quick_jobs.WITH_SLOW_ONES
    command = [*MANAGE, "run_jobs", "--parent"]
    with Process([*command, os.getpid()], env=env) as scheduler:
        wait_for(lambda: len(quick_jobs.slow_runs(env)) == 2, "the slow jobs")
        scheduler.process.terminate()
        assert scheduler.process.wait(30) == -signal.SIGTERM
    with Process(["sh", "-c", '"$@" $$ & wait', "sh", *command], env=env) as parent:
        wait_for(lambda: len(quick_jobs.slow_runs(env)) == 4, "the slow jobs")
        (orphan,) = parent.children()
        parent.process.kill()
        state = partial(subprocess.getoutput, f"ps -o stat= -p {orphan}")
        assert wait_for(lambda: state()[:1] in ("", "Z"), "the scheduler to stop")


def test_a_real_worker_and_beat_over_redis(committed, no_time, player, redis):
    round = player.deal(("ante", 1)).expect(201)
    env = committed | {"REDIS_URL": redis.url}
    with Celery("worker", env=env), Celery("beat", env=env):
        wait_for(Checkpoint.objects.exists, "beat to have the ledger sealed")
        wait_for(all_have_run, "the first runs")  # A job that is still running would be skipped.
        Job.objects.all().delete()
        everything = "from casino.jobs.schedule import *; [run_soon(it) for it in settings.JOBS]"
        manage("shell", "-c", everything, env=env)
        wait_for(all_have_run, "the jobs")
    assert player.get(f"rounds/{round['id']}").body["status"] == "settled"
    assert AuditRun.objects.exists()
    assert not Finding.objects.exists()


@pytest.mark.slow(on_demand=True)
def test_jobs_run_in_a_forking_worker_that_had_opened_a_connection(committed, redis):
    opened_first = f"""
from django.db import connection
from casino.celery import app
connection.ensure_connection()
app.send_task({TIME_OUT!r})
app.worker_main(["worker", "--pool=processes", "--concurrency=2"])"""
    env = committed | {"REDIS_URL": redis.url}
    with Process([*MANAGE, "shell", "-c", opened_first], env=env):
        succeeded = wait_for(lambda: list(Job.objects.exclude(succeeded_at=None)), "the run")
    assert [job.name for job in succeeded] == [TIME_OUT]
