"""Staff move money only through here. Past a daily amount, a second member must approve.

`submit` and `decide` first lock the row of the member of staff who asked, so that two requests
cannot both fit under that member's daily amount. Then they lock the player's row. Taking the two
locks in the other order could deadlock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from backoffice.models import MoneyRequest
from casino.players import accounts, events
from casino.players.models import Staff
from casino.refusals import Conflict, Forbidden, Refusal
from games import voids
from games.models import Bet, Void
from wallets import payments
from wallets.models import Kind

Status = MoneyRequest.Status
DAY = timedelta(hours=24)


def submit(request: MoneyRequest) -> MoneyRequest:
    """Carry out a new request, or leave it waiting. The same key again gives the first one."""
    with _locked(request):
        asked = MoneyRequest.objects.filter(asked_by=request.asked_by)
        if request.kind == MoneyRequest.Kind.VOID:
            # The player may have raised since the request was drafted.
            request.amount = size_of_void(UUID(request.subject))
        if earlier := asked.filter(key=request.key).first():
            if _meaning(earlier) != _meaning(request):
                raise Conflict("idempotency_conflict", "This form has been used. Open a new one.")
            return earlier

        request.created_at = timezone.now()
        if needs_approval(request):
            request.status = Status.WAITING
            _record("approval_requested", request, request.asked_by, request.reason)
        else:
            _carry_out(request)
        request.save()
    return request


def decide(request: MoneyRequest, staff: Staff, *, approve: bool, reason: str) -> MoneyRequest:
    """Approve or decline a waiting request. Its author may decline it, but not approve it."""
    if approve and staff.pk == request.asked_by_id:
        raise Forbidden("own_request", "Another member of staff must approve your request.")
    with _locked(request):
        request = MoneyRequest.objects.get(pk=request.pk)
        if request.status != Status.WAITING:
            if request.decided_by == staff and approve == (request.status != Status.DECLINED):
                return request  # The same decision was sent twice, as by a double click.
            raise Conflict("already_decided", f"Too late: this request is {request.status}.")

        request.decided_by, request.decided_at = staff, timezone.now()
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


def needs_approval(request: MoneyRequest) -> bool:
    """Whether the request would take its author's unapproved total past APPROVAL_ABOVE.

    The total is what the author has moved in this currency in the last 24 hours without a second
    member. Money in and money out both add to it.
    """
    if settings.APPROVAL_ABOVE is None or request.currency.play_money:
        return False
    alone = MoneyRequest.objects.filter(
        asked_by=request.asked_by,
        created_at__gt=timezone.now() - DAY,
        currency=request.currency,
        status=Status.DONE,
        decided_by=None,
    )
    moved = sum(map(abs, [request.amount, *alone.values_list("amount", flat=True)]))
    return bool(Decimal(request.currency.show(moved)) > settings.APPROVAL_ABOVE)


def size_of_void(round_id: UUID) -> int:
    bets = Bet.objects.filter(round=round_id)
    return max(sum(bet.stake for bet in bets), sum(bet.payout or 0 for bet in bets))


@contextmanager
def _locked(request: MoneyRequest) -> Iterator[None]:
    with transaction.atomic():
        Staff.objects.select_for_update(no_key=True).get(pk=request.asked_by_id)
        with accounts.locked(request.player_id):
            yield


def _meaning(request: MoneyRequest) -> tuple[Any, ...]:
    return request.kind, request.player_id, request.currency_id, request.amount, request.subject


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
        return payments.reverse(request.subject, **signed).replayed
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
