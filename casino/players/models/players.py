from datetime import UTC, datetime

from django.db import models
from django.utils import timezone

from casino.guards import Guard
from casino.ids import uuid7

FOREVER = datetime(9999, 1, 1, tzinfo=UTC)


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
