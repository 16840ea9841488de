from django.db import models
from django.utils import timezone

from casino.encoding import UnescapedJSON
from casino.guards import Guard, changed
from casino.staff.second_person import ApprovalRequest

IMMUTABLE_COLUMNS = ("id", "edits", "risks", "asked_by", "created_at")


class ChangeRequest(ApprovalRequest):
    """A change to tables, limits or currencies that needs a second person, and its outcome."""

    edits = models.JSONField(encoder=UnescapedJSON, help_text="Each from `Edit.serialize`.")
    risks = models.JSONField(encoder=UnescapedJSON, help_text="The risks that it would add.")
    reason = models.TextField()
    asked_by = models.CharField(max_length=200)  # As the event log names an actor.
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        constraints = (
            Guard(
                name="change_is_decided_once",
                on="UPDATE",
                # The reason is also in an event. It may be cleared once that copy is erased.
                when=f"""{changed(*IMMUTABLE_COLUMNS)}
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
    def actor(self) -> str:
        return self.asked_by

    @property
    def permissions(self) -> set[str]:
        return {edit["permission"] for edit in self.edits}


class SentForm(models.Model):
    """A form of the admin that has been acted on, so that sending it again does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
