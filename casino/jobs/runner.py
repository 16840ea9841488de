"""Runs one job, and records in its row when it started and how it ended."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from casino import database
from casino.database import deadlines
from casino.jobs import threads
from casino.jobs.models import Job

logger = logging.getLogger(__name__)

BUDGET_SECONDS = 30  # After this a job reports its success, and leaves the rest to its next run.


def run(name: str) -> bool:
    """Return whether more work is waiting."""
    record_start(name)
    return run_batches(name)


def record_start(name: str) -> datetime | None:
    """Return the time that was recorded, or None if the job's row is locked."""
    now = Job.now()
    Job.objects.get_or_create(name=name)
    # A success dated in the future means that the clock was put back, so date it now.
    _update(Job.objects.filter(succeeded_at__gt=now + timedelta(minutes=1)), succeeded_at=now)
    return now if _update(Job.objects.filter(name=name), started_at=now) else None


def run_batches(name: str) -> bool:
    job = Job.objects.filter(name=name)
    do_batch = import_string(settings.JOBS[name].function)
    deadline = time.monotonic() + BUDGET_SECONDS
    try:
        while (has_more := do_batch()) and time.monotonic() < deadline:
            threads.stop_if_asked()
    except Exception as fault:
        with suppress(Error):  # The first fault is the one to report.
            _update(job, error=f"{type(fault).__name__}: {fault}"[:2000])
        raise
    _update(job, succeeded_at=Job.now(), error="")
    return bool(has_more)


def _update(jobs: QuerySet[Job], **fields: Any) -> bool:
    """Skip any row that is locked. A status is not worth waiting for."""
    with transaction.atomic():
        free = list(jobs.select_for_update(skip_locked=True).values_list("name", flat=True))
        return bool(Job.objects.filter(name__in=free).update(**fields))


@contextmanager
def supervised(name: str) -> Iterator[None]:
    """For a run without Celery: apply the job deadlines, and log any exception and go on."""
    try:
        with deadlines.within(deadlines.JOB):
            yield
    except Exception as fault:
        if database.is_away(fault):
            logger.error("The job %s could not use the database: %s", name, fault)
        else:
            logger.exception("The job %s failed.", name)
        # The connection may be dead, or lead to a server that has become read-only.
        with suppress(Error):
            connection.close()
