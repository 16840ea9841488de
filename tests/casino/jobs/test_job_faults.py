"""Real schedulers, with Celery and without, among slow jobs, outages and wrong clocks."""

import sys
import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from redis import Redis

from casino.jobs import broker
from casino.jobs.models import Job
from casino.players.models import Player
from games.models import Round, Table
from tests.casino.jobs import quick_jobs
from tests.harness.clock import SystemClock
from tests.harness.obstacles import frozen, holding
from tests.harness.processes import MANAGE, Celery, NotInstalled, Process, manage, wait_for
from wallets.models import Checkpoint

SEAL = "wallets.tasks.seal_ledger"


@pytest.fixture
def start(committed):
    with ExitStack() as started:
        yield started.enter_context


@pytest.fixture(params=["run_jobs", "celery"])
def start_scheduler(request, committed):
    url = request.param == "celery" and request.getfixturevalue("redis").url
    with ExitStack() as started:

        def start_scheduler(variables):
            env = committed | variables
            if not url:
                return started.enter_context(Process([*MANAGE, "run_jobs"], env=env))
            env |= {"REDIS_URL": url}
            started.enter_context(Celery("beat", env=env))
            return started.enter_context(Celery("worker", env=env))

        yield start_scheduler


@pytest.fixture
def new_clock():
    with ExitStack() as clocks:

        def new_clock():
            try:
                return clocks.enter_context(SystemClock())
            except NotInstalled as advice:
                pytest.skip(str(advice))

        yield new_clock


def succeed_again(names=tuple(settings.JOBS)):
    """Three times, since a run under way and one that was waiting prove nothing."""
    seen = {name: set() for name in names}

    def enough():
        for job in Job.objects.filter(name__in=names).exclude(succeeded_at=None):
            seen[job.name].add(job.succeeded_at)
        return all(len(times) > 3 for times in seen.values())

    return wait_for(enough, f"more runs of {names}")


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_two_slow_jobs_and_held_rows_delay_no_other_job(committed, start_scheduler, operator):
    Table.objects.update(time_limit=timedelta(0))
    stuck, other = operator.new_player(), operator.new_player()
    left = stuck.deal(("ante", 1)).expect(201)["id"]
    Job.objects.create(name=SEAL)
    with holding(committed, Player.objects.filter(id=stuck.id), Job.objects.all()):
        start_scheduler(quick_jobs.WITH_SLOW_ONES)
        wait_for(lambda: len(quick_jobs.slow_runs(committed)) >= 2, "the slow jobs")
        signed = Checkpoint.objects.count()
        other.deal(("ante", 1)).expect(201)
        succeed_again(settings.JOBS.keys() - {SEAL})
        wait_for(lambda: Checkpoint.objects.count() > signed, "a checkpoint")
        assert [str(it.id) for it in Round.objects.filter(ended_at=None)] == [left]
    assert len(quick_jobs.slow_runs(committed)) == 2
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT numbackends FROM pg_stat_database WHERE datname = current_database()"
        )
        ours = 2  # This one, and the holder's if it has not yet gone.
        assert cursor.fetchone()[0] <= len(settings.JOBS) + len(quick_jobs.SLOW) + ours
    quick_jobs.let_finish(committed)
    succeed_again([*settings.JOBS, *quick_jobs.SLOW])
    assert not Round.objects.filter(ended_at=None).exists()


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_jobs_go_on_after_postgresql_was_away_frozen_or_read_only(start_scheduler, postgres):
    scheduler, name = start_scheduler(quick_jobs.QUICK), connection.settings_dict["NAME"]
    assert succeed_again()
    connection.close()
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.stop()
    try:
        wait_for(lambda: "Connection refused" in scheduler.output(), "the outage")
    finally:
        postgres.start()
    wait_for(lambda: "read-only transaction" in scheduler.output(), "a refused write")
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert succeed_again()
    with frozen(postgres):
        time.sleep(1)  # Every job falls due meanwhile.
    assert succeed_again()


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_the_queue_is_bounded_and_celery_heals_after_redis_was_frozen_or_killed(
    committed, redis, start
):
    env = committed | quick_jobs.QUICK | {"REDIS_URL": redis.url}
    beat = start(Celery("beat", env=env))
    wait_for(lambda: beat.output().count("no Celery worker") >= 2, "beat to hold back")
    assert Redis.from_url(redis.url).llen("celery") == broker.MAX_WAITING
    worker = start(Celery("worker", env=env))
    assert succeed_again()
    with frozen(redis):
        wait_for(lambda: beat.output().count("Redis is unavailable") >= 2, "beat to give up")
    assert succeed_again()
    redis.kill()
    wait_for(lambda: "Connection to broker lost" in worker.output(), "the worker to notice")
    redis.start()
    assert succeed_again()


@pytest.mark.only_on("sqlite")
def test_the_built_in_scheduler_goes_on_when_the_clock_is_put_back(new_clock, committed, start):
    clock = new_clock()
    start(Process([*MANAGE, "run_jobs"], env=committed | quick_jobs.QUICK | clock.variables))
    assert succeed_again()
    clock.set(-3600)
    assert succeed_again()
    now = Job.now() - timedelta(hours=1)
    assert [job.name for job in Job.scheduled() if job.is_late(now)] == []


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_celery_goes_on_whichever_clock_is_put_back(new_clock, committed, redis, start):
    env = committed | quick_jobs.QUICK | {"REDIS_URL": redis.url}
    beats, workers = new_clock(), new_clock()
    start(Celery("beat", env=env | beats.variables))
    start(Celery("worker", env=env | workers.variables))
    assert succeed_again()
    for beat_offset, worker_offset in [(-3600, 0), (-3600, -3600), (-3600, -7200)]:
        beats.set(beat_offset)
        workers.set(worker_offset)
        assert succeed_again()


@pytest.mark.only_on("sqlite")
def test_a_moved_clock_leaves_timed_waits_working(new_clock, committed):
    script = """
import select, threading, time
for wait in (time.sleep, threading.Event().wait, lambda it: select.select([], [], [], it)):
    began = time.monotonic()
    wait(0.1)
    assert time.monotonic() - began >= 0.09
print(time.time())"""
    clock = new_clock()
    clock.set(-3600)
    done = manage("-c", script, env=committed | clock.variables, program=[sys.executable])
    assert round((float(done.stdout) - time.time()) / 3600) == -1
