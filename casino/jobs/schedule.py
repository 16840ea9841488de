"""The built-in scheduler. Each job has a thread, and so a database connection, of its own."""

import sys
import time
from datetime import datetime
from threading import Thread

from django.conf import settings

from casino.jobs import runner, threads
from casino.jobs.models import Job

POLL_SECONDS = 1
RETRY_SECONDS = 5


class Timer:
    """Runs a job one interval after any node last started it.

    The interval is measured on the monotonic clock, from when this node saw the start. The admin's
    "Run now" clears `started_at`, which makes the job due at once.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.last_start: datetime | None = None
        self.due_at: float | None = None

    def run_if_due(self) -> None:
        job = Job.objects.filter(name=self.name).first() or Job(name=self.name)
        now, interval = time.monotonic(), job.interval.total_seconds()
        if self.due_at is None:
            self.due_at = now + _seconds_left(job)
        elif job.started_at != self.last_start:
            self.due_at = now + interval if job.started_at else now
        self.last_start = job.started_at
        if now >= self.due_at:
            self.last_start = runner.record_start(self.name) or job.started_at
            self.due_at = now + interval
            runner.run_batches(self.name)

    def run_forever(self) -> None:
        while True:
            pause = min(RETRY_SECONDS, settings.JOBS[self.name].interval)
            with runner.supervised(self.name):
                self.run_if_due()
                pause = min(POLL_SECONDS, pause)
            time.sleep(pause)


def _seconds_left(job: Job) -> float:
    """Seconds until the job is due, for a node that has just started.

    A start time in the future means that the clock was put back, and the job is then due at once.
    """
    now = Job.now()
    if job.started_at is None or job.started_at > now:
        return 0
    return (job.started_at + job.interval - now).total_seconds()


def start() -> None:
    sys.setswitchinterval(threads.SWITCH_SECONDS)
    for name in settings.JOBS:
        # A daemon, so that the process stops at once. A job that is cut short rolls back.
        Thread(target=Timer(name).run_forever, name=name, daemon=True).start()


def run_soon(name: str) -> None:
    """Have a job run now, or raise Unavailable. It may call Redis, so hold no lock."""
    if settings.REDIS_URL:
        from casino.jobs import broker  # Celery is slow to import, and few web workers need it.

        with broker.client(settings.REDIS_URL) as client:
            broker.send(client, name)
    else:
        Job.objects.filter(name=name).update(started_at=None)
