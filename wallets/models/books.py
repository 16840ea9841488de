import re
from decimal import Decimal
from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Cast
from django.db.models.lookups import GreaterThan

from casino.guards import Guard, changed, never_deleted, same
from casino.operators.isolation import Owned
from casino.operators.models import HOUSE, Operator, owner
from casino.players.models import Player
from casino.refusals import Invalid
from wallets import money


def whole(*columns: str) -> Q:
    """A check that these columns hold integers.

    SQLite accepts a float in an integer column, and turns an integer that overflows into a float.
    """
    return Q(**{column: Cast(column, models.BigIntegerField()) for column in columns})


class Currency(models.Model):
    MAX_DIGITS, MAX_CHIPS = 8, 20

    code = models.CharField(primary_key=True, max_length=32)
    digits = models.PositiveSmallIntegerField(help_text="Digits after the decimal point.")
    play_money = models.BooleanField(default=False)
    allowance = models.BigIntegerField(
        default=0, help_text="Play money only: what a wallet starts with and is refilled to."
    )
    large_win = models.BigIntegerField(
        null=True,
        blank=True,
        help_text="A round that pays this much or more is logged as an event.",
    )
    approval_above = models.BigIntegerField(
        null=True,
        blank=True,
        help_text="What one member of staff may move alone in a day. Empty for the default.",
    )
    chips = models.JSONField(null=True, blank=True, help_text="In minor units, lowest first.")

    class Meta:
        verbose_name_plural = "currencies"
        constraints = (
            models.CheckConstraint(
                name="only_play_money_is_given_away",
                condition=Q(allowance=0) | Q(allowance__gt=0, play_money=True),
            ),
            Guard(
                name="currency_keeps_its_meaning",
                on="UPDATE",
                when=changed("code", "digits", "play_money"),
            ),
            *never_deleted("wallets_currency", unique=[same("code")]),
        )

    def __str__(self) -> str:
        return self.code

    @staticmethod
    def clean_code(text: str, *, attr: str = "code") -> str:
        if not re.fullmatch(r"[A-Z]{2}|[A-Z][A-Z0-9_]{2,31}", code := text.upper()):
            raise Invalid("invalid", "Give a code such as EUR, SC or USDT_TRC20.", attr)
        return code

    @classmethod
    def named(cls, code: str) -> "Currency":
        try:
            return cls.objects.get(code=code.upper())
        except cls.DoesNotExist:
            codes = ", ".join(cls.objects.order_by("code").values_list("code", flat=True))
            raise Invalid("does_not_exist", f"Send one of: {codes}.", "currency") from None

    @classmethod
    def offered_by(
        cls, operator: Operator, player: Player | None = None
    ) -> "models.QuerySet[Currency]":
        if operator.currencies is None:
            return cls.objects.all()
        return cls.objects.filter(code__in=[*operator.currencies, player and player.demo_currency])

    @property
    def threshold(self) -> int | None:
        """The minor units that one member of staff may move alone in 24 hours. None is no limit."""
        if settings.APPROVAL_ABOVE is None or self.play_money:
            return None
        if self.approval_above is None:
            # The setting is in USD, and says nothing of what another currency is worth.
            return int(settings.APPROVAL_ABOVE * 10**self.digits) if self.code == "USD" else 0
        return self.approval_above

    def require_offered_by(self, operator: Operator) -> None:
        if not operator.offers_currency(self.code):
            raise Invalid("currency_not_offered", f"{operator.name} offers no {self}.", "currency")

    def require_offered_to(self, player: Player, operator: Operator) -> None:
        if self.code != player.demo_currency:
            self.require_offered_by(operator)

    def units(self, amount: Decimal, *, attr: str = "amount") -> int:
        try:
            return money.minor_units(amount, self.digits)
        except money.AmountError as fault:
            raise Invalid(fault.code, str(fault), attr) from None

    def format(self, units: int) -> str:
        return money.format_amount(units, self.digits)

    @property
    def chip_amounts(self) -> list[str]:
        return [self.format(it) for it in self.chips or ()]

    def format_with_code(self, units: int) -> str:
        return f"{self.format(units)} {self.code}"


