"""`celery -A casino worker` and `celery -A casino beat`. Each job is a task of the same name.

A slow job delays no other, because the pool has more threads than there are jobs, and a job never
holds more than one of them.
"""

import os
import sys
from datetime import timedelta
from threading import Lock
from typing import Any

from celery import Celery, Task
from celery.schedules import schedule
from celery.signals import worker_shutting_down
from celery.utils import worker_direct
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from casino.jobs import threads
from casino.jobs.beat import monotonic_now

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

if not settings.REDIS_URL:
    raise ImproperlyConfigured("Celery needs REDIS_URL. Without it, `serve` runs the jobs itself.")

app = Celery("casino", broker=settings.REDIS_URL)
app.conf.update(
    # Messages have no `expires`, or a worker whose clock is ahead of beat's would discard them all.
    # `broker.send` bounds the queue instead.
    beat_schedule={
        name: {
            "task": name,
            "schedule": schedule(job.interval, nowfun=monotonic_now),
            # Each job is due at the start, or a beat that restarts daily would never send some.
            "last_run_at": monotonic_now() - timedelta(seconds=job.interval),
        }
        for name, job in settings.JOBS.items()
    },
    beat_scheduler="casino.jobs.beat:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 5},
    include=["audit.celery_workers"],
    result_expires=None,  # No result is kept, so beat has none to clean up.
    task_ignore_result=True,
    # The spare thread discards the messages of jobs that are still running.
    worker_concurrency=len(settings.JOBS) + 1,
    worker_direct=True,
    worker_hijack_root_logger=False,
    # Not processes: a call to an operator outlasts the run that began it, and the next run must
    # find it in memory.
    worker_pool="threads",
    worker_prefetch_multiplier=1,
)

_running = {name: Lock() for name in settings.JOBS}


def run_job(task: Task) -> str:
    """Return a word for Celery's log and events. A job that fails raises its exception there."""
    # Django is set up only after this module has loaded.
    from casino.database import deadlines
    from casino.jobs import runner

    sys.setswitchinterval(threads.SWITCH_SECONDS)
    if not _running[task.name].acquire(blocking=False):
        return "skipped"
    try:
        with deadlines.within(deadlines.JOB):
            has_more = runner.run(task.name)
    except threads.Stopped:
        return "stopped"
    finally:
        _running[task.name].release()
    if has_more:
        # Go on at once, and on this worker, since it may have calls to operators in flight.
        task.apply_async(queue=worker_direct(task.request.hostname))
        return "continued"
    return "done"


for name in settings.JOBS:
    app.task(name=name, bind=True)(run_job)


@worker_shutting_down.connect  # type: ignore[untyped-decorator]
def stop_jobs(**details: Any) -> None:
    """Celery waits for running tasks before it exits, and the full audit may take hours."""
    threads.stopping.set()
