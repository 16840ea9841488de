"""`celery -A casino worker` and `celery -A casino beat`. The jobs are those in `settings.JOBS`."""

import os

from celery import Celery
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")

if not settings.REDIS_URL:
    raise ImproperlyConfigured("Celery needs REDIS_URL. Without it, `serve` runs the jobs itself.")

app = Celery("casino", broker=settings.REDIS_URL)
app.conf.update(
    # A run that is lost or late needs no second try: the next one does its work.
    beat_schedule={
        name: {"task": name, "schedule": seconds, "options": {"expires": seconds}}
        for name, seconds in settings.JOBS.items()
    },
    beat_scheduler="celery.beat:Scheduler",  # Keeps no file, so none can be left corrupt.
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_ignore_result=True,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
)


def register(name: str) -> None:
    def run() -> None:
        from casino.jobs import running  # Django is set up only after this module has loaded.

        try:
            running.run(name)
        finally:
            connection.close()  # The database may be gone and back by the next run.

    app.task(name=name)(run)


for job in settings.JOBS:
    register(job)
