from django.db import models
from django.utils import timezone

from casino.encoding import UnescapedJSON
from casino.guards import Guard, changed
from casino.staff.models import Staff


class ChangeRequest(models.Model):
    """A change to tables, limits or currencies that needs a second person, and its outcome."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        REFUSED = "refused"  # It was approved, but was no longer the change that was asked for.
        DECLINED = "declined"

    edits = models.JSONField(encoder=UnescapedJSON, help_text="Each as `Edit.frozen` gives it.")
    risks = models.JSONField(encoder=UnescapedJSON, help_text="The exposure that it would add.")
    reason = models.TextField()
    asked_by = models.CharField(max_length=200)  # As the event log names an actor.
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING, db_index=True)
    refusal = models.TextField(blank=True)
    decided_by = models.ForeignKey(
        Staff, models.PROTECT, null=True, related_name="+", db_index=False
    )
    decided_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)
        constraints = (
            Guard(
                name="change_is_decided_once",
                on="UPDATE",
                # The reason is a copy of its event's, and may go once that has been erased.
                when=f"""{changed("id", "edits", "risks", "asked_by", "created_at")}
                    OR (OLD.status <> 'waiting'
                        AND ({changed("status", "refusal", "decided_by_id", "decided_at")}))
                    OR (NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND EXISTS (
                        SELECT 1 FROM players_event
                        WHERE action = 'change_requested' AND reason = '')))""",
            ),
        )

    def __str__(self) -> str:
        return f"Change to {self.subject}"

    @property
    def subject(self) -> str:
        return ", ".join(edit["subject"] for edit in self.edits)

    @property
    def permissions(self) -> set[str]:
        """The permissions that are needed to ask for this change, or to decide on it."""
        return {edit["permission"] for edit in self.edits}


class SentForm(models.Model):
    """A form of the admin that has been acted on, so that sending it again does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
