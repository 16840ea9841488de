"""Runs one of the jobs in `settings.JOBS`, for Celery and for the built-in scheduler alike.

A job is a function that does one bounded batch and returns whether more is waiting. It must be
safe to run twice, and at the same time as itself.
"""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from threading import Thread
from typing import Any

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from casino import database
from casino.database import deadlines
from casino.jobs.models import Job

logger = logging.getLogger(__name__)

BUDGET_SECONDS = 30  # After this a job reports its success, and leaves the rest to its next run.


def run(name: str) -> None:
    note_start(name)
    work(name)


def note_start(name: str) -> datetime | None:
    """Record that the job has started. Return the time, or None if the job's row is locked."""
    now = Job.now()
    Job.objects.get_or_create(name=name)
    # A success dated in the future means that the clock was put back, so date it now.
    _note(Job.objects.filter(succeeded_at__gt=now + timedelta(minutes=1)), succeeded_at=now)
    return now if _note(Job.objects.filter(name=name), started_at=now) else None


def work(name: str) -> None:
    job = Job.objects.filter(name=name)
    do_batch = import_string(settings.MOVED_JOBS.get(name, name))
    deadline = time.monotonic() + BUDGET_SECONDS
    try:
        while do_batch() and time.monotonic() < deadline:
            pass
    except Exception as fault:
        with suppress(Error):  # The first fault is the one to report.
            _note(job, error=f"{type(fault).__name__}: {fault}"[:2000])
        raise
    _note(job, succeeded_at=Job.now(), error="")


def _note(jobs: QuerySet[Job], **fields: Any) -> bool:
    """Update these jobs' rows, and skip any that is locked. A status is not worth waiting for."""
    with transaction.atomic():
        free = list(jobs.select_for_update(skip_locked=True).values_list("name", flat=True))
        return bool(Job.objects.filter(name__in=free).update(**fields))


def start_thread(name: str, loop: Callable[[], None]) -> None:
    # While one job computes, the other threads wait this long for the GIL after each statement, and
    # hold their database locks meanwhile. Python's default is ten times as long.
    sys.setswitchinterval(0.0005)
    # A daemon, so that the process stops at once. A job that is cut short rolls back.
    Thread(target=loop, name=name, daemon=True).start()


@contextmanager
def surviving_faults(name: str) -> Iterator[None]:
    """Apply the job deadlines, and log any exception, so that a job's thread keeps running."""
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
