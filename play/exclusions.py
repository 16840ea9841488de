"""Self-exclusion as players, operators and staff ask for it. It also cancels free bets."""

from datetime import datetime
from uuid import UUID

from django.db import transaction

from casino.players import accounts
from casino.players.models import Player
from free_bets import cancelling


@transaction.atomic
def exclude(player_id: UUID, until: datetime, *, by: str, reason: str = "") -> Player:
    player = accounts.exclude_until(player_id, until, by=by, reason=reason)
    for id in {player_id, *accounts.twins_of(player).values_list("id", flat=True)}:
        cancelling.cancel_all(id, reason="The player is self-excluded.")
    return player
