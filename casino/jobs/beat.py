"""Celery beat's scheduler. It keeps no file, and does not follow changes to the system clock."""

import logging
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import beat
from django.conf import settings

from casino.jobs import broker
from casino.refusals import Unavailable

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.25
_ORIGIN = datetime.now(UTC) - timedelta(seconds=time.monotonic())


def monotonic_now() -> datetime:
    """The time as if nobody had set the clock since this process began."""
    return _ORIGIN + timedelta(seconds=time.monotonic())


class Scheduler(beat.Scheduler):  # type: ignore[misc]
    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send what is due, and return the seconds to sleep. What cannot be sent stays due."""
        for entry in list(self.schedule.values()):
            if entry.is_due().is_due:
                try:
                    broker.send(self.app, entry.task, entry.args, entry.kwargs, **entry.options)
                except Unavailable as refusal:
                    logger.error("%s: %s", entry.task, refusal.detail)
                    return min(job.interval for job in settings.JOBS.values())
                self.reserve(entry)
        return TICK_SECONDS
