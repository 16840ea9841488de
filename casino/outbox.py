"""Writes down what an operator is to be told, in the transaction of its cause.

So an event exists exactly when its cause has committed. This is one INSERT, of a row that no other
player shares. The `integrations` app later gives it a position, and delivers it.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.utils import timezone

from casino.database import bulk, plain_sql
from casino.operators.isolation import Owned
from casino.operators.models import owner
from casino.players.models.players import Player


class OperatorEvent(Owned):
    """Something that an operator is told, by its feed and its webhooks."""

    class Type(models.TextChoices):
        ROUND_ENDED = "round.ended"
        ROUND_VOIDED = "round.voided"
        ROUND_LARGE_WIN = "round.large_win"
        PAYMENT_MADE = "payment.made"
        PAYMENT_REVERSED = "payment.reversed"
        FREE_BETS_GRANTED = "free_bets.granted"
        FREE_BETS_ENDED = "free_bets.ended"
        PLAYER_CHANGED = "player.changed"
        PLAYER_EXCLUDED = "player.excluded"
        PLAYER_LIMIT_CHANGED = "player.limit_changed"
        PLAYER_REMINDED = "player.reminded"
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
        app_label = "players"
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


Type = OperatorEvent.Type

INSERT = bulk.insert(
    OperatorEvent,
    "type player data created_at",
    operator_id="(SELECT operator_id FROM players_player WHERE id = :player_id)",
)


class News(NamedTuple):
    """Put no name, external id or free text in `data`, since an erasure does not look there."""

    type: Type
    player_id: UUID
    data: dict[str, Any]  # As JSON can hold it.


def publish(type: Type, player_id: UUID, **data: Any) -> None:
    publish_all([News(type, player_id, json.loads(json.dumps(data, cls=DjangoJSONEncoder)))])


def publish_all(news: Sequence[News]) -> None:
    """Call it under the players' locks, which keep each one's events in order."""
    now = timezone.now()
    rows = [
        {"type": type.value, "player_id": plain_sql.uuid(player), "data": data, "created_at": now}
        for type, player, data in news
    ]
    plain_sql.write_bulk(INSERT, rows)
