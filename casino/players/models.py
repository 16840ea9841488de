from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from casino.encoding import UnescapedJSON
from casino.guards import Guard, changed, never_deleted, same
from casino.ids import uuid7

FOREVER = datetime(9999, 1, 1, tzinfo=UTC)


class StaffManager(UserManager["Staff"]):
    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra: Any
    ) -> "Staff":
        """Check here, since `createsuperuser` never calls `clean`, and can skip the validators."""
        member = Staff(username=username)
        member.clean()
        if password and member.is_named(password):
            raise ValidationError("The password cannot be the username.")
        return super().create_superuser(username, email, password, **extra)


class Staff(AbstractUser):
    """Someone who signs in to the admin. Players are a separate model, so no player can."""

    objects: ClassVar[StaffManager] = StaffManager()

    class Meta:
        verbose_name = "member of staff"
        verbose_name_plural = "staff"

    def clean(self) -> None:
        """Refuse a new name that could be mistaken for another in the event log."""
        super().clean()
        if self.pk is None:
            for name in Staff.objects.values_list("username", flat=True):
                if self.is_named(name):
                    raise ValidationError({"username": f"There is a member named {name} already."})

    def is_named(self, text: str) -> bool:
        """Whether the text is this member's username, in any letter case."""
        mine, other = map(self.normalize_username, (self.username, text))
        return mine.casefold() == other.casefold()


class Handover(models.Model):
    """One member of staff set up another's account, and so may be able to sign in as them."""

    class Cause(models.TextChoices):
        CREATED = "created", "Account made"
        PASSWORD = "password", "Password set"
        AUTHENTICATOR = "authenticator", "Authenticator removed"
        REACTIVATED = "reactivated", "Account reactivated"
        PROMOTED = "promoted", "Given a say over money"

    member = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    cause = models.CharField(max_length=16, choices=Cause)
    made_by = models.ForeignKey(Staff, models.PROTECT, related_name="+", db_index=False)
    # A hash of the password's hash at the time. It shows whether the password has changed since.
    password_mark = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    confirmed_by = models.ForeignKey(
        Staff, models.PROTECT, null=True, related_name="+", db_index=False
    )
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view",)

    def __str__(self) -> str:
        return f"{self.member}: {self.get_cause_display().lower()} by {self.made_by}"


class Player(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        BLOCKED = "blocked"

    id = models.UUIDField(primary_key=True, default=uuid7, editable=False)
    username = models.CharField(max_length=150)
    # The username as `accounts.username_key` normalises it.
    username_key = models.TextField(unique=True, editable=False)
    password = models.CharField(max_length=256, editable=False)
    external_id = models.CharField(max_length=128, null=True, blank=True, unique=True)
    vip = models.BooleanField("VIP", default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.ACTIVE)
    excluded_until = models.DateTimeField(null=True, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = (
            Guard(
                name="exclusion_never_shortened",
                on="UPDATE",
                when="""OLD.excluded_until IS NOT NULL
                    AND (NEW.excluded_until IS NULL OR NEW.excluded_until < OLD.excluded_until)""",
            ),
        )

    def __str__(self) -> str:
        return self.username

    def is_excluded(self, now: datetime) -> bool:
        return self.excluded_until is not None and now < self.excluded_until


class Token(models.Model):
    """A secret that stands for a player. Only its SHA-256 is kept."""

    class Kind(models.TextChoices):
        BEARER = "bearer"
        LAUNCH_CODE = "launch_code"
        RESET_CODE = "reset_code"

    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    kind = models.CharField(max_length=16, choices=Kind)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    is_authenticated = True  # DRF's IsAuthenticated reads this, since a token is `request.user`.

    def __str__(self) -> str:
        return f"Token {self.pk}"


class OperatorKey(models.Model):
    """A secret that stands for the operator's own server. Only its SHA-256 is kept."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)
    # Who made the key, for as long as it waits for a second person. It does not work until then.
    asked_by = models.CharField(max_length=200, null=True, blank=True, editable=False)

    is_authenticated = True

    def __str__(self) -> str:
        return self.name

    @property
    def actor(self) -> str:
        return f"operator:{self.name} (key {self.pk})"


class Attempts(models.Model):
    """How often someone has tried to sign in or register lately."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.IntegerField()
    resets_at = models.BigIntegerField(db_index=True, help_text="In Unix time.")

    class Meta:
        verbose_name_plural = "attempts"

    def __str__(self) -> str:
        return self.key


# The subject of these events is the address that a request came from. Never take one off the list:
# the seals of its events depend on it.
FROM_AN_ADDRESS = ("sign_in_failed", "staff_sign_in_failed", "staff_signed_in")
TEXT_ERASED = "text_erased"

# An event may be sealed once, and may lose its text to an erasure that is in the log. That is all.
FACTS_CHANGE = changed("id", "created_at", "action", "actor", "player_id", "before", "after")
SEAL_CHANGES = f"(OLD.position IS NOT NULL AND ({changed('position', 'text_hash', 'hash')}))"
TEXT_CHANGES = f"({changed('reason', 'subject')} OR OLD.position IS NOT NULL AND {changed('salt')})"
IS_ERASURE = f"""(NEW.reason = '' AND NEW.salt IS NULL
    AND NEW.subject = (CASE WHEN OLD.action IN {FROM_AN_ADDRESS} THEN '' ELSE OLD.subject END)
    AND EXISTS (SELECT 1 FROM players_event
        WHERE subject = 'event ' || OLD.id AND action = '{TEXT_ERASED}'))"""


class Event(models.Model):
    """Who did what, when and why. `event_seals` explains the last four fields."""

    created_at = models.DateTimeField(db_index=True)
    action = models.CharField(max_length=40)
    actor = models.CharField(max_length=200)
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
        indexes = (
            models.Index(name="event_by_position", fields=["position", "id"]),
            models.Index(name="event_by_action", fields=["action", "id"]),
            models.Index(name="event_by_actor", fields=["actor", "id"]),
        )
        constraints = (
            Guard(
                name="event_never_changes",
                on="UPDATE",
                when=f"{FACTS_CHANGE} OR {SEAL_CHANGES} OR ({TEXT_CHANGES} AND NOT {IS_ERASURE})",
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
        constraints = (
            Guard(name="event_checkpoint_never_changes", on="UPDATE"),
            *never_deleted("players_eventcheckpoint", unique=[same("number")]),
        )

    def __str__(self) -> str:
        return f"Event checkpoint {self.number}"
