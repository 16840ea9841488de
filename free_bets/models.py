import hashlib
from datetime import UTC, datetime
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from casino.guards import Guard, changed, never_deleted, same
from casino.ids import uuid7
from casino.operators.isolation import Owned
from casino.operators.models import owner
from casino.players.models import Player
from casino.staff.models import Staff
from casino.staff.second_person import ApprovalRequest
from games.models.rounds import SHARED
from seamless.models import MAX_ID_LENGTH
from wallets.models.books import Currency, whole

MAX_COUNT = 10_000  # As in the wallet's protocol.
TERMS = ("currency_id", "amount", "count", "tables", "expires_at")
IMMUTABLE_COLUMNS = ("id", "operator_id", "reference", "created_at", *TERMS)
UNCANCELLED = f"(OLD.cancelled_at IS NOT NULL AND {changed('cancelled_at')})"


class Terms(Owned):
    """What a player is offered: `count` bets of `amount`, shared between some tables."""

    path_to_operator = "operator"

    operator = owner()
    reference = models.CharField(max_length=MAX_ID_LENGTH)
    currency = models.ForeignKey(Currency, models.PROTECT, **SHARED)
    amount = models.BigIntegerField()
    count = models.IntegerField()
    tables = models.JSONField(help_text="Their slugs, in order.")
    expires_at = models.DateTimeField()
    created_at = models.DateTimeField(default=timezone.now)
    cancelled_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        amount = self.currency.format_with_code(self.amount)
        return f"{self.count:,} free bet{'s' * (self.count > 1)} of {amount}"

    @property
    def terms(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in TERMS}

    def as_logged(self) -> dict[str, Any]:
        """The audit compares this with the event log, so never change how it is written."""
        return {
            "reference": self.reference,
            "currency": self.currency_id,
            "amount": self.currency.format(self.amount),
            "count": self.count,
            "tables": self.tables,
            "expires_at": self.expires_at.astimezone(UTC).isoformat(),
        }


class Promotion(Terms, ApprovalRequest):
    """Staff's request to give a grant to each of some players. The event log has its reason."""

    id = models.UUIDField(primary_key=True, help_text="Comes with the form, so it asks once.")
    players = models.JSONField(help_text="Their ids.")
    size = models.IntegerField("players")
    position = models.IntegerField(default=0, help_text="How many have had their turn.")
    max_cost = models.BigIntegerField("most that it could cost")
    asked_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")

    class Meta:
        default_permissions = ("add", "change", "view")
        constraints = (
            Guard(
                name="promotion_is_decided_once",
                on="UPDATE",
                when=f"""{changed(*IMMUTABLE_COLUMNS, "players", "size", "max_cost", "asked_by_id")}
                    OR (OLD.status <> 'waiting' AND ({changed("status", "decided_by_id")}))
                    OR {UNCANCELLED}""",
            ),
            # A member's daily total is counted from these rows.
            *never_deleted("free_bets_promotion", unique=[same("id")]),
        )

    def __str__(self) -> str:
        return f"{super().__str__()} for {self.size:,} player{'s' * (self.size > 1)}"

    @property
    def actor(self) -> str:
        return self.asked_by.actor

    @property
    def permissions(self) -> set[str]:
        return {"free_bets.add_promotion"}

    def as_logged(self) -> dict[str, Any]:
        cost = self.currency.format(self.max_cost)
        digest = hashlib.sha256(" ".join(self.players).encode()).hexdigest()
        return super().as_logged() | {"players": self.size, "list_hash": digest, "max_cost": cost}


class Grant(Terms):
    """One player's free bets. Its counts and sums leave out void rounds."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        USED = "used"
        EXPIRED = "expired"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid7)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    promotion = models.ForeignKey(Promotion, models.PROTECT, null=True, **SHARED)
    bet_level = models.IntegerField(null=True, help_text="If a seamless operator named one.")

    played = models.IntegerField(default=0)
    won = models.BigIntegerField(default=0)
    held = models.BigIntegerField(default=0, help_text="Won, and not yet sent to the operator.")
    forfeited = models.BooleanField(default=False, help_text="If so, its total is never sent.")
    ended_at = models.DateTimeField(null=True, help_text="Once it is over, with no round open.")

    class Meta:
        verbose_name, verbose_name_plural = "grant of free bets", "grants of free bets"
        default_permissions = ("change", "view")
        indexes = (
            models.Index(name="grant_by_operator", fields=["operator", "id"]),
            models.Index(name="grant_by_player", fields=["player", "id"]),
            models.Index(name="grant_by_time", fields=["created_at"]),
            models.Index(name="grant_by_expiry", fields=["expires_at"], condition=Q(ended_at=None)),
            models.Index(name="grant_by_promotion", fields=["promotion", "cancelled_at"]),
        )
        constraints = (
            models.UniqueConstraint(name="granted_once", fields=["reference", "operator"]),
            models.CheckConstraint(
                name="grant_is_never_overplayed",
                condition=Q(played__gte=0, played__lte=F("count")),
            ),
            models.CheckConstraint(
                name="grant_in_whole_units",
                condition=Q(whole("amount", "won", "held"), amount__gt=0, won__gte=0, held__gte=0),
            ),
            Guard(
                name="grant_keeps_its_terms",
                on="UPDATE",
                when=f"""{changed(*IMMUTABLE_COLUMNS, "player_id", "promotion_id", "bet_level")}
                    OR {UNCANCELLED} OR (OLD.forfeited AND NOT NEW.forfeited)""",
            ),
            *never_deleted(
                "free_bets_grant", unique=[same("id"), same("reference", "operator_id")]
            ),
        )

    def status_at(self, now: datetime) -> Status:
        """`with_status` says the same in a query."""
        if self.forfeited:
            return self.Status.CANCELLED
        if self.played == self.count:
            return self.Status.USED
        if self.cancelled_at:
            return self.Status.CANCELLED
        # One that has ended stays so, even if the clock is put back.
        has_expired = self.ended_at or self.expires_at <= now
        return self.Status.EXPIRED if has_expired else self.Status.ACTIVE

    @property
    def status(self) -> Status:
        return self.status_at(timezone.now())

    @property
    def left(self) -> int:
        return self.count - self.played if self.status == self.Status.ACTIVE else 0


def with_status(status: str, now: datetime) -> Q:
    is_used, is_live = Q(played=F("count")), Q(ended_at=None, expires_at__gt=now)
    return {
        "active": Q(is_live, ~is_used, cancelled_at=None),
        "used": Q(is_used, forfeited=False),
        "expired": Q(~is_live, ~is_used, cancelled_at=None),
        "cancelled": Q(~is_used | Q(forfeited=True), cancelled_at__isnull=False),
    }[status]


class EarlyCancellation(Owned):
    """A reference that its operator cancelled before any grant arrived with it."""

    path_to_operator = "operator"

    operator = owner()
    reference = models.CharField(max_length=MAX_ID_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view",)
        constraints = (
            models.UniqueConstraint(name="cancelled_early_once", fields=["reference", "operator"]),
            Guard(name="early_cancellation_never_changes", on="UPDATE"),
            *never_deleted(
                "free_bets_earlycancellation", unique=[same("reference", "operator_id")]
            ),
        )

    def __str__(self) -> str:
        return self.reference
