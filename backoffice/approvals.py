"""Staff's payments, and all voids and adjustments. Past a daily amount, someone else must approve.

`submit` and `decide` first lock the author: the member of staff who asked, or the operator whose
key did. So two requests cannot both fit under one daily amount. Then they lock the player's row.
Taking the two locks in the other order could deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from uuid import UUID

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
from casino.staff.handovers import require_confirmed
from casino.staff.models import Staff
from casino.staff.permissions import require_permissions
from casino.staff.second_person import Author
from free_bets.models import Promotion
from games.models import Bet, Round, Void
from play import voids
from wallets import payments
from wallets.models import Currency, Kind

Status = MoneyRequest.Status
DAY = timedelta(hours=24)


def submit(request: MoneyRequest) -> MoneyRequest:
    """Carry out a new request, or leave it waiting. The same `key` again gives the first one.

    An operator's repeat is recognised by its subject instead, and its refusal is raised.
    """
    author = request.author
    if isinstance(author, OperatorKey):
        return _submit_for_operator(request)
    with _locked(request):
        require_permissions(author, request.permissions)
        if not request.currency.play_money:
            require_confirmed(author)
        _set_amount_from_books(request)
        asked = MoneyRequest.objects.filter(asked_by=author)
        if earlier := asked.filter(key=request.key).first():
            if _idempotency_fields(earlier) != _idempotency_fields(request):
                raise Conflict("idempotency_conflict", "This form has been used. Open a new one.")
            return earlier

        _carry_out_or_wait(request)
        request.save()
    return request


def decide(request: MoneyRequest, member: Staff, *, approve: bool, reason: str) -> MoneyRequest:
    with _locked(request):
        request = MoneyRequest.objects.get(pk=request.pk)
        if not request.begin_decision(member, approve=approve, operator=request.player.operator_id):
            return request
        if approve and request.kind == MoneyRequest.Kind.VOID:
            _set_amount_from_books(request)
        _record("approval_given" if approve else "approval_declined", request, member.actor, reason)
        if request.status == Status.WAITING:
            _carry_out(request)
        if request.status == Status.REFUSED:
            _record("approval_refused", request, member.actor, request.refusal)
        request.save()
    return request


def needs_approval(request: MoneyRequest) -> bool:
    return passes_threshold(request.author, request.currency_id, request.amount)


@isolation.unconfined()
def passes_threshold(author: Author, currency: str, amount: int) -> bool:
    """Whether the amount would take the author's unapproved total past the currency's threshold.

    The total is what the author has moved in this currency in the last 24 hours without a second
    member. Money in, money out and the most that promotions could cost all add to it. An operator's
    keys share one total.
    """
    threshold = Currency.objects.get(pk=currency).threshold  # It may have been lowered just now.
    if threshold is None:
        return False
    since = timezone.now() - DAY
    alone = Q(created_at__gt=since, currency=currency, status=Status.DONE, decided_by=None)
    moved = [*MoneyRequest.objects.filter(alone, _by(author)).values_list("amount", flat=True)]
    if isinstance(author, Staff):
        moved += Promotion.objects.filter(alone, asked_by=author).values_list("max_cost", flat=True)
    return bool(sum(map(abs, [amount, *moved])) > threshold)


def size_of_void(round_id: UUID) -> int:
    bets = Bet.objects.filter(round=round_id)
    return max(sum(bet.stake for bet in bets), sum(bet.payout or 0 for bet in bets))


def _submit_for_operator(request: MoneyRequest) -> MoneyRequest:
    """Submit a key's request. A refused one is not stored, so it does not use up its reference.

    If the same payment or void had been made already, the request comes back refused and unsaved.
    """
    with _locked(request):
        _set_amount_from_books(request)
        if not _is_in_the_books(request) and (earlier := _waiting_or_declined(request)):
            if _idempotency_fields(earlier) != _idempotency_fields(request):
                detail = "A different request already has this reference."
                raise Conflict("idempotency_conflict", detail, "reference")
            if earlier.status == Status.DECLINED:
                raise Conflict("request_declined", f"Staff have declined this {request.kind}.")
            return earlier

        refusal = _carry_out_or_wait(request)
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
        Q(status=Status.WAITING) | Q(_by(request.author), status=Status.DECLINED),
        player__operator=request.player.operator_id,
        kind=request.kind,
        subject=request.subject,
    )
    return alike.order_by("id").last()


def _by(author: Author) -> Q:
    if isinstance(author, OperatorKey):
        return Q(asked_by_key__in=OperatorKey.objects.filter(operator=author.operator_id))
    return Q(asked_by=author)


@contextmanager
def _locked(request: MoneyRequest) -> Iterator[None]:
    with transaction.atomic():
        if isinstance(author := request.author, Staff):
            author.lock()
        else:
            database.advisory_lock(f"requests of {author.operator_id}")
        with accounts.locked(request.player_id):
            yield


def _set_amount_from_books(request: MoneyRequest) -> None:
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


def _idempotency_fields(request: MoneyRequest) -> tuple[Any, ...]:
    """What a repeated request must have in common with the first."""
    # A void is the same void even if its round has been played on.
    amount = None if request.kind == MoneyRequest.Kind.VOID else request.amount
    return request.kind, request.player_id, request.currency_id, amount, request.subject


def _carry_out_or_wait(request: MoneyRequest) -> Refusal | None:
    """A request that must wait gets a dry run, so that none waits that could not be met."""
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
    # A refusal is returned, since raising it would roll back the event that logs it.
    try:
        repeated = _move(request)
    except Refusal as refusal:
        request.refuse(refusal.detail)
        return refusal
    request.status = Status.REFUSED if repeated else Status.DONE
    request.refusal = f"This {request.kind} has been made already." if repeated else ""
    return None


def _move(request: MoneyRequest) -> bool:
    """Move the money, and return whether the same payment or void had been made already."""
    who_and_why = {"by": request.actor, "reason": request.reason}
    if request.kind == MoneyRequest.Kind.VOID:
        repeated = _is_in_the_books(request)
        voids.void(UUID(request.subject), **who_and_why)
        return repeated
    if request.kind == MoneyRequest.Kind.REVERSAL:
        operator = request.player.operator_id
        return payments.reverse(request.subject, operator=operator, **who_and_why).replayed
    payment = payments.Payment(
        Kind(request.kind), request.player_id, request.currency, request.amount, request.subject
    )
    return payments.pay(payment, **who_and_why).replayed


def _record(action: str, request: MoneyRequest, by: str, reason: str) -> None:
    events.record(
        action,
        by=by,
        player_id=request.player_id,
        subject=request.subject,
        reason=reason,
        after={"kind": request.kind, "amount": request.currency.format_with_code(request.amount)},
    )
