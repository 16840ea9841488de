"""Gives free bets. A reference, which is unique within an operator, makes that safe to repeat."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone

from casino import database, outbox
from casino.event_log.models import Event
from casino.players import accounts
from casino.refusals import Conflict
from free_bets import terms
from free_bets.models import EarlyCancellation, Grant


class Granted(NamedTuple):
    grant: Grant
    replayed: bool


def grant(asked: Grant, *, by: str) -> Granted:
    """`asked` is an unsaved grant, with its player, its reference and its terms."""
    with accounts.locked(asked.player_id) as player:
        asked.operator, asked.created_at = player.operator, timezone.now()
        which = {"operator": player.operator_id, "reference": asked.reference}
        lock_reference(**which)
        if earlier := Grant.objects.filter(**which).first():
            if (earlier.player_id, earlier.as_logged()) != (player.id, asked.as_logged()):
                raise other_terms()
            return Granted(earlier, replayed=True)
        if EarlyCancellation.objects.filter(**which).exists():
            raise Conflict("grant_cancelled", "This was cancelled before it came.", "reference")

        tables = terms.tables_of(asked)
        terms.require_playable(asked, tables, asked.created_at)
        terms.require_eligible(player, tables, asked.created_at)
        save_all([asked], by=by)
    return Granted(asked, replayed=False)


def save_all(grants: Sequence[Grant], *, by: str) -> None:
    """Store and announce grants that have passed their checks, under their players' locks."""
    Grant.objects.bulk_create(grants)
    Event.objects.bulk_create(
        Event(
            created_at=it.created_at,
            action="free_bets_granted",
            actor=by,
            operator_id=it.operator_id,
            player_id=it.player_id,
            subject=str(it.id),
            after=it.as_logged(),
        )
        for it in grants
    )
    for it in grants:
        told = it.as_logged() | {"free_bet": it.id, "expires_at": it.expires_at}
        outbox.publish(outbox.Type.FREE_BETS_GRANTED, it.player_id, **told)


def lock_reference(operator: str, reference: str) -> None:
    """Never take a player's lock while holding this one."""
    database.advisory_lock(f"free bets {operator} {reference}")


def other_terms() -> Conflict:
    return Conflict("idempotency_conflict", "A different grant has this reference.", "reference")
