from django.db import models
from django.db.models import Q

from casino.players.isolation import Owned
from casino.players.models.operators import owner
from casino.players.models.players import Player


class OperatorEvent(Owned):
    """Something that an operator is told, by its feed and its webhooks. See `outbox`."""

    class Type(models.TextChoices):
        ROUND_ENDED = "round.ended"
        ROUND_VOIDED = "round.voided"
        ROUND_LARGE_WIN = "round.large_win"
        PAYMENT_MADE = "payment.made"
        PAYMENT_REVERSED = "payment.reversed"
        PLAYER_CHANGED = "player.changed"
        PLAYER_EXCLUDED = "player.excluded"
        PLAYER_LIMIT_CHANGED = "player.limit_changed"
        PLAYER_ERASED = "player.erased"

    path_to_operator = "operator"

    operator = owner()
    position = models.BigIntegerField(
        null=True, help_text="In its operator's feed, from 1. It is given after the commit."
    )
    type = models.CharField(max_length=32, choices=Type)
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="+", db_constraint=False, db_index=False
    )
    data = models.JSONField()
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ("view",)
        indexes = (
            models.Index(name="event_without_position", fields=["id"], condition=Q(position=None)),
        )
        constraints = (
            models.UniqueConstraint(
                name="one_event_per_position",
                fields=["operator", "position"],
                condition=Q(position__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"{self.type} {self.pk}"
