"""Runs the jobs in `settings.JOBS`, for Celery and for the built-in scheduler alike.

A job is a function that does one bounded batch and returns whether more is waiting. It must be
safe to run twice, and at the same time as itself.
"""

import logging
import time

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from casino.jobs.models import Job

logger = logging.getLogger(__name__)

BUDGET_SECONDS = 30  # After this a job leaves the rest to its next run, so that others get a turn.


def run(name: str) -> None:
    Job.objects.get_or_create(name=name)
    job = Job.objects.filter(name=name)
    job.update(started_at=timezone.now())
    do_batch, deadline = import_string(name), time.monotonic() + BUDGET_SECONDS
    try:
        while do_batch() and time.monotonic() < deadline:
            pass
    except Exception as fault:
        job.update(error=f"{type(fault).__name__}: {fault}"[:2000])
        raise
    job.update(succeeded_at=timezone.now(), error="")


def run_due() -> None:
    """Run each job whose time has come, unless another node takes it first."""
    for job in Job.scheduled():
        now = timezone.now()
        if job.started_at is None or now - job.started_at >= job.interval:
            Job.objects.get_or_create(name=job.name)
            if Job.objects.filter(name=job.name, started_at=job.started_at).update(started_at=now):
                try:
                    run(job.name)
                except Exception:
                    logger.exception("The job %s failed.", job.name)


def run_soon(name: str) -> None:
    """Bring a job forward, if the transaction under way commits."""
    if settings.REDIS_URL:
        from casino.celery import app  # Heavy, and most workers never need it.

        transaction.on_commit(lambda: app.send_task(name), robust=True)
    else:
        Job.objects.filter(name=name).update(started_at=None)
