"""Takes away the free bets that are left. A round that has been dealt is always played out."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from casino.event_log import events
from casino.players import accounts
from casino.refusals import Conflict
from free_bets import books, granting
from free_bets.models import EarlyCancellation, Grant


def cancel(grant: Grant, *, by: str, reason: str = "") -> Grant:
    """The player keeps what it has won. Even a used one is marked, so that no void revives it."""
    with accounts.locked(grant.player_id):
        grant = Grant.objects.get(id=grant.id)
        has_expired = grant.status == Grant.Status.EXPIRED
        if not (grant.cancelled_at or has_expired):
            _cancel(grant, by, reason)
    return grant


def cancel_all(player_id: UUID, *, reason: str) -> None:
    """Cancel each grant that could still be played, or be revived by a void. End any other."""
    with accounts.locked(player_id):
        now = timezone.now()
        grants = Grant.objects.filter(Q(expires_at__gt=now) | Q(ended_at=None), player=player_id)
        for grant in grants.filter(cancelled_at=None).order_by("id"):
            if grant.expires_at > now:
                _cancel(grant, events.SYSTEM, reason)
            else:
                books.save(grant, now)


def forfeit(operator: str, reference: str, *, by: str) -> None:
    """Cancel as the wallet's protocol does. The total is forfeited, and the grant may be late."""
    with transaction.atomic():
        granting.lock_reference(operator, reference)
        if not (grant := Grant.objects.filter(operator=operator, reference=reference).first()):
            EarlyCancellation.objects.get_or_create(operator_id=operator, reference=reference)
            return
    with accounts.locked(grant.player_id):
        grant = Grant.objects.get(id=grant.id)
        if grant.forfeited:
            return
        has_expired = grant.status == Grant.Status.EXPIRED
        if has_expired or books.is_total_owed_or_sent(grant) or grant.won != grant.held:
            state = "has expired" if has_expired else "has ended, and its winnings are the player's"
            attr = "expires_at" if has_expired else None
            raise Conflict("free_bet_unavailable", f"This grant {state}.", attr)
        grant.forfeited = True
        _cancel(grant, by, "")


def _cancel(grant: Grant, by: str, reason: str) -> None:
    now = timezone.now()
    grant.cancelled_at = grant.cancelled_at or now
    events.record(
        "free_bets_cancelled",
        by=by,
        player_id=grant.player_id,
        subject=str(grant.id),
        reason=reason,
        after={"played": grant.played, "forfeited": grant.forfeited},
    )
    books.save(grant, now)
