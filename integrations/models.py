from django.db import models
from django.utils import timezone

from casino import encryption
from casino.ids import uuid7
from casino.operators.isolation import Owned
from casino.operators.models import owner
from casino.outbound.addresses import origin_of
from casino.outbox import OperatorEvent


class Webhook(Owned):
    """An endpoint to which an operator's events are sent."""

    path_to_operator = "operator"

    id = models.UUIDField(primary_key=True, default=uuid7, editable=False)
    operator = owner()
    url = models.CharField(max_length=2000, help_text="Less its `path`.")
    path = models.TextField(blank=True, help_text="With the query. Encrypted: it may hold a token.")
    types = models.JSONField(null=True, help_text="Empty for every type.")
    secret = models.TextField(help_text="Encrypted.")
    created_at = models.DateTimeField(default=timezone.now)
    position = models.BigIntegerField(
        help_text="In its operator's feed. Each event up to here is done with, or has a retry."
    )
    busy_until = models.DateTimeField(null=True, help_text="Until then a node is sending to it.")
    rests_until = models.DateTimeField(null=True, help_text="It was down, or asked for a wait.")
    retired_at = models.DateTimeField(
        "retired", null=True, help_text="It answered 410. Its events wait for a replay."
    )
    answering = models.BooleanField(default=False, help_text="It kept up when last tried.")
    failed_at = models.DateTimeField("last failed", null=True)
    failure = models.CharField("last failure", max_length=200, blank=True)
    given_up = models.BigIntegerField(default=0, help_text="Events that failed for three days.")

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return origin_of(self.url)

    def whole_url(self) -> str:
        return self.url + (encryption.decrypt(self.path) if self.path else "")


class Retry(Owned):
    """An event that a webhook has yet to take. It waits here, so that later ones can go ahead."""

    path_to_operator = "webhook__operator"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="retries", db_index=False)
    event = models.ForeignKey(
        OperatorEvent, models.PROTECT, related_name="+", db_constraint=False, db_index=False
    )
    first_failed_at = models.DateTimeField(null=True, help_text="Empty until it has been tried.")
    due_at = models.DateTimeField(null=True, help_text="Likewise: it is then due at once.")

    class Meta:
        verbose_name, verbose_name_plural = "webhook retry", "webhook retries"
        default_permissions = ("view",)
        indexes = (models.Index(name="retry_by_due_time", fields=["webhook", "due_at"]),)
        constraints = (
            models.UniqueConstraint(name="one_retry_per_event", fields=["webhook", "event"]),
        )

    def __str__(self) -> str:
        return f"Retry of event {self.event_id}"
