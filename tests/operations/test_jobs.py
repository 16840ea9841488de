import os
import signal
from datetime import timedelta
from functools import partial

import pytest
from django.conf import settings as configured
from django.db import transaction
from django.utils import timezone
from redis import Redis

from backoffice.audit import full
from backoffice.audit.models import AuditRun, Finding
from backoffice.audit.report import Report
from casino.jobs import running
from casino.jobs.models import Job
from casino.players.models import Token
from casino.players.tasks import clear_expired
from games import tasks
from games.models import Round, Table
from tests.concurrency import tally, together
from tests.harness.callers import RED_DOG
from tests.harness.processes import MANAGE, Celery, Process, Server, manage, wait_for
from wallets.models import Checkpoint
from wallets.tasks import seal_ledger

TIME_OUT = "games.tasks.time_out_rounds"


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
        running.run(TIME_OUT)
    assert sorted(str(it.id) for it in Round.objects.filter(ended_at=None)) == bad
    job = Job.objects.get()
    assert (bad[0] in job.error, job.is_late(timezone.now())) == (True, True)


def test_call_fold_and_the_time_limit_at_one_moment(committed, no_time, player):
    for _ in range(5):
        round = player.deal(("ante", 1)).expect(201)
        call, fold = partial(player.act, round, "call"), partial(player.act, round, "fold")
        *answers, _, _ = together(call, fold, tasks.time_out_rounds, tasks.time_out_rounds)
        assert tally(answers) == {200: 1, "action_not_allowed": 1}
        assert len(Round.objects.get(id=round["id"]).decisions) == 1
    assert full.audit(Report()).findings == []


def test_settle_deposit_sweep_and_seal_one_wallet_at_once(committed, no_time, player, operator):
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
    assert full.audit(Report()).findings == []


def test_expired_tokens_are_cleared(clock, operator):
    operator.new_player()
    clock.advance(hours=24)
    current = operator.new_player()
    clear_expired()
    assert {str(token.player_id) for token in Token.objects.all()} == {current.id}


def test_the_schedule_runs_a_job_once_when_it_is_due(committed, clock, monkeypatch):
    ran = []
    monkeypatch.setattr(running, "run", ran.append)
    together(*[running.run_due] * 4)
    assert sorted(ran) == sorted(configured.JOBS)
    clock.advance(seconds=9)
    running.run_due()
    assert ran.count(TIME_OUT) == 1
    clock.advance(seconds=1)
    running.run_due()
    assert ran.count(TIME_OUT) == 2


def all_have_run():
    return Job.objects.filter(succeeded_at__isnull=False).count() == len(configured.JOBS)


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


def test_a_real_worker_and_beat_over_redis(committed, no_time, player, redis):
    round = player.deal(("ante", 1)).expect(201)
    env = committed | {"REDIS_URL": redis.url}
    with Celery("worker", env=env), Celery("beat", env=env):
        wait_for(Checkpoint.objects.exists, "beat to have the ledger sealed")
        everything = "from casino.jobs.running import *; [run_soon(it) for it in settings.JOBS]"
        manage("shell", "-c", everything, env=env)
        wait_for(all_have_run, "the jobs")
    assert player.get(f"rounds/{round['id']}").body["status"] == "settled"
    assert AuditRun.objects.exists()
    assert not Finding.objects.exists()


def test_jobs_run_in_children_of_a_worker_that_had_opened_a_connection(committed, redis):
    opened_first = f"""
from django.db import connection
from casino.celery import app
connection.ensure_connection()
for _ in range(6):
    app.send_task({TIME_OUT!r})
app.worker_main(["worker", "--pool=prefork", "--concurrency=2", "--loglevel=INFO"])"""
    env = committed | {"REDIS_URL": redis.url}
    with Process([*MANAGE, "shell", "-c", opened_first], env=env) as worker:
        wait_for(lambda: worker.output().count("succeeded in") == 6, "six runs")
    assert Job.objects.get().succeeded_at


def test_a_transaction_that_rolls_back_queues_nothing(committed, redis, settings):
    settings.REDIS_URL = redis.url
    for rolled_back in (True, False):
        with transaction.atomic():
            running.run_soon(TIME_OUT)
            transaction.set_rollback(rolled_back)
        assert Redis.from_url(redis.url).llen("celery") == (0 if rolled_back else 1)
