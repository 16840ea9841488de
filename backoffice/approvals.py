"""Staff move money only through here. Past a daily amount, a second member must approve.

`submit` and `decide` first lock the row of the member of staff who asked, so that two requests
cannot both fit under that member's daily amount. Then they lock the player's row. Taking the two
locks in the other order could deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from backoffice.models import MoneyRequest
from casino.players import accounts, events, isolation
from casino.players.models import Staff
from casino.players.staff import require_confirmed, require_permission, require_second_person
from casino.refusals import Conflict, Invalid, NotFound, Refusal
from games import voids
from games.models import Bet, Round, Void
from wallets import payments
from wallets.models import Currency, Kind

Status = MoneyRequest.Status
DAY = timedelta(hours=24)


def submit(request: MoneyRequest) -> MoneyRequest:
    """Carry out a new request, or leave it waiting. The same key again gives the first one."""
    with _locked(request):
        # With approvals off, a program may ask in the name of a member who has no role.
        if settings.APPROVAL_ABOVE is not None:
            require_permission(request.asked_by, request.permission)
        if not _currency_of(request).play_money:
            require_confirmed(request.asked_by)
        _measure(request)
        asked = MoneyRequest.objects.filter(asked_by=request.asked_by)
        if earlier := asked.filter(key=request.key).first():
            if _meaning(earlier) != _meaning(request):
                raise Conflict("idempotency_conflict", "This form has been used. Open a new one.")
            return earlier

        request.created_at, request.decided_by, request.decided_at = timezone.now(), None, None
        if needs_approval(request):
            request.status = Status.WAITING
            _record("approval_requested", request, request.asked_by, request.reason)
        else:
            _carry_out(request)
        request.save()
    return request


def decide(request: MoneyRequest, staff: Staff, *, approve: bool, reason: str) -> MoneyRequest:
    """Approve or decline a waiting request. Its author may decline it, but not approve it."""
    with _locked(request):
        request = MoneyRequest.objects.get(pk=request.pk)
        if approve:
            author = events.staff_named(request.asked_by.username)
            require_second_person(staff, request.permission, asked_by=author)
        else:
            require_permission(staff, request.permission)
        if request.status != Status.WAITING:
            if request.decided_by == staff and approve == (request.status != Status.DECLINED):
                return request  # The same decision was sent twice, as by a double click.
            raise Conflict("already_decided", f"Too late: this request is {request.status}.")

        request.decided_by, request.decided_at = staff, timezone.now()
        if approve and request.kind == MoneyRequest.Kind.VOID:
            _measure(request)
        _record("approval_given" if approve else "approval_declined", request, staff, reason)
        if not approve:
            request.status = Status.DECLINED
        elif not request.asked_by.has_perm(request.permission):
            # The member who asked must still have the permission at the time of approval.
            request.status = Status.REFUSED
            request.refusal = f"{request.asked_by} may no longer ask for it."
        else:
            _carry_out(request)
        request.save()
    return request


@isolation.unconfined()
def needs_approval(request: MoneyRequest) -> bool:
    """Whether the request would take its author's unapproved total past the currency's threshold.

    The total is what the author has moved in this currency in the last 24 hours without a second
    member. Money in and money out both add to it.
    """
    threshold = _currency_of(request).threshold
    if threshold is None:
        return False
    alone = MoneyRequest.objects.filter(
        asked_by=request.asked_by,
        created_at__gt=timezone.now() - DAY,
        currency=request.currency,
        status=Status.DONE,
        decided_by=None,
    )
    moved = sum(map(abs, [request.amount, *alone.values_list("amount", flat=True)]))
    return bool(moved > threshold)


def size_of_void(round_id: UUID) -> int:
    bets = Bet.objects.filter(round=round_id)
    return max(sum(bet.stake for bet in bets), sum(bet.payout or 0 for bet in bets))


@contextmanager
def _locked(request: MoneyRequest) -> Iterator[None]:
    with transaction.atomic():
        Staff.objects.select_for_update(no_key=True).get(pk=request.asked_by_id)
        with accounts.locked(request.player_id):
            yield


def _currency_of(request: MoneyRequest) -> Currency:
    """Read it again, since the threshold may have been lowered after the request was drafted."""
    return Currency.objects.get(pk=request.currency_id)


def _measure(request: MoneyRequest) -> None:
    """Take the amount of a void or a reversal from the books, whatever the request says.

    Its subject alone decides what moves, and a round can be played on after a void is asked for.
    """
    if request.kind == MoneyRequest.Kind.VOID:
        round_id = UUID(request.subject)
        rounds = Round.objects.filter(player=request.player_id, currency=request.currency_id)
        if not rounds.filter(pk=round_id).exists():
            raise NotFound("round of this player's in this currency")
        request.amount = size_of_void(round_id)
    elif request.kind == MoneyRequest.Kind.REVERSAL:
        entries = payments.with_reference(request.subject, operator=request.player.operator_id)
        payment = entries.filter(reverses=None).first()
        wallet = payment and (payment.wallet.player_id, payment.wallet.currency_id)
        if payment is None or wallet != (request.player_id, request.currency_id):
            detail = "This player has no payment in this currency with this reference."
            raise Invalid("does_not_exist", detail, "reference")
        request.amount = -payment.amount


def _meaning(request: MoneyRequest) -> tuple[Any, ...]:
    # A void is the same void even if its round has been played on.
    amount = None if request.kind == MoneyRequest.Kind.VOID else request.amount
    return request.kind, request.player_id, request.currency_id, amount, request.subject


def _carry_out(request: MoneyRequest) -> None:
    # Catch a refusal inside the transaction. Otherwise the event that logs it would be rolled back.
    try:
        repeated = _move(request)
    except Refusal as refusal:
        request.status, request.refusal = Status.REFUSED, refusal.detail
    else:
        request.status = Status.REFUSED if repeated else Status.DONE
        request.refusal = f"This {request.kind} has been made already." if repeated else ""


def _move(request: MoneyRequest) -> bool:
    """Move the money, and return whether the same payment or void had been made already."""
    signed = {"by": events.staff_named(request.asked_by.username), "reason": request.reason}
    if request.kind == MoneyRequest.Kind.VOID:
        repeated = Void.objects.filter(round=UUID(request.subject)).exists()
        voids.void(UUID(request.subject), **signed)
        return repeated
    if request.kind == MoneyRequest.Kind.REVERSAL:
        operator = request.player.operator_id
        return payments.reverse(request.subject, operator=operator, **signed).replayed
    payment = payments.Payment(
        Kind(request.kind), request.player_id, request.currency, request.amount, request.subject
    )
    return payments.pay(payment, **signed).replayed


def _record(action: str, request: MoneyRequest, staff: Staff, reason: str) -> None:
    events.record(
        action,
        by=events.staff_named(staff.username),
        player_id=request.player_id,
        subject=request.subject,
        reason=reason,
        after={"kind": request.kind, "amount": request.currency.spell(request.amount)},
    )
