"""Writes down what an operator is to be told, in the transaction of its cause.

So an event exists exactly when its cause has committed. This is one INSERT, of a row that no other
player shares. The `operators` app later gives it a position, and delivers it.
"""

import json
from typing import Any
from uuid import UUID

from django.utils import timezone

from casino.database import plain_sql
from casino.encoding import UnescapedJSON
from casino.players.models import OperatorEvent

Type = OperatorEvent.Type

INSERT = """INSERT INTO players_operatorevent (operator_id, type, player_id, data, created_at)
    VALUES (
        (SELECT operator_id FROM players_player WHERE id = :player), :type, :player, :data, :now)"""


def publish(type: Type, player_id: UUID, **data: Any) -> None:
    """Call it under the player's lock, which keeps one player's events in order.

    Put no name, external id or free text in `data`, since an erasure does not look there.
    """
    text = json.dumps(data, cls=UnescapedJSON, separators=(",", ":"))
    player = plain_sql.uuid(player_id)
    plain_sql.write(INSERT, type=type.value, player=player, data=text, now=timezone.now())
