"""`celery -A casino worker` and `celery -A casino beat`. The jobs are those in `settings.JOBS`."""

import os
from datetime import timedelta
from typing import Any

from celery import Celery
from celery.schedules import schedule
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from casino.jobs.beat import steady_now

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

if not settings.REDIS_URL:
    raise ImproperlyConfigured("Celery needs REDIS_URL. Without it, `serve` runs the jobs itself.")

app = Celery("casino", broker=settings.REDIS_URL)
app.conf.update(
    # Messages never expire. Otherwise a worker whose clock is ahead of beat's would discard them.
    beat_schedule={
        name: {
            "task": name,
            "schedule": schedule(seconds, nowfun=steady_now),
            # Each job is due at the start, or a beat that restarts daily would never send some.
            "last_run_at": steady_now() - timedelta(seconds=seconds),
        }
        for name, seconds in settings.JOBS.items()
    },
    beat_scheduler="casino.jobs.beat:Scheduler",
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_timeout": 5, "socket_connect_timeout": 5},
    include=["audit.celery_workers"],
    result_expires=None,  # No result is kept, so beat has none to clean up.
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    # A task only wakes its job's own thread, so one process is enough. A pool's shared slots could
    # fill up with slow jobs, and each of its processes would have its own threads and database
    # connections.
    worker_pool="solo",
    worker_prefetch_multiplier=1,
)


def register(name: str) -> None:
    def run(task: Any) -> None:
        from casino.jobs import runner, worker  # Django is set up only after this module loads.

        if task.request.called_directly or task.request.is_eager:
            runner.run(name)
        else:
            worker.wake(name)

    app.task(name=name, bind=True)(run)


for job in settings.JOBS:
    register(job)
