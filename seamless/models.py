from datetime import datetime, timedelta
from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils import timezone

from casino import encryption
from casino.guards import Guard, changed, never_deleted, same
from casino.operators.isolation import Owned
from casino.operators.models import Operator
from casino.outbound.addresses import origin_of
from casino.outbound.backoff import Backoff
from casino.players.models import Player
from games.models.rounds import SHARED, LastedLong
from seamless.reconciling.models import Reconciliation  # noqa: F401  Django finds models here.
from wallets.models.books import Currency, whole

# A transfer that is given up becomes stuck: it is still owed.
BACKOFF = Backoff(
    share=0.5,
    min_wait=timedelta(seconds=1),
    max_wait=timedelta(minutes=5),
    give_up_after=timedelta(days=3),
)
MAX_ID_LENGTH = 255  # Of the ids that an operator chooses, as in the protocol.


class OperatorWallet(Owned):
    """Where a seamless operator's wallet is, and the secret that both sides sign with."""

    path_to_operator = "operator"

    operator = models.OneToOneField(Operator, models.PROTECT, primary_key=True, related_name="+")
    url = models.CharField(max_length=2000)
    secret = models.TextField(help_text="Encrypted.")
    old_secret = models.TextField(blank=True, help_text="Encrypted.")
    old_secret_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "operator's wallet"
        verbose_name_plural = "operators' wallets"
        default_permissions = ("view",)

    def __str__(self) -> str:
        return origin_of(self.url)

    def overlaps(self) -> bool:
        return self.old_secret_until is not None and timezone.now() < self.old_secret_until

    def secrets(self) -> list[str]:
        """The secrets that are valid now, newest first."""
        stored = [self.secret, self.old_secret] if self.overlaps() else [self.secret]
        return [encryption.decrypt(it) for it in stored]


