from datetime import datetime, timedelta
from math import inf

from django.conf import settings
from django.db import connection, models
from django.utils import timezone

from casino.jobs import definitions


class Job(models.Model):
    """The status of one of the jobs in `definitions`."""

    name = models.CharField(primary_key=True, max_length=100)
    started_at = models.DateTimeField(null=True)
    succeeded_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True, help_text="From the last run, if it failed.")

    def __str__(self) -> str:
        return definitions.ALL[self.name].label if self.name in definitions.ALL else self.name

    @classmethod
    def scheduled(cls) -> list["Job"]:
        """Every job on the schedule, even if it has never run."""
        known = cls.objects.in_bulk()
        return [known.get(name) or cls(name=name) for name in settings.JOBS]

    @staticmethod
    def now() -> datetime:
        """The database's clock. Jobs are timed by it, since nodes' own clocks may disagree."""
        if connection.vendor == "sqlite":
            return timezone.now()
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement_timestamp()")
            now: datetime = cursor.fetchone()[0]
        return now

    @property
    def interval(self) -> timedelta:
        scheduled = settings.JOBS.get(self.name)
        return timedelta(seconds=scheduled.interval if scheduled else 0)

    def age(self, now: datetime) -> float:
        """Seconds since it last succeeded, or infinity if it never has.

        A time in the future means that the clock was put back, and no job has started since. That
        counts as age too, or jobs that had stopped would look fresh until the clock caught up.
        """
        return abs((now - self.succeeded_at).total_seconds()) if self.succeeded_at else inf

    def is_late(self, now: datetime) -> bool:
        grace = 2 * self.interval + timedelta(minutes=1)
        return self.age(now) > grace.total_seconds()
