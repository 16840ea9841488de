"""Staff's promotions. The most that one could cost counts as money that its author has moved."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from backoffice import approvals
from casino.event_log import events
from casino.refusals import Conflict, Refusal
from casino.staff.handovers import require_confirmed
from casino.staff.models import Staff
from casino.staff.permissions import require_permissions
from free_bets import terms
from free_bets.models import Promotion

Status = Promotion.Status


def needs_approval(draft: Promotion) -> bool:
    return approvals.passes_threshold(draft.asked_by, draft.currency_id, draft.max_cost)


def require_same_terms(draft: Promotion) -> None:
    """A name that is used again adds players to a promotion, so it must mean the same thing."""
    same_name = Promotion.objects.filter(
        operator=draft.operator_id,
        reference=draft.reference,
        status__in=[Status.WAITING, Status.DONE],
    )
    for earlier in same_name.defer("players"):
        if earlier.cancelled_at or earlier.terms != draft.terms:
            detail = "A promotion that has other terms, or was cancelled, has this name."
            raise Conflict("idempotency_conflict", f"{detail} Choose another.", "reference")


@transaction.atomic
def submit(draft: Promotion, *, reason: str) -> Promotion:
    """Allow a new promotion, or leave it waiting. The job gives an allowed one's grants."""
    author = draft.asked_by
    author.lock()
    require_permissions(author, draft.permissions)
    if not draft.currency.play_money:
        require_confirmed(author)
    if earlier := Promotion.objects.filter(id=draft.id).first():  # The form was sent twice.
        return earlier
    _require_playable(draft)
    require_same_terms(draft)
    waits = needs_approval(draft)
    draft.status, draft.created_at = Status.WAITING if waits else Status.DONE, timezone.now()
    draft.save(force_insert=True)
    _record("promotion_requested", draft, draft.actor, reason, waits=waits)
    return draft


@transaction.atomic
def decide(promotion: Promotion, member: Staff, *, approve: bool, reason: str) -> Promotion:
    promotion = Promotion.objects.select_for_update().get(pk=promotion.pk)
    if not promotion.begin_decision(member, approve=approve, operator=promotion.operator_id):
        return promotion
    _record(
        "promotion_approved" if approve else "promotion_declined", promotion, member.actor, reason
    )
    if promotion.status == Status.WAITING:
        try:
            _require_playable(promotion)
        except Refusal as refusal:
            promotion.refuse(refusal.detail)
        else:
            promotion.status = Status.DONE
    if promotion.status == Status.REFUSED:
        _record("promotion_refused", promotion, member.actor, promotion.refusal)
    promotion.save(update_fields=["status", "refusal", "decided_by", "decided_at"])
    return promotion


@transaction.atomic
def cancel(promotion: Promotion, *, by: str, reason: str) -> None:
    """It gives no more grants, and the job cancels what is left of those that it has given."""
    promotion = Promotion.objects.select_for_update().get(pk=promotion.pk)
    if not promotion.cancelled_at:
        promotion.cancelled_at = timezone.now()
        promotion.save(update_fields=["cancelled_at"])
        _record("promotion_cancelled", promotion, by, reason)


def _require_playable(promotion: Promotion) -> None:
    tables = terms.tables_of(promotion)
    terms.require_playable(promotion, tables, timezone.now())
    if promotion.size * terms.max_cost(promotion, tables) > promotion.max_cost:
        raise Conflict("out_of_date", "It could cost more by now than was shown. Ask again.")


def _record(action: str, promotion: Promotion, by: str, reason: str, **facts: object) -> None:
    events.record(
        action,
        by=by,
        operator=promotion.operator_id,
        # A reason for one player is about them, so their erasure must find it.
        player_id=UUID(promotion.players[0]) if promotion.size == 1 else None,
        subject=str(promotion.id),
        reason=reason,
        after=promotion.as_logged() | facts,
    )
