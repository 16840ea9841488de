"""Rounds, bets, voids and seeds. No row reveals a card of an open round that is still face down."""

from datetime import timedelta
from typing import Any, cast

from django.db import models
from django.db.models import Q

from casino.guards import Guard, changed, never_deleted, same
from casino.ids import uuid7
from casino.operators.isolation import Owned
from casino.players.models import Player
from games.models.builds import Build
from games.models.tables import RuleSet, Table
from wallets.chain import FREE_BETS
from wallets.models.books import Currency, whole

# Options for a foreign key to a row that all players share, such as a table. With a database
# constraint, every deal would lock that row. The shared rows are never deleted, so the guard
# `round_names_real_rows` only has to check that they exist when a round is inserted.
SHARED: dict[str, Any] = {"related_name": "+", "db_constraint": False, "db_index": False}


class LastedLong(models.Func):
    """Whether a round ended over an hour after its deal. An index holds this SQL: never change it.

    The ORM's own arithmetic would not do, since on SQLite it calls a function that only Django has.
    """

    OTHERS_END_WITHIN = timedelta(hours=1, seconds=1)  # SQLite's julianday rounds a little.

    arity = 2
    arg_joiner = " - "
    template = "(%(expressions)s > interval '1 hour')"
    output_field = models.BooleanField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "(julianday(%(expressions)s) > 1.0 / 24)"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") - julianday(")


LASTED_LONG = Q(LastedLong("ended_at", "created_at"))


class Seed(Owned):
    """A server seed's salt and commitment. The seed also needs a key, kept outside the database."""

    key_id = models.CharField(max_length=16)
    salt = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)

    class Meta:
        abstract = True


