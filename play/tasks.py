import logging
from uuid import UUID

from django.db import OperationalError
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from casino import database
from casino.players import accounts
from games.models import Round
from play import moves

logger = logging.getLogger(__name__)

BATCH = 200


def time_out_rounds() -> bool:
    """Finish a batch of the rounds that are past their time limit."""
    overdue = Round.objects.filter(ended_at=None, expires_at__lte=timezone.now())
    finished = skipped = 0
    busy: set[UUID] = set()  # These players' rounds are left for a later run.
    failed: list[UUID] = []
    # Rounds that cannot be finished do not count towards the batch, so they never fill it.
    while finished < BATCH:
        rows = overdue.order_by("expires_at", "id").values_list("player", "id")
        batch = list(rows[skipped : skipped + BATCH - finished])
        if not batch:
            break
        for player_id, round_id in batch:
            try:
                if player_id not in busy and _time_out(player_id, round_id):
                    finished += 1
                    continue
                busy.add(player_id)
            except Exception as fault:
                if database.is_away(fault):
                    raise
                logger.exception("Round %s could not be finished.", round_id)
                failed.append(round_id)
            skipped += 1
    if failed and finished < BATCH:
        raise RuntimeError(f"{len(failed)} rounds could not be finished. The first is {failed[0]}.")
    return finished == BATCH


def _time_out(player_id: UUID, round_id: UUID) -> bool:
    """Finish the round, or return False if the player's row or another that it needs is locked."""
    try:
        with accounts.locked(player_id, wait=False):
            moves.time_out(player_id, round_id)
    except accounts.Busy:
        return False
    except OperationalError as fault:
        if not isinstance(fault.__cause__, LockNotAvailable):
            raise
        logger.warning("Round %s is left for later: a row that it needs is locked.", round_id)
        return False
    return True