class RunningTotals(Owned):
    """A wallet's balance, lifetime totals and last hash.

    Each entry stores these too, so the total over a period is the difference between two rows.
    """

    number = models.BigIntegerField(default=0, help_text="Counts the wallet's entries from 1.")
    balance = models.BigIntegerField(default=0)
    staked = models.BigIntegerField(default=0, help_text="Ever, voided stakes included.")
    paid = models.BigIntegerField(default=0, help_text="Ever, less payouts that a void took back.")
    deposited = models.BigIntegerField(default=0, help_text="Ever, reversed deposits included.")
    hash = models.CharField(max_length=64, default="", blank=True)

    class Meta:
        abstract = True


TOTALS = ("number", "balance", "staked", "paid", "deposited", "hash")


class Wallet(RunningTotals):
    player = models.ForeignKey(Player, models.PROTECT, related_name="wallets", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, related_name="+")
    in_play = models.BigIntegerField(default=0, help_text="Stakes that are not yet settled.")
    clearing = models.BooleanField(
        default=False,
        db_default=False,
        help_text="The operator holds this money. It only passes through, and the balance stays 0.",
    )

    at_operator: int | None = None  # The balance at the operator's own wallet. It is never saved.

    class Meta:
        constraints = (
            models.UniqueConstraint(name="one_wallet_per_currency", fields=["player", "currency"]),
            models.CheckConstraint(
                name="wallet_never_negative", condition=Q(balance__gte=0, in_play__gte=0)
            ),
            models.CheckConstraint(name="wallet_in_whole_units", condition=whole("in_play")),
            Guard(
                name="wallet_starts_empty",
                on="INSERT",
                when="NEW.number <> 0 OR NEW.balance <> 0 OR NEW.in_play <> 0",
            ),
            Guard(
                name="wallet_keeps_its_owner",
                on="UPDATE",
                when=changed("id", "player_id", "currency_id", "clearing"),
            ),
            Guard(
                name="wallet_matches_its_last_entry",
                on="UPDATE",
                when=f"""NEW.number < OLD.number OR NOT EXISTS (
                    SELECT 1 FROM wallets_entry WHERE wallet_id = NEW.id AND {same(*TOTALS)})""",
            ),
            *never_deleted("wallets_wallet", unique=[same("player_id", "currency_id")]),
        )

    def __str__(self) -> str:
        return f"{self.player} {self.currency_id}"

    @property
    def available(self) -> int:
        """The balance to show the player, wherever the money is held."""
        return self.balance if self.at_operator is None else self.at_operator


class Kind(models.TextChoices):
    GRANT = "grant"
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    STAKE = "stake"
    PAYOUT = "payout"
    ADJUSTMENT = "adjustment"
    REVERSAL = "reversal"
    TRANSFER = "transfer"  # Between a clearing wallet and its operator's own.
    FREE_BET = "free_bet"  # The house's money for a free round, on its way in or back.


PAYMENTS = ["deposit", "withdrawal", "adjustment"]
PLAY = ["stake", "payout"]
PASSING = ["transfer", "free_bet"]  # These may have a reference, and are no payments.