class NextSeed(Seed):
    """The seed that the house has committed to for a player's next round."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    dealt = models.BigIntegerField(default=0, help_text="How many rounds came before it.")

    def __str__(self) -> str:
        return self.commitment


class Round(Seed):
    class Status(models.TextChoices):
        OPEN = "open"
        SETTLED = "settled"
        VOID = "void"

    id = models.UUIDField(primary_key=True, default=uuid7)
    player = models.ForeignKey(Player, models.PROTECT, related_name="rounds", db_index=False)
    table = models.ForeignKey(Table, models.PROTECT, **SHARED)
    rule_set = models.ForeignKey(RuleSet, models.PROTECT, **SHARED)
    currency = models.ForeignKey(Currency, models.PROTECT, **SHARED)
    free_bet = models.UUIDField(null=True, help_text="The grant, if the house staked it.")
    build = models.ForeignKey(Build, models.PROTECT, null=True, **SHARED)

    client_seed = models.CharField(max_length=64, blank=True)
    server_seed = models.CharField(max_length=64, null=True)
    state = models.JSONField(help_text="The cards that have been shown.")
    choices = models.JSONField(default=list, help_text="What the player may do next.")
    max_further_stake = models.BigIntegerField(
        default=0, help_text="The most that those choices can stake."
    )
    decisions = models.JSONField(default=list, help_text="Each with its time and who made it.")

    idempotency_key = models.CharField(max_length=128, null=True)
    request_hash = models.CharField(max_length=64, null=True)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = (
            # With the table in it, the last round at a table is found without reading the others.
            models.Index(name="round_by_player", fields=["player", "id", "table"]),
            # The last three columns let the reports count rounds without reading them.
            models.Index(
                name="round_by_time", fields=["created_at", "player", "table", "currency"]
            ),
            models.Index(name="round_by_expiry", fields=["expires_at"], condition=Q(ended_at=None)),
            models.Index(
                name="round_by_free_bet", fields=["free_bet"], condition=Q(free_bet__isnull=False)
            ),
            # With `round_by_time`, this finds the rounds that were open at a past moment.
            models.Index(
                name="round_that_lasted_long",
                fields=["ended_at", "created_at", "id"],
                condition=LASTED_LONG,
            ),
        )
        constraints = (
            models.UniqueConstraint(name="seed_used_once", fields=["commitment"]),
            models.UniqueConstraint(
                name="key_used_once",
                fields=["player", "idempotency_key"],
                condition=Q(idempotency_key__isnull=False),
            ),
            models.UniqueConstraint(
                name="one_open_round_per_table",
                fields=["player", "table"],
                condition=Q(ended_at=None),
            ),
            models.CheckConstraint(
                name="seed_stored_when_round_ends",
                condition=Q(ended_at=None, server_seed=None)
                | Q(ended_at__isnull=False, server_seed__isnull=False),
            ),
            Guard(
                name="round_names_real_rows",
                on="INSERT",
                when="""NOT EXISTS (SELECT 1 FROM games_table WHERE id = NEW.table_id)
                    OR NOT EXISTS (SELECT 1 FROM games_ruleset WHERE id = NEW.rule_set_id)
                    OR NOT EXISTS (SELECT 1 FROM wallets_currency WHERE code = NEW.currency_id)""",
            ),
            Guard(name="ended_round_never_changes", on="UPDATE", when="OLD.ended_at IS NOT NULL"),
            Guard(
                name="round_keeps_its_deal",
                on="UPDATE",
                when=changed(
                    *("id", "player_id", "table_id", "rule_set_id", "currency_id", "created_at"),
                    *("key_id", "salt", "commitment", "client_seed"),
                    *("idempotency_key", "request_hash", "free_bet", "build_id"),
                ),
            ),
            *never_deleted(
                "games_round",
                unique=[
                    same("id"),
                    same("commitment"),
                    same("player_id", "idempotency_key"),
                    same("player_id", "table_id")
                    + " AND ended_at IS NULL AND NEW.ended_at IS NULL",
                ],
            ),
        )

    def __str__(self) -> str:
        return str(self.id)

    @property
    def status(self) -> Status:
        if self.ended_at is None:
            return self.Status.OPEN
        return self.Status.VOID if hasattr(self, "void") else self.Status.SETTLED

    @property
    def house_account(self) -> str:
        return FREE_BETS if self.free_bet else self.table.house_account


WITH_STATUS = {
    Round.Status.OPEN: Q(ended_at=None),
    Round.Status.SETTLED: Q(ended_at__isnull=False, void=None),
    Round.Status.VOID: Q(void__isnull=False),
}


class Void(Owned):
    """Marks a round as void. The round and its bets stay as they were played."""

    path_to_operator = "round__player__operator"

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True)
    # This repeats the round's player, so that the loss limit's query can find a player's voids by
    # index.
    player = models.ForeignKey(Player, models.PROTECT, editable=False, **SHARED)
    reason = models.TextField()
    actor = models.CharField(max_length=200)
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = (models.Index(name="void_by_player", fields=["player", "created_at"]),)
        constraints = (
            # The reason is a copy of its event's, and may go once that has been erased.
            Guard(
                name="void_never_changes",
                on="UPDATE",
                when=f"""{changed("round_id", "player_id", "actor", "created_at")}
                    OR NEW.reason <> '' OR NOT EXISTS (
                        SELECT 1 FROM players_event WHERE action = 'void' AND reason = ''
                        AND replace(subject, '-', '') = replace(CAST(OLD.round_id AS text), '-', '')
                    )""",
            ),
            *never_deleted("games_void", unique=[same("round_id")]),
        )

    def __str__(self) -> str:
        return f"Void of {self.round_id}"


class Bet(Owned):
    class Result(models.TextChoices):
        WIN = "win"
        LOSE = "lose"
        PUSH = "push"

    path_to_operator = "round__player__operator"

    round = models.ForeignKey(Round, models.PROTECT, related_name="bets", db_index=False)
    box = models.SmallIntegerField()
    spot = models.CharField(max_length=16)
    stake = models.BigIntegerField()
    result = models.CharField(max_length=8, choices=Result, null=True)
    payout = models.BigIntegerField(null=True, help_text="All that came back.")
    bonus = models.BigIntegerField(null=True, help_text="The part of the payout that is bonus.")
    settled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_bet_per_spot", fields=["round", "box", "spot"]),
            models.CheckConstraint(
                name="bet_in_whole_units",
                condition=Q(whole("stake", "payout", "bonus"), stake__gt=0, payout__gte=0),
            ),
            models.CheckConstraint(
                name="bet_settled_whole",
                condition=Q(result=None, payout=None, bonus=None, settled_at=None)
                | Q(~Q(result=None), ~Q(payout=None), ~Q(bonus=None), ~Q(settled_at=None)),
            ),
            Guard(
                name="ended_round_takes_no_bet",
                on="INSERT",
                when="""EXISTS (
                    SELECT 1 FROM games_round WHERE id = NEW.round_id AND ended_at IS NOT NULL)""",
            ),
            Guard(
                name="settled_bet_never_changes",
                on="UPDATE",
                when="""OLD.result IS NOT NULL OR EXISTS (
                    SELECT 1 FROM games_round WHERE id = OLD.round_id AND ended_at IS NOT NULL)""",
            ),
            Guard(
                name="bet_keeps_its_stake",
                on="UPDATE",
                when=changed("id", "round_id", "box", "spot", "stake"),
            ),
            *never_deleted("games_bet", unique=[same("round_id", "box", "spot")]),
        )

    def __str__(self) -> str:
        return f"Box {self.box} {self.spot}"

    @property
    def currency(self) -> Currency:
        return cast(Currency, self.round.currency)
