from django.db import models

from casino.encoding import UnescapedJSON
from casino.guards import Guard, changed, never_deleted, same
from casino.operators.isolation import Owned
from casino.operators.models import owner
from casino.players.models.players import Player

# The subject of these events is the address that a request came from. Never take one off the list:
# the seals of its events depend on it.
FROM_AN_ADDRESS = ("sign_in_failed", "staff_sign_in_failed", "staff_signed_in")
TEXT_ERASED = "text_erased"

# An event can change in only two ways: it is sealed once, and a logged erasure removes its text.
IMMUTABLE_COLUMNS = (
    *("id", "created_at", "action", "actor"),
    *("operator_id", "player_id", "before", "after"),
)
SEAL_CHANGES = f"(OLD.position IS NOT NULL AND ({changed('position', 'text_hash', 'hash')}))"
TEXT_CHANGES = f"({changed('reason', 'subject')} OR OLD.position IS NOT NULL AND {changed('salt')})"
IS_ERASURE = f"""(NEW.reason = '' AND NEW.salt IS NULL
    AND NEW.subject = (CASE WHEN OLD.action IN {FROM_AN_ADDRESS} THEN '' ELSE OLD.subject END)
    AND EXISTS (SELECT 1 FROM players_event
        WHERE subject = 'event ' || OLD.id AND action = '{TEXT_ERASED}'))"""


class Event(Owned):
    """Who did what, when and why. `event_seals` explains the last four fields."""

    path_to_operator = "operator"

    created_at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=40)
    actor = models.CharField(max_length=200)
    # The player's operator. An event that concerns the whole installation is the house's.
    operator = owner()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="events")
    subject = models.CharField(max_length=200, blank=True, db_index=True)
    reason = models.TextField(blank=True)
    before = models.JSONField(null=True, encoder=UnescapedJSON)
    after = models.JSONField(null=True, encoder=UnescapedJSON)

    position = models.BigIntegerField(null=True, help_text="Empty until the event is sealed.")
    salt = models.CharField(max_length=32, null=True)
    text_hash = models.CharField(max_length=64, null=True)
    hash = models.CharField(max_length=64, null=True)

    class Meta:
        app_label = "players"
        indexes = (
            models.Index(name="event_by_position", fields=["position", "id"]),
            models.Index(name="event_by_action", fields=["action", "id"]),
            models.Index(name="event_by_actor", fields=["actor", "id"]),
            models.Index(name="event_by_operator", fields=["operator", "id"]),
        )
        constraints = (
            Guard(
                name="event_never_changes",
                on="UPDATE",
                when=f"{changed(*IMMUTABLE_COLUMNS)} OR {SEAL_CHANGES} "
                f"OR ({TEXT_CHANGES} AND NOT {IS_ERASURE})",
            ),
            *never_deleted("players_event", unique=[]),
        )

    def __str__(self) -> str:
        return f"{self.action} by {self.actor}"

    @property
    def label(self) -> str:
        """How a finding, or the record of an erasure, names this event."""
        return f"event {self.pk}"

    @property
    def address(self) -> str:
        return self.subject if self.action in FROM_AN_ADDRESS else ""


class EventCheckpoint(models.Model):
    """A signed statement of the event log's hash at a position."""

    number = models.BigIntegerField(primary_key=True)
    position = models.BigIntegerField()
    events_hash = models.CharField(max_length=64, help_text="Of every event up to the position.")
    ledger_checkpoint = models.BigIntegerField(help_text="The number of the newest at the time.")
    created_at = models.DateTimeField()
    signature = models.JSONField()

    class Meta:
        app_label = "players"
        constraints = (
            Guard(name="event_checkpoint_never_changes", on="UPDATE"),
            *never_deleted("players_eventcheckpoint", unique=[same("number")]),
        )

    def __str__(self) -> str:
        return f"Event checkpoint {self.number}"
