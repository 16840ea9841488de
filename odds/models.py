"""What the drift job keeps between its runs. All of it can be counted again from the rounds."""

from datetime import timedelta

from django.db import models

from casino.operators.isolation import Owned
from casino.operators.models import owner
from games.models import Round, RuleSet
from wallets.models import Currency

QUARTER_HOUR = timedelta(minutes=15)  # Every time zone's day begins on one.


class Counts(Owned):
    """An operator's rounds played to their end, by rule set and currency, in minor units."""

    path_to_operator = "operator"

    operator = owner()
    test = models.BooleanField("test players", default=False, db_default=False)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, related_name="+", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+", db_index=False)
    rounds = models.BigIntegerField(default=0)
    staked = models.JSONField(default=int, help_text="A whole number, which may outgrow 64 bits.")
    paid = models.JSONField(default=int, help_text="A whole number, which may outgrow 64 bits.")
    expected_paid = models.FloatField(default=0)
    variance = models.FloatField(default=0)
    swing = models.FloatField(default=0, help_text="The most that one round could have strayed.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.rule_set} in {self.currency_id}"


class Tally(Counts):
    """Over all time. The alarm judges all operators' tallies together, so they share `alarmed`."""

    alarmed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "drift tally"
        verbose_name_plural = "drift tallies"
        ordering = ("rule_set_id", "currency_id")
        constraints = (
            models.UniqueConstraint(
                name="one_tally_per_currency", fields=["rule_set", "currency", "operator", "test"]
            ),
        )


class PeriodTally(Counts):
    """Of the rounds dealt in one UTC day, or in one quarter hour. Each round is in one of each."""

    start = models.DateTimeField()
    length = models.DurationField()

    class Meta:
        verbose_name_plural = "period tallies"
        constraints = (
            models.UniqueConstraint(
                name="one_tally_per_period",
                fields=["length", "start", "rule_set", "currency", "operator", "test"],
            ),
        )


class Bookmark(models.Model):
    """The drift job's cursor: one row, with the last ledger position that it has counted."""

    position = models.BigIntegerField(default=0)
    batches = models.BigIntegerField(default=0, help_text="How many have been counted.")
    backlog = models.BigIntegerField(
        default=0, db_default=0, help_text="Rounds up to this position are in no period tally yet."
    )

    class Meta:
        verbose_name = "drift bookmark"

    def __str__(self) -> str:
        return f"Counted to position {self.position}"


class Uncounted(Owned):
    """A round that was still open when the bookmark passed it."""

    path_to_operator = "round__player__operator"

    # A foreign key constraint would lock the round, and could make its player wait.
    round = models.OneToOneField(
        Round, models.PROTECT, primary_key=True, related_name="+", db_constraint=False
    )

    class Meta:
        verbose_name = "uncounted round"

    def __str__(self) -> str:
        return str(self.round_id)
