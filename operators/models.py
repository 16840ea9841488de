from datetime import datetime

from django.db import models
from django.db.models import Min, QuerySet
from django.utils import timezone

from casino.ids import uuid7
from casino.outbound.addresses import origin_of
from casino.players.isolation import Owned
from casino.players.models import OperatorEvent
from casino.players.models.operators import owner
from operators import feed

MOST_COUNTED = 100_000  # A dead endpoint's backlog has no end, and counting it must have one.


class Webhook(Owned):
    """An endpoint to which an operator's events are sent."""

    path_to_operator = "operator"

    id = models.UUIDField(primary_key=True, default=uuid7, editable=False)
    operator = owner()
    url = models.CharField(max_length=2000)
    types = models.JSONField(null=True, help_text="Empty for every type.")
    secret = models.TextField(help_text="Encrypted.")
    created_at = models.DateTimeField(default=timezone.now)
    position = models.BigIntegerField(
        help_text="In its operator's feed. Each event up to here has been tried at least once."
    )
    busy_until = models.DateTimeField(
        null=True, help_text="Until then a node is sending to it, or it is being given a rest."
    )
    answering = models.BooleanField(default=False, help_text="It took an event when last tried.")
    failed_at = models.DateTimeField("last failed", null=True)
    failure = models.CharField("last failure", max_length=200, blank=True)
    given_up = models.BigIntegerField(default=0, help_text="Events that failed for three days.")

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return origin_of(self.url)

    def wanted(self, events: QuerySet[OperatorEvent]) -> QuerySet[OperatorEvent]:
        return events.filter(type__in=self.types) if self.types else events

    def backlog(self) -> int:
        """How many events are still to be delivered, up to MOST_COUNTED."""
        waiting = [self.retries.all(), *self._untried()]
        return min(sum(rows[:MOST_COUNTED].count() for rows in waiting), MOST_COUNTED)

    def oldest_waiting(self) -> datetime | None:
        retried = OperatorEvent.objects.filter(id=self.retries.aggregate(id=Min("event"))["id"])
        waiting = [retried, *self._untried()]
        firsts = (events.values_list("created_at", flat=True).first() for events in waiting)
        return min(filter(None, firsts), default=None)

    def _untried(self) -> list[QuerySet[OperatorEvent]]:
        # Two queries, because each has an index of its own.
        return [
            self.wanted(feed.unnumbered().filter(operator=self.operator_id)),
            self.wanted(feed.after(self.operator_id, self.position)),
        ]


class Retry(Owned):
    """An event that a webhook did not take. It waits here, so that later ones can go ahead."""

    path_to_operator = "webhook__operator"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="retries", db_index=False)
    event = models.ForeignKey(
        OperatorEvent, models.PROTECT, related_name="+", db_constraint=False, db_index=False
    )
    first_failed_at = models.DateTimeField()
    due_at = models.DateTimeField()

    class Meta:
        verbose_name, verbose_name_plural = "webhook retry", "webhook retries"
        default_permissions = ("view",)
        indexes = (models.Index(name="retry_by_due_time", fields=["webhook", "due_at"]),)
        constraints = (
            models.UniqueConstraint(name="one_retry_per_event", fields=["webhook", "event"]),
        )

    def __str__(self) -> str:
        return f"Retry of event {self.event_id}"
