"""Deposits, withdrawals and their reversals. A payment's reference makes it safe to send again."""

from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from casino.players import accounts
from casino.refusals import Conflict, Invalid
from wallets import ledger
from wallets.models import PAYMENTS, Currency, Entry, Kind, Wallet


class Payment(NamedTuple):
    kind: Kind
    player_id: UUID
    currency: Currency
    amount: int
    reference: str

    @property
    def signed(self) -> int:
        return self.amount if self.kind == Kind.DEPOSIT else -self.amount


class Paid(NamedTuple):
    entry: Entry
    replayed: bool


def with_reference(reference: str) -> QuerySet[Entry]:
    return Entry.objects.filter(reference=reference).select_related("wallet__currency")


def pay(payment: Payment) -> Paid:
    try:
        return _pay(payment)
    except IntegrityError:
        # Another player's payment, under another lock, took the reference at the same moment.
        return _pay(payment)


def rehearse(payment: Payment) -> Paid:
    """Go through every step of the payment, and keep nothing."""
    with transaction.atomic():
        paid = pay(payment)
        transaction.set_rollback(True)
    return paid


def reverse(reference: str) -> Paid:
    """Undo a payment, once. Only the balance can stand in the way."""
    original = _original(reference)
    if original is None:
        raise Invalid("does_not_exist", "No payment has this reference.", "reference")
    with accounts.locked(original.wallet.player_id) as player:
        if earlier := with_reference(reference).filter(reverses=original).first():
            return Paid(earlier, replayed=True)
        wallet = ledger.wallet_of(player, original.currency)
        return _post(wallet, ledger.reversal_of(original), attr="reference")


def _pay(payment: Payment) -> Paid:
    with accounts.locked(payment.player_id) as player:
        if earlier := _original(payment.reference):
            was = earlier.wallet.player_id, earlier.currency, earlier.amount
            if was != (player.id, payment.currency, payment.signed):
                detail = "A different payment already has this reference."
                raise Conflict("idempotency_conflict", detail, "reference")
            return Paid(earlier, replayed=True)

        if payment.kind == Kind.DEPOSIT:
            accounts.require_good_standing(player, timezone.now())
        movement = ledger.Movement(
            payment.kind, payment.signed, ledger.CASHIER, reference=payment.reference
        )
        return _post(ledger.wallet_of(player, payment.currency), movement, attr="amount")


def _original(reference: str) -> Entry | None:
    return with_reference(reference).filter(kind__in=PAYMENTS).first()


def _post(wallet: Wallet, movement: ledger.Movement, *, attr: str) -> Paid:
    if movement.amount > 0:
        ledger.require_room(wallet, movement.amount, attr=attr)
    return Paid(ledger.post(wallet, [movement], now=timezone.now())[0], replayed=False)
