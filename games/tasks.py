import logging
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import play
from games.models import Round

logger = logging.getLogger(__name__)

BATCH = 200


def time_out_rounds() -> bool:
    """Finish a batch of the rounds that are past their time limit."""
    overdue = Round.objects.filter(ended_at=None, expires_at__lte=timezone.now())
    finished = 0
    failed: list[UUID] = []
    # Rounds that cannot be finished do not count towards the batch, so they never fill it.
    while finished < BATCH:
        rows = overdue.order_by("expires_at", "id").values_list("player", "id")
        batch = list(rows[len(failed) : len(failed) + BATCH - finished])
        if not batch:
            break
        for player_id, round_id in batch:
            try:
                play.time_out(player_id, round_id)
                finished += 1
            except (InterfaceError, OperationalError):
                raise
            except Exception:
                logger.exception("Round %s could not be finished.", round_id)
                failed.append(round_id)
    if failed and finished < BATCH:
        raise RuntimeError(f"{len(failed)} rounds could not be finished. The first is {failed[0]}.")
    return finished == BATCH
