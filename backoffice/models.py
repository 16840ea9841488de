from typing import cast

from django.db import models
from django.db.models import F, Q

from casino.event_log.models import TEXT_ERASED
from casino.guards import Guard, changed, never_deleted, same
from casino.operators.isolation import Owned
from casino.operators.models import OperatorKey, owner
from casino.players.models import Player
from casino.staff.models import Staff
from casino.staff.second_person import ApprovalRequest, Author
from wallets.models import Currency

IMMUTABLE_COLUMNS = (
    *("id", "key", "kind", "player_id", "currency_id", "subject", "created_at"),
    *("asked_by_id", "asked_by_key_id"),
)
OUTCOME_CHANGES = f"""(OLD.status <> 'waiting'
    AND ({changed("status", "refusal", "decided_by_id", "decided_at", "amount")}))"""
# A void's round can be played on while it waits, so its amount is set at the end.
AMOUNT_CHANGES = "(NEW.amount <> OLD.amount AND (OLD.kind <> 'void' OR NEW.status = 'waiting'))"
# The reason is also in an event. It may be cleared once that copy, or the player, is erased.
REASON_CHANGES = f"""(NEW.reason <> OLD.reason AND NOT (NEW.reason = '' AND (EXISTS (
    SELECT 1 FROM players_event event JOIN players_event erasure
    ON erasure.subject = 'event ' || event.id AND erasure.action = '{TEXT_ERASED}'
    WHERE event.subject = OLD.subject) OR EXISTS (
    SELECT 1 FROM players_event WHERE player_id = OLD.player_id AND action = 'player_erased'))))"""


class MoneyRequest(Owned, ApprovalRequest):
    """A request to move a player's money, by staff or an operator's key, and its outcome."""

    class Kind(models.TextChoices):
        DEPOSIT = "deposit"
        WITHDRAWAL = "withdrawal"
        ADJUSTMENT = "adjustment"
        REVERSAL = "reversal"
        VOID = "void"

    key = models.UUIDField(help_text="Comes with the form, so sending it twice asks once.")
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+", db_index=False)
    amount = models.BigIntegerField(help_text="For a void: the stakes or the payouts, if larger.")
    subject = models.CharField(max_length=128, help_text="A payment's reference, or a round's id.")
    reason = models.TextField()
    asked_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+", db_index=False)
    asked_by_key = models.ForeignKey(
        OperatorKey, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ("view",)
        permissions = (
            ("pay", "Can deposit, withdraw and reverse payments"),
            ("adjust", "Can adjust balances"),
            ("void", "Can void rounds"),
            ("view_reports", "Can view reports and the dashboard's figures"),
            ("view_everything", "Can view everything"),
        )
        indexes = (
            models.Index(name="request_by_staff", fields=["asked_by", "created_at"]),
            models.Index(name="request_by_key", fields=["asked_by_key", "created_at"]),
            models.Index(name="request_by_subject", fields=["subject"]),
        )
        constraints = (
            models.UniqueConstraint(name="request_made_once", fields=["asked_by", "key"]),
            models.CheckConstraint(
                name="request_has_one_author",
                condition=Q(asked_by__isnull=False, asked_by_key__isnull=True)
                | Q(asked_by__isnull=True, asked_by_key__isnull=False),
            ),
            models.CheckConstraint(
                name="nobody_approves_their_own",
                condition=Q(decided_by=None) | Q(status="declined") | ~Q(decided_by=F("asked_by")),
            ),
            Guard(
                name="request_is_decided_once",
                on="UPDATE",
                when=" OR ".join(
                    [changed(*IMMUTABLE_COLUMNS), OUTCOME_CHANGES, AMOUNT_CHANGES, REASON_CHANGES]
                ),
            ),
            # The daily total is counted from these rows.
            *never_deleted("backoffice_moneyrequest", unique=[same("asked_by_id", "key")]),
        )

    def __str__(self) -> str:
        amount = self.currency.format_with_code(self.amount)
        return f"{self.get_kind_display()} of {amount} for {self.player}"

    @property
    def author(self) -> Author:
        return self.asked_by_key or cast(Staff, self.asked_by)

    @property
    def actor(self) -> str:
        return self.author.actor

    @property
    def permissions(self) -> set[str]:
        special = {"adjustment": "backoffice.adjust", "void": "backoffice.void"}
        return {special.get(self.kind, "backoffice.pay")}


class Rate(Owned):
    """What an operator's finance says that a currency is worth, from a UTC day until its next rate.

    Only reports use it. The ledger never does.
    """

    path_to_operator = "operator"

    operator = owner()
    day = models.DateField("from")
    base = models.CharField(max_length=32)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+", db_index=False)
    # It is text because SQLite would keep a decimal as a float.
    value = models.CharField("rate", max_length=40, help_text="One unit's worth in the base.")

    class Meta:
        verbose_name = "exchange rate"
        default_permissions = ("view", "change")
        constraints = (
            models.UniqueConstraint(
                name="one_rate_a_day", fields=["operator", "base", "day", "currency"]
            ),
        )

    def __str__(self) -> str:
        return f"1 {self.currency_id} = {self.value} {self.base} from {self.day}"