class Launch(Owned):
    """A demo that has yet to be opened, or the answer to a launch that named its session.

    That answer is kept for good, so that a replayed request opens no second session.
    """

    path_to_operator = "operator"

    digest = models.CharField(
        primary_key=True, max_length=64, help_text="Of the request's body, or of a demo's code."
    )
    operator = models.ForeignKey(Operator, models.PROTECT, **SHARED)
    path = models.TextField(help_text="Encrypted, since it signs a player in.")
    demo = models.JSONField(null=True, help_text="Where a demo opens, and its way back.")
    expires_at = models.DateTimeField(null=True, help_text="Never, if it named its session.")

    class Meta:
        verbose_name_plural = "launches"
        default_permissions = ("view",)
        indexes = (
            models.Index(
                name="launch_by_expiry",
                fields=["expires_at"],
                condition=Q(expires_at__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return f"Launch {self.digest[:12]}"


class Kind(models.TextChoices):
    BET = "bet"
    WIN = "win"
    ROLLBACK = "rollback"
    FINISH = "finish"  # Closes a round that ended with no win. It moves no money.
    FREE_BETS = "free_bets"  # All that a grant of free bets has won, which may be nothing.
    CORRECTION = "correction"  # To that total, after a void. The protocol has no call for it.


OF_GRANTS = [Kind.FREE_BETS, Kind.CORRECTION]  # Their `round` is the grant's id.


class State(models.TextChoices):
    PENDING = "pending"  # A bet whose debit is under way. No card has been drawn for it.
    OWED = "owed"  # Any other kind, until the wallet confirms it.
    STUCK = "stuck"  # Still owed, but no longer sent. It waits for staff.
    DONE = "done"
    REFUSED = "refused"  # A bet that the wallet certainly did not take.
    ROLLED_BACK = "rolled_back", "Rolled back"  # Unconfirmed or never dealt. It has a rollback.
    SETTLED_BY_HAND = "settled_by_hand", "Settled by hand"


OWING = [State.OWED, State.STUCK]
UNSETTLED = [State.PENDING, *OWING]
TOOK_LONG = Q(LastedLong("settled_at", "created_at"))  # Finds what was owed at a past time.
IMMUTABLE_COLUMNS = (
    *("id", "id_provider", "original_id_provider", "operator_id", "player_id", "currency_id"),
    *("game", "round", "session", "kind", "amount", "finished", "created_at"),
)


class Transfer(Owned):
    """One transaction at an operator's wallet. It is committed before it is first sent.

    If it is booked, the player's clearing wallet has one entry for it. That has the opposite
    amount, and `id_provider` as its reference.
    """

    path_to_operator = "operator"

    id_provider = models.UUIDField("our id", default=uuid4, unique=True)
    original_id_provider = models.UUIDField("rolls back", null=True)
    id_operator = models.CharField("operator's id", max_length=MAX_ID_LENGTH, blank=True)
    operator = models.ForeignKey(Operator, models.PROTECT, **SHARED)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    currency = models.ForeignKey(Currency, models.PROTECT, **SHARED)
    game = models.CharField("table", max_length=64, help_text="The table's slug.")
    round = models.UUIDField(help_text="If its first bet did not stand, it was never dealt.")
    round_operator = models.CharField("operator's round", max_length=MAX_ID_LENGTH, blank=True)
    session = models.CharField(max_length=MAX_ID_LENGTH)

    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField(help_text="What the player gains at the operator.")
    finished = models.BooleanField(default=False, help_text="It closes its round.")

    state = models.CharField(max_length=16, choices=State)
    booked = models.BooleanField(default=False, help_text="The ledger has an entry for it.")
    balance = models.BigIntegerField(null=True, help_text="Just after it, if that is known.")
    tries = models.IntegerField(default=0, help_text="How many calls were written down.")
    calls = models.JSONField(
        default=list, help_text="The first and the latest, with their answers."
    )

    created_at = models.DateTimeField()
    due_at = models.DateTimeField(help_text="From then, if it is unsettled, the job takes it up.")
    settled_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ("view", "change")
        indexes = (
            models.Index(name="transfer_by_operator", fields=["operator", "id"]),
            models.Index(name="transfer_by_player", fields=["player", "id"]),
            models.Index(name="transfer_by_round", fields=["round"]),
            models.Index(name="transfer_by_time", fields=["created_at"]),
            models.Index(
                name="transfer_unsettled", fields=["player"], condition=Q(settled_at=None)
            ),
            models.Index(
                name="transfer_that_took_long",
                fields=["settled_at", "created_at"],
                condition=TOOK_LONG,
            ),
        )
        constraints = (
            models.CheckConstraint(name="transfer_in_whole_units", condition=whole("amount")),
            models.CheckConstraint(
                name="transfer_sign_fits_its_kind",
                condition=Q(kind="bet", amount__lt=0, original_id_provider=None)
                | Q(kind="win", amount__gt=0, original_id_provider=None)
                | Q(~Q(amount=0), kind="rollback", original_id_provider__isnull=False)
                | Q(kind="finish", amount=0, original_id_provider=None)
                | Q(kind="free_bets", amount__gte=0, original_id_provider=None)
                | Q(~Q(amount=0), kind="correction", original_id_provider=None),
            ),
            models.CheckConstraint(
                name="transfer_is_dated_once_settled",
                condition=Q(state__in=UNSETTLED, settled_at=None)
                | Q(~Q(state__in=UNSETTLED), settled_at__isnull=False),
            ),
            Guard(name="transfer_keeps_its_terms", on="UPDATE", when=changed(*IMMUTABLE_COLUMNS)),
            Guard(
                name="transfer_is_settled_once",
                on="UPDATE",
                when=f"""OLD.settled_at IS NOT NULL
                    AND ({changed("state", "booked", "settled_at")})""",
            ),
            *never_deleted("seamless_transfer", unique=[same("id_provider")]),
        )

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.id_provider}"

    def is_due(self, now: datetime) -> bool:
        # A time too far ahead was set before the clock was put back.
        return not now < self.due_at <= now + 2 * BACKOFF.max_wait


def due(now: datetime) -> Q:
    """`Transfer.is_due`, for a query."""
    return Q(due_at__lte=now) | Q(due_at__gt=now + 2 * BACKOFF.max_wait)
