from datetime import datetime, timedelta
from math import inf

from django.conf import settings
from django.db import connection, models
from django.utils import timezone

# What staff call each job. One that is not here goes by its function's name, in words.
TITLES = {
    "games.tasks.time_out_rounds": "Round time-outs",
    "wallets.tasks.seal_ledger": "Ledger sealing",
    "operators.tasks.deliver_events": "Delivery of webhooks",
    "seamless.tasks.settle_transfers": "Transfers to operators' wallets",
    "backoffice.audit.tasks.audit_new": "Audit of new play",
    "backoffice.audit.tasks.audit_all": "Full audit",
    "odds.tasks.watch_drift": "Payouts against the odds",
    "casino.players.tasks.clear_expired": "Clearing of expired sign-ins",
}


class Job(models.Model):
    """How a scheduled job has been doing. Its name is its function's dotted path."""

    name = models.CharField(primary_key=True, max_length=100)
    started_at = models.DateTimeField(null=True)
    succeeded_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True, help_text="From the last run, if it failed.")

    def __str__(self) -> str:
        return TITLES.get(self.name) or self.name.rpartition(".")[2].replace("_", " ").capitalize()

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
        return timedelta(seconds=settings.JOBS.get(self.name, 0))

    def age(self, now: datetime) -> float:
        """Seconds since it last succeeded, or infinity if it never has.

        A time in the future means that the clock was put back, and no job has started since. That
        counts as age too, or jobs that had stopped would look fresh until the clock caught up.
        """
        return abs((now - self.succeeded_at).total_seconds()) if self.succeeded_at else inf

    def is_late(self, now: datetime) -> bool:
        grace = 2 * self.interval + timedelta(minutes=1)
        return self.age(now) > grace.total_seconds()
