from collections.abc import Callable
from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from casino.event_log import events
from casino.players import accounts
from free_bets import books, cancelling, promotions
from free_bets.models import Grant, Promotion

BATCH = 200


def update_grants() -> bool:
    """End a batch of expired grants, and take each promotion a batch further."""
    now = timezone.now()
    stopped = Promotion.objects.filter(cancelled_at__isnull=False, expires_at__gt=now)
    to_cancel = Grant.objects.filter(
        promotion__in=list(stopped.values_list("id", flat=True)), cancelled_at=None
    )
    progress = [
        _each(books.overdue(now), _end),
        _each(to_cancel, _cancel),
        *map(promotions.grant_next, promotions.unfinished().values_list("id", flat=True)),
    ]
    return any(progress)


def _each(grants: QuerySet[Grant], act: Callable[[Grant], None]) -> bool:
    """Return whether there may be more. A player who is busy is left for a later run."""
    batch, done = list(grants.values_list("id", "player")[:BATCH]), 0
    for id, player_id in batch:
        with suppress(accounts.Busy), accounts.locked(player_id, wait=False):
            act(Grant.objects.select_related("currency").get(id=id))
            done += 1
    return done > 0 and len(batch) == BATCH


def _end(grant: Grant) -> None:
    books.save(grant, timezone.now())


def _cancel(grant: Grant) -> None:
    cancelling.cancel(grant, by=events.SYSTEM, reason="Its promotion is cancelled.")
