"""Staff's payments, and all voids and adjustments. Past a daily amount, someone else must approve.

`submit` and `decide` first lock whoever has the daily amount: the member of staff who asked, or the
operator whose key did. So two requests cannot both fit under it. Then they lock the player's row.
Taking the two locks in the other order could deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from backoffice.models import MoneyRequest
from casino import database
from casino.event_log import events
from casino.operators import isolation
from casino.operators.models import OperatorKey
from casino.players import accounts
from casino.refusals import Conflict, Invalid, NotFound, Refusal
from casino.staff.members import require_confirmed, require_permission, require_second_person
from casino.staff.models import Staff
from games import voids
from games.models import Bet, Round, Void
from wallets import payments
from wallets.models import Currency, Kind

Status = MoneyRequest.Status
DAY = timedelta(hours=24)


def submit(request: MoneyRequest) -> MoneyRequest:
    """Carry out a new request, or leave it waiting. The same `key` again gives the first one.

    A request by an operator's key is known by its subject instead, and its refusal is raised.
    """
    author = request.author
    if isinstance(author, OperatorKey):
        return _submit_for_operator(request)
    with _locked(request):
        # With approvals off, a program may ask in the name of a member who has no role.
        if settings.APPROVAL_ABOVE is not None:
            require_permission(author, request.permission)
        if not _currency_of(request).play_money:
            require_confirmed(author)
        _measure(request)
        asked = MoneyRequest.objects.filter(asked_by=author)
        if earlier := asked.filter(key=request.key).first():
            if _meaning(earlier) != _meaning(request):
                raise Conflict("idempotency_conflict", "This form has been used. Open a new one.")
            return earlier

        _carry_out_or_hold(request)
        request.save()
    return request


def decide(request: MoneyRequest, staff: Staff, *, approve: bool, reason: str) -> MoneyRequest:
    """Approve or decline a waiting request. Its author may decline it, but not approve it."""
    with _locked(request):
        request = MoneyRequest.objects.get(pk=request.pk)
        if approve:
            require_second_person(staff, request.permission, asked_by=request.actor)
        else:
            require_permission(staff, request.permission)
        if request.status != Status.WAITING:
            if request.decided_by == staff and approve == (request.status != Status.DECLINED):
                return request  # The same decision was sent twice, as by a double click.
            raise Conflict("already_decided", f"Too late: this request is {request.status}.")

        request.decided_by, request.decided_at = staff, timezone.now()
        if approve and request.kind == MoneyRequest.Kind.VOID:
            _measure(request)
        by = events.staff_named(staff.username)
        _record("approval_given" if approve else "approval_declined", request, by, reason)
        if not approve:
            request.status = Status.DECLINED
        elif not _may_still_ask(request):
            request.status = Status.REFUSED
            request.refusal = f"{request.author} may no longer ask for it."
        else:
            _carry_out(request)
        if request.status == Status.REFUSED:
            _record("approval_refused", request, by, request.refusal)
        request.save()
    return request


@isolation.unconfined()
def needs_approval(request: MoneyRequest) -> bool:
    """Whether the request would take its author's unapproved total past the currency's threshold.

    The total is what the author has moved in this currency in the last 24 hours without a second
    member. Money in and money out both add to it. An operator's keys share one total.
    """
    threshold = _currency_of(request).threshold
    if threshold is None:
        return False
    alone = MoneyRequest.objects.filter(
        _by_same_author(request),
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


def _submit_for_operator(request: MoneyRequest) -> MoneyRequest:
    """Only what is done or waits is stored, so a refusal does not use up a reference.

    If the same payment or void had been made already, the request comes back refused and unsaved.
    """
    with _locked(request):
        _measure(request)
        if not _is_in_the_books(request) and (earlier := _waiting_or_declined(request)):
            if _meaning(earlier) != _meaning(request):
                detail = "A different request already has this reference."
                raise Conflict("idempotency_conflict", detail, "reference")
            if earlier.status == Status.DECLINED:
                raise Conflict("request_declined", f"Staff have declined this {request.kind}.")
            return earlier

        refusal = _carry_out_or_hold(request)
        if request.status != Status.REFUSED:
            request.save()
    if refusal:
        raise refusal
    return request


def _is_in_the_books(request: MoneyRequest) -> bool:
    if request.kind == MoneyRequest.Kind.VOID:
        return Void.objects.filter(round=UUID(request.subject)).exists()
    return payments.with_reference(request.subject, operator=request.player.operator_id).exists()


def _waiting_or_declined(request: MoneyRequest) -> MoneyRequest | None:
    """A request for the same thing that waits, or that this operator has had declined."""
    alike = MoneyRequest.objects.filter(
        Q(status=Status.WAITING) | Q(_by_same_author(request), status=Status.DECLINED),
        player__operator=request.player.operator_id,
        kind=request.kind,
        subject=request.subject,
    )
    return alike.order_by("id").last()


def _by_same_author(request: MoneyRequest) -> Q:
    if key := request.asked_by_key:
        return Q(asked_by_key__in=OperatorKey.objects.filter(operator=key.operator_id))
    return Q(asked_by=request.asked_by)


def _may_still_ask(request: MoneyRequest) -> bool:
    author = request.author
    if isinstance(author, Staff):
        return author.has_perm(request.permission) and author.works_for(request.player.operator_id)
    return author.may_manage


@contextmanager
def _locked(request: MoneyRequest) -> Iterator[None]:
    with transaction.atomic():
        if key := request.asked_by_key:
            database.advisory_lock(f"requests of {key.operator_id}")
        else:
            Staff.objects.select_for_update(no_key=True).get(pk=request.author.pk)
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


def _carry_out_or_hold(request: MoneyRequest) -> Refusal | None:
    """One that must wait is tried too, and undone, so that staff get none that cannot be met."""
    request.created_at, request.decided_by, request.decided_at = timezone.now(), None, None
    with transaction.atomic():
        refusal = _carry_out(request)
        waits = request.status == Status.DONE and needs_approval(request)
        transaction.set_rollback(waits)
    if waits:
        request.status = Status.WAITING
        _record("approval_requested", request, request.actor, request.reason)
    return refusal


def _carry_out(request: MoneyRequest) -> Refusal | None:
    # Catch a refusal inside the transaction. Otherwise the event that logs it would be rolled back.
    try:
        repeated = _move(request)
    except Refusal as refusal:
        request.status, request.refusal = Status.REFUSED, refusal.detail
        return refusal
    request.status = Status.REFUSED if repeated else Status.DONE
    request.refusal = f"This {request.kind} has been made already." if repeated else ""
    return None


def _move(request: MoneyRequest) -> bool:
    """Move the money, and return whether the same payment or void had been made already."""
    signed = {"by": request.actor, "reason": request.reason}
    if request.kind == MoneyRequest.Kind.VOID:
        repeated = _is_in_the_books(request)
        voids.void(UUID(request.subject), **signed)
        return repeated
    if request.kind == MoneyRequest.Kind.REVERSAL:
        operator = request.player.operator_id
        return payments.reverse(request.subject, operator=operator, **signed).replayed
    payment = payments.Payment(
        Kind(request.kind), request.player_id, request.currency, request.amount, request.subject
    )
    return payments.pay(payment, **signed).replayed


def _record(action: str, request: MoneyRequest, by: str, reason: str) -> None:
    events.record(
        action,
        by=by,
        player_id=request.player_id,
        subject=request.subject,
        reason=reason,
        after={"kind": request.kind, "amount": request.currency.format_with_code(request.amount)},
    )
