"""Deposits, withdrawals, adjustments and reversals. A reference makes each safe to send again.

A reference is unique within an operator. A payment locks its player and then its reference, so it
can race neither another player's payment nor a cancellation.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from casino import database, outbox
from casino.event_log import events
from casino.players import accounts
from casino.refusals import Conflict, Forbidden, Invalid
from wallets import ledger, limits
from wallets.chain import Movement
from wallets.models import Cancellation, Currency, Entry, Kind, Wallet
from wallets.models.books import PASSING


class Payment(NamedTuple):
    kind: Kind
    player_id: UUID
    currency: Currency
    amount: int  # Above zero, except for an adjustment that takes money away.
    reference: str

    @property
    def signed_amount(self) -> int:
        return -self.amount if self.kind == Kind.WITHDRAWAL else self.amount


class Paid(NamedTuple):
    entry: Entry
    replayed: bool


class Cancelled(NamedTuple):
    reversal: Entry | None  # None if the payment had not arrived.
    replayed: bool


def with_reference(reference: str, *, operator: str) -> QuerySet[Entry]:
    return _all_with_reference(reference, operator).exclude(kind__in=PASSING)


def _all_with_reference(reference: str, operator: str) -> QuerySet[Entry]:
    """Include transfers and free bets, whose references no payment may take or cancel."""
    entries = Entry.objects.filter(reference=reference, reference_owner=operator)
    return entries.select_related("wallet__currency")


def pay(payment: Payment, *, by: str, reason: str = "") -> Paid:
    asked = {
        "kind": payment.kind,
        "amount": payment.currency.format_with_code(payment.signed_amount),
    }
    with _logging_refusal(payment.player_id, payment.reference, asked, by=by):
        return _pay(payment, by, reason)


def rehearse(payment: Payment) -> Paid:
    """Make the payment as a dry run, and roll it back."""
    with transaction.atomic():
        paid = pay(payment, by=events.SYSTEM)
        transaction.set_rollback(True)
    return paid


def reverse(reference: str, *, operator: str, by: str, reason: str = "") -> Paid:
    """Undo a deposit or a withdrawal, once. Limits, blocks and self-exclusion do not apply."""
    entries = with_reference(reference, operator=operator)
    original = entries.filter(kind__in=[Kind.DEPOSIT, Kind.WITHDRAWAL]).first()
    if original is None:
        raise Invalid("does_not_exist", "No deposit or withdrawal has this reference.", "reference")
    player_id = original.wallet.player_id
    with (
        _logging_refusal(player_id, reference, {"kind": Kind.REVERSAL}, by=by),
        accounts.locked(player_id) as player,
    ):
        if earlier := entries.filter(reverses=original).first():
            return Paid(earlier, replayed=True)
        wallet = ledger.wallet_of(player, original.currency)
        return _post(wallet, ledger.reversal_of(original), by, reason)


def cancel(reference: str, *, operator: str, by: str, reason: str = "") -> Cancelled:
    """Reverse the payment with this reference or, if it has not arrived, refuse it when it does."""
    with transaction.atomic():
        _lock_reference(operator, reference)
        if not _all_with_reference(reference, operator).exists():
            _, is_new = Cancellation.objects.get_or_create(
                operator_id=operator, reference=reference, defaults={"created_at": timezone.now()}
            )
            if is_new:
                events.record(
                    "payment_cancelled", by=by, operator=operator, subject=reference, reason=reason
                )
            return Cancelled(None, replayed=not is_new)
    # The reference's lock is released first, since it must never be held before a player's.
    return Cancelled(*reverse(reference, by=by, reason=reason, operator=operator))


def _lock_reference(operator: str, reference: str) -> None:
    database.advisory_lock(f"reference {operator} {reference}")


def _pay(payment: Payment, by: str, reason: str) -> Paid:
    with accounts.locked(payment.player_id) as player:
        operator, reference = player.operator_id, payment.reference
        _lock_reference(operator, reference)
        if earlier := _all_with_reference(reference, operator).filter(reverses=None).first():
            was = earlier.kind, earlier.wallet.player_id, earlier.currency, earlier.amount
            if was != (payment.kind, player.id, payment.currency, payment.signed_amount):
                detail = "A different payment already has this reference."
                raise Conflict("idempotency_conflict", detail, "reference")
            return Paid(earlier, replayed=True)
        if Cancellation.objects.filter(operator=operator, reference=reference).exists():
            raise Conflict("payment_cancelled", "This payment has been cancelled.", "reference")
        if payment.kind == Kind.WITHDRAWAL and payment.currency.play_money:
            raise Invalid("real_money_only", "Play money cannot be withdrawn.", "currency")
        if ledger.is_held_by_operator(player, payment.currency):
            detail = "The operator holds this player's money, so only its own wallet can move it."
            raise Conflict("wallet_at_operator", detail)

        wallet = ledger.wallet_of(player, payment.currency)
        if payment.signed_amount > 0:
            accounts.require_not_erased(player)
        # A balance may still be corrected in a currency that is no longer offered.
        if payment.kind == Kind.DEPOSIT or (payment.signed_amount > 0 and not wallet.number):
            payment.currency.require_offered_by(player.operator)
        if payment.kind == Kind.DEPOSIT:
            now = timezone.now()
            accounts.require_good_standing(player, now)
            limits.require_deposit_allowed(wallet, payment.amount, now)
        account = ledger.ADJUSTMENTS if payment.kind == Kind.ADJUSTMENT else ledger.CASHIER
        movement = Movement(payment.kind, payment.signed_amount, account, reference=reference)
        return _post(wallet, movement, by, reason)


def _post(wallet: Wallet, movement: Movement, by: str, reason: str) -> Paid:
    if movement.amount > 0:
        ledger.require_room(
            wallet, movement.amount, attr="reference" if movement.reverses_id else "amount"
        )
    money = wallet.currency.format_with_code
    before = {"balance": money(wallet.balance)}
    entry = ledger.post_one(wallet, movement)
    events.record(
        movement.kind,
        by=by,
        player_id=wallet.player_id,
        subject=movement.reference or "",
        reason=reason,
        before=before,
        after={
            "balance": money(entry.balance),
            "amount": money(entry.amount),
            "entry": entry.id,
        },
    )
    outbox.publish(
        outbox.Type.PAYMENT_REVERSED if entry.reverses_id else outbox.Type.PAYMENT_MADE,
        wallet.player_id,
        entry=entry.id,
        kind=entry.kind,
        reference=entry.reference,
        currency=wallet.currency_id,
        amount=wallet.currency.format(entry.amount),
        balance=wallet.currency.format(entry.balance),
    )
    return Paid(entry, replayed=False)


@contextmanager
def _logging_refusal(player_id: UUID, reference: str, asked: Any, *, by: str) -> Iterator[None]:
    """Log a refused payment as an event. It leaves no ledger entry for staff to look up."""
    try:
        yield
    except (Conflict, Forbidden) as refusal:
        events.record(
            "payment_refused",
            by=by,
            player_id=player_id,
            subject=reference,
            reason=refusal.detail,
            after=asked | {"code": refusal.code},
        )
        raise
