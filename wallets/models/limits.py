from datetime import datetime

from django.db import models

from casino.operators.isolation import Owned
from casino.players.models import Player
from wallets.models.books import Currency


class Limit(Owned):
    """The most that a player may deposit, wager or lose over a rolling period."""

    class Kind(models.TextChoices):
        DEPOSIT = "deposit"
        WAGER = "wager"
        LOSS = "loss"

    class Period(models.TextChoices):
        DAY = "day"
        WEEK = "week"
        MONTH = "month"

    class Setter(models.TextChoices):
        PLAYER = "player"
        HOUSE = "house"  # Staff or the operator.

    player = models.ForeignKey(Player, models.CASCADE, related_name="limits", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    period = models.CharField(max_length=8, choices=Period)
    set_by = models.CharField(max_length=8, choices=Setter)
    amount = models.BigIntegerField()
    pending_amount = models.BigIntegerField(null=True, help_text="Empty to lift the limit.")
    pending_at = models.DateTimeField(null=True, help_text="When a loosening takes effect.")
    carried = models.BigIntegerField(
        default=0, db_default=0, help_text="What an erased player with this id had used of it."
    )
    carried_until = models.DateTimeField(null=True, help_text="When that stops counting.")

    class Meta:
        verbose_name = "player limit"
        constraints = (
            models.UniqueConstraint(
                name="one_limit_of_each_sort",
                fields=["player", "currency", "kind", "period", "set_by"],
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} limit per {self.period}"

    def is_pending(self, now: datetime) -> bool:
        return self.pending_at is not None and now < self.pending_at

    def carried_at(self, now: datetime) -> int:
        return self.carried if self.carried_until and now < self.carried_until else 0

    def in_force(self, now: datetime) -> int | None:
        return self.pending_amount if self.pending_at and now >= self.pending_at else self.amount
