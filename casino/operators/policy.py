"""The rules that a brand's licence puts on play. With the defaults, none of them stops a deal."""

import hashlib
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

MAX_ROUND_SECONDS = 3600
MAX_MINUTES = 24 * 60


def _within(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def _default(value: Any) -> dict[str, Any]:
    return {"default": value, "db_default": value}


class Policy(models.Model):
    """These are columns of an operator's own row, which a deal reads in any case.

    Never change a default: the event log holds only the changes that were made to them.
    """

    min_round_seconds = models.FloatField(
        "minimum seconds between deals",
        **_default(0),
        validators=_within(0, MAX_ROUND_SECONDS),
        help_text="From one deal to the player's next, at any table. It may be 2.5.",
    )
    one_round_at_a_time = models.BooleanField(
        **_default(False), help_text="No deal while the player has a round open at any table."
    )
    max_boxes = models.PositiveSmallIntegerField(
        "most boxes",
        null=True,
        blank=True,
        validators=_within(1, 99),
        help_text="How many boxes one deal may bet on. Empty for all.",
    )
    fast_play = models.BooleanField(
        **_default(True), help_text="The page offers a quicker pace, and a one-press repeat."
    )
    reminder_minutes = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_within(1, MAX_MINUTES),
        help_text="This often, deals stop until the player answers a reminder. Empty for never.",
    )
    idle_minutes = models.PositiveSmallIntegerField(
        **_default(30),
        validators=_within(1, MAX_MINUTES),
        help_text="A play session ends after this long with no deal or decision.",
    )
    session_limits_required = models.BooleanField(
        **_default(False), help_text="The player must limit each session's time and loss first."
    )
    free_bets = models.BooleanField(
        **_default(True), help_text="Free bets can be granted and played."
    )
    closed_tables = models.JSONField(
        default=list,
        db_default=[],
        blank=True,
        help_text="The players neither see these nor are dealt at them.",
    )
    notices = models.JSONField(
        default=dict,
        db_default={},
        blank=True,
        help_text="By language: plain text for the page's footer, and for each table's help.",
    )

    class Meta:
        abstract = True

    def policy_values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELDS}

    @property
    def policy_version(self) -> str:
        return hashlib.sha256(repr(self.policy_values()).encode()).hexdigest()[:12]


FIELDS = tuple(field.name for field in Policy._meta.fields)
