from datetime import datetime, timedelta

from django.conf import settings
from django.db import models


class Job(models.Model):
    """How a scheduled job has been doing. Its name is its function's dotted path."""

    name = models.CharField(primary_key=True, max_length=100)
    started_at = models.DateTimeField(null=True)
    succeeded_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True, help_text="From the last run, if it failed.")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def scheduled(cls) -> list["Job"]:
        """Every job on the schedule, even if it has never run."""
        known = cls.objects.in_bulk()
        return [known.get(name) or cls(name=name) for name in settings.JOBS]

    @property
    def interval(self) -> timedelta:
        return timedelta(seconds=settings.JOBS.get(self.name, 0))

    def is_late(self, now: datetime) -> bool:
        grace = 2 * self.interval + timedelta(minutes=1)
        return self.succeeded_at is None or now - self.succeeded_at > grace
