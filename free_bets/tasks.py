import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from uuid import UUID

from django.utils import timezone

from casino import database
from casino.event_log import events
from casino.players import accounts
from free_bets import books, cancelling, promotions
from free_bets.models import Grant, Promotion, with_status

logger = logging.getLogger(__name__)

BATCH = 200


def update_grants() -> bool:
    """End a batch of expired grants, and take each promotion a batch further, or back.

    A row that fails holds up no other. It fails the run once there is nothing else to do.
    """
    has_moved, failed = False, []
    for id, step in _steps().items():
        try:
            with suppress(accounts.Busy):  # That player is left for a later run.
                has_moved |= step()
        except Exception as fault:
            if database.is_away(fault):
                raise
            logger.exception("The grant or promotion %s could not be updated.", id)
            failed.append(id)
    if failed and not has_moved:
        raise RuntimeError(f"{len(failed)} could not be updated. The first is {failed[0]}.")
    return has_moved


def _steps() -> dict[UUID, Callable[[], bool]]:
    now = timezone.now()
    stopped = Promotion.objects.filter(cancelled_at__isnull=False, expires_at__gt=now)
    to_cancel = Grant.objects.filter(
        ~with_status(Grant.Status.EXPIRED, now),
        promotion__in=list(stopped.values_list("id", flat=True)),
        cancelled_at=None,
    )
    # A total may be waiting for its grant's end, so those that were played go first.
    expired = books.overdue(now).order_by("-played")
    unfinished = promotions.unfinished().values_list("id", flat=True)
    return {
        **{it.id: partial(_end, it) for it in expired[:BATCH]},
        **{it.id: partial(_cancel, it) for it in to_cancel[:BATCH]},
        **{id: partial(promotions.grant_next, id) for id in unfinished},
    }


def _end(grant: Grant) -> bool:
    with accounts.locked(grant.player_id, wait=False):
        grant.refresh_from_db()
        books.save(grant, timezone.now())
    return bool(grant.ended_at)


def _cancel(grant: Grant) -> bool:
    with accounts.locked(grant.player_id, wait=False):
        grant = cancelling.cancel(grant, by=events.SYSTEM, reason="Its promotion is cancelled.")
    return bool(grant.cancelled_at)