class Entry(RunningTotals):
    """One movement of money: the wallet gains `amount`, and the house account loses it."""

    path_to_operator = "wallet__player__operator"

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="entries", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField()
    house_account = models.CharField(max_length=80)
    round = models.UUIDField(null=True)
    box = models.SmallIntegerField(null=True)
    spot = models.CharField(max_length=16, null=True)
    terms = models.CharField(
        max_length=64, null=True, help_text="On a stake: the hash of its round's seeds and rules."
    )
    reference = models.CharField(max_length=128, null=True)
    # The player's operator, repeated on a payment so that an index can keep each one's references
    # unique. An entry of play leaves it empty, so do not filter by it.
    reference_owner = models.CharField(max_length=40, null=True, db_default=HOUSE, editable=False)
    reverses = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )
    created_at = models.DateTimeField()

    class Meta:
        verbose_name = "ledger entry"
        verbose_name_plural = "ledger entries"
        indexes = (
            models.Index(name="entry_by_time", fields=["created_at"]),
            # The entries of one move share both values, so PostgreSQL deduplicates their keys.
            models.Index(name="entry_by_wallet_and_time", fields=["wallet", "created_at"]),
            models.Index(
                name="entry_by_reference",
                fields=["reference"],
                condition=Q(reference__isnull=False),
            ),
        )
        constraints = (
            models.UniqueConstraint(name="chain_never_forks", fields=["wallet", "number"]),
            # This index also finds a round's entries. The sign tells a bet's two reversals apart.
            models.UniqueConstraint(
                *("round", "box", "spot", "kind", GreaterThan(F("amount"), 0)),
                name="bet_staked_and_paid_once",
            ),
            models.UniqueConstraint(
                name="payment_made_once",
                fields=["reference", "reference_owner"],
                condition=Q(kind__in=PAYMENTS),
            ),
            models.UniqueConstraint(
                name="entry_reversed_once", fields=["reverses"], condition=Q(reverses__isnull=False)
            ),
            models.CheckConstraint(name="entry_never_overdraws", condition=Q(balance__gte=0)),
            models.CheckConstraint(
                name="entry_in_whole_units",
                condition=whole("amount", "balance", "staked", "paid", "deposited"),
            ),
            models.CheckConstraint(
                name="entry_sign_fits_its_kind",
                condition=Q(amount__gt=0, kind__in=["grant", "deposit", "payout"])
                | Q(amount__lt=0, kind__in=["withdrawal", "stake"])
                | Q(~Q(amount=0), kind__in=["adjustment", "reversal", "transfer", "free_bet"]),
            ),
            models.CheckConstraint(
                name="entry_names_its_cause",
                condition=Q(kind="grant", reverses=None)
                | Q(kind__in=[*PAYMENTS, "transfer"], reference__isnull=False, reverses=None)
                | Q(~Q(round=None), ~Q(box=None), ~Q(spot=None), kind__in=PLAY, reverses=None)
                | Q(~Q(round=None, reference=None), kind="free_bet", box=None, reverses=None)
                | Q(kind="reversal", reverses__isnull=False),
            ),
            Guard(
                name="entry_follows_the_one_before",
                on="INSERT",
                when="""NEW.balance - NEW.amount IS DISTINCT FROM (
                    CASE WHEN NEW.number = 1 THEN 0 ELSE (
                        SELECT balance FROM wallets_entry
                        WHERE wallet_id = NEW.wallet_id AND number = NEW.number - 1
                    ) END)""",
            ),
            Guard(
                name="reversal_mirrors_its_entry",
                on="INSERT",
                when=f"""NEW.reverses_id IS NOT NULL AND NOT EXISTS (
                    SELECT 1 FROM wallets_entry WHERE id = NEW.reverses_id
                    AND amount = -NEW.amount AND {same("wallet_id", "house_account")})""",
            ),
            Guard(
                name="payment_names_its_operator",
                on="INSERT",
                when="""NEW.reference IS NOT NULL AND NOT EXISTS (
                    SELECT 1 FROM wallets_wallet w JOIN players_player p ON p.id = w.player_id
                    WHERE w.id = NEW.wallet_id AND p.operator_id = NEW.reference_owner)""",
            ),
            Guard(name="entry_never_changes", on="UPDATE"),
            *never_deleted(
                "wallets_entry",
                unique=[
                    same("wallet_id", "number"),
                    same("round", "box", "spot", "kind") + " AND (amount > 0) = (NEW.amount > 0)",
                    same("reference", "reference_owner")
                    + " AND NEW.kind NOT IN ('reversal', 'transfer', 'free_bet')",
                    same("reverses_id"),
                ],
            ),
        )

    def __str__(self) -> str:
        return f"Entry {self.pk}"

    @property
    def currency(self) -> Currency:
        return self.wallet.currency

    @cached_property
    def reversed_by(self) -> int | None:
        """The id of the entry that undid this one."""
        return Entry.objects.filter(reverses=self).values_list("id", flat=True).first()


class Cancellation(Owned):
    """A reference that its operator cancelled before any payment arrived with it."""

    path_to_operator = "operator"

    operator = owner()
    reference = models.CharField(max_length=128)
    created_at = models.DateTimeField()

    class Meta:
        default_permissions = ("view",)
        constraints = (
            models.UniqueConstraint(name="cancelled_once", fields=["reference", "operator"]),
            Guard(name="cancellation_never_changes", on="UPDATE"),
            *never_deleted("wallets_cancellation", unique=[same("reference", "operator_id")]),
        )

    def __str__(self) -> str:
        return self.reference
