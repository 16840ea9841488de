"""What Celery's own events, `inspect` and log show of the jobs, with real workers and Redis."""

import sys
import time
from contextlib import ExitStack
from threading import Event, Thread

import pytest
from redis import Redis

from casino.jobs import broker
from casino.jobs.models import Job
from tests.casino.jobs import quick_jobs, scripted_jobs
from tests.casino.jobs.scripted_jobs import SLOW
from tests.harness.processes import ROOT, Process, wait_for

pytestmark = pytest.mark.only_on("sqlite")

WORKER = [sys.executable, "-m", "celery", "-A", "casino", "worker", "--task-events"]


class Monitor:
    """Sends jobs and keeps Celery's events, as Flower would."""

    def __init__(self, app):
        self.app, self.events, self.listening = app, [], Event()

    def __enter__(self):
        self.connection = self.app.connection_for_read()
        self.receiver = self.app.events.Receiver(self.connection, {"*": self.events.append})
        self.receiver.on_iteration = self.listening.set
        self.thread = Thread(target=self.receiver.run, daemon=True)
        self.thread.start()
        assert self.listening.wait(30)
        return self

    def __exit__(self, *fault):
        self.receiver.should_stop = True
        self.thread.join()
        self.connection.release()

    def send(self, name):
        return self.app.send_task(name).id

    def seen(self, type, **fields):
        return [it for it in list(self.events) if (fields | {"type": type}).items() <= it.items()]

    def wait(self, type, **fields):
        return wait_for(lambda: self.seen(type, **fields), f"{type} with {fields}")[0]


@pytest.fixture
def monitor(redis):
    with broker.client(redis.url) as app, Monitor(app) as monitor:
        yield monitor


@pytest.fixture
def start_worker(committed, redis, monitor):
    env = committed | scripted_jobs.ENV | {"REDIS_URL": redis.url}
    with ExitStack() as running:

        def start_worker(hostname, *options):
            command = [*WORKER, "--hostname", hostname, *options]
            worker = running.enter_context(Process(command, env=env, cwd=ROOT))
            wait_for(lambda: monitor.app.control.ping([hostname], timeout=0.2), "the worker")
            return worker

        yield start_worker


def test_celery_sees_each_run_and_slow_jobs_delay_no_other(committed, redis, monitor, start_worker):
    worker = start_worker("only@test", "--loglevel=INFO")
    slow = [monitor.send(name) for name in SLOW]
    wait_for(lambda: len(quick_jobs.slow_runs(committed)) == len(SLOW), "the slow jobs")
    all_running = time.monotonic()
    active = wait_for(monitor.app.control.inspect(["only@test"]).active, "an answer")
    assert {task["name"] for task in active["only@test"]} == set(SLOW)

    repeats = [monitor.send(name) for name in SLOW * 3]
    failed = monitor.wait("task-failed", uuid=monitor.send("failing"))
    assert failed["exception"] == "RuntimeError('The job broke.')"
    assert Job.objects.get(name="failing").error == "RuntimeError: The job broke."
    assert {monitor.wait("task-succeeded", uuid=id)["result"] for id in repeats} == {"'skipped'"}
    assert Redis.from_url(redis.url).llen("celery") == 0
    assert not any(monitor.seen("task-succeeded", uuid=id) for id in slow)

    held = time.monotonic() - all_running
    quick_jobs.let_finish(committed)
    for id in slow:
        assert monitor.wait("task-succeeded", uuid=id, result="'done'")["runtime"] >= held
    assert len(quick_jobs.slow_runs(committed)) == len(SLOW)
    monitor.wait("task-failed", uuid=monitor.send("failing"))  # A failure frees the job too.
    for line in (f"[{slow[0]}] succeeded in", f"[{failed['uuid']}] raised unexpected"):
        assert wait_for(lambda: line in worker.output(), line)  # noqa: B023


def test_concurrency_limits_the_jobs_and_sigterm_ends_a_slow_one(committed, monitor, start_worker):
    worker = start_worker("only@test", "--concurrency=1")
    slow, waiting = monitor.send(SLOW[0]), monitor.send("failing")
    wait_for(lambda: quick_jobs.slow_runs(committed), "the slow job")
    monitor.wait("task-received", uuid=waiting)
    active = wait_for(monitor.app.control.inspect(["only@test"]).active, "an answer")
    assert [task["id"] for task in active["only@test"]] == [slow]
    assert not monitor.seen("task-started", uuid=waiting)

    worker.process.terminate()
    assert worker.process.wait(30) == 0
    job = Job.objects.get(name=SLOW[0])
    assert (job.succeeded_at, job.error) == (None, "")


def test_a_job_with_more_to_do_goes_on_at_once_on_the_same_worker(monitor, start_worker):
    start_worker("one@test")
    start_worker("other@test")
    monitor.send("three_batches")
    wait_for(lambda: len(monitor.seen("task-succeeded")) == 3, "three runs")
    runs = monitor.seen("task-succeeded")
    assert sorted(it["result"] for it in runs) == ["'continued'", "'continued'", "'done'"]
    assert len({it["hostname"] for it in runs}) == 1
