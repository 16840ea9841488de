"""The event log: who did what, when and why. Record an event in the change's own transaction."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone

from casino.event_log.models import Event
from casino.players.models import Player
from casino.staff.models import Staff

# Values for `by`. Otherwise pass the `actor` of a member of staff, or of an operator's key.
PLAYER = "player"
SYSTEM = "system"


def staff(request: HttpRequest) -> str:
    return staff_named(request.user.get_username())


def staff_named(username: str) -> str:
    return Staff.ACTOR_PREFIX + username


def record(
    action: str,
    *,
    by: str,
    player_id: UUID | None = None,
    subject: str = "",
    reason: str = "",
    before: Any = None,
    after: Any = None,
    operator: str | None = None,
) -> Event:
    """Add an event. Its `subject` is what staff would search for: a round, a reference, a table.

    An event belongs to its player's operator. One with no player must name its `operator`,
    which is the house if it concerns the whole installation.
    """
    if player_id:
        operator = Player.objects.values_list("operator", flat=True).get(pk=player_id)
    elif operator is None:
        raise TypeError(f"The event {action} needs a player or an operator.")
    return Event.objects.create(
        created_at=timezone.now(),
        action=action,
        actor=by,
        operator_id=operator,
        player_id=player_id,
        subject=subject[:200],
        reason=reason,
        before=before,
        after=after,
    )
