from uuid import UUID

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from backoffice import player_export
from casino.event_log import events
from casino.players import attempts
from casino.players.api.access import OperatorView, PlayerView

document = extend_schema(tags=["players"], responses=OpenApiTypes.OBJECT)


class PlayerExport(OperatorView):
    @document
    def get(self, request: Request, id: UUID) -> HttpResponseBase:
        """Download all that is kept of a player.

        It has `player`, `play_session`, `wallets`, `limits`, `sign_ins`, `free_bets`,
        `money_requests`, `events`, `rounds`, `entries` and `transfers`, and no secret.
        """
        return player_export.download(id, by=self.actor)


class MyExport(PlayerView):
    @document
    def get(self, request: Request) -> HttpResponseBase:
        """Download all that is kept of me.

        It is the operator's download without staff's notes. It can be had five times an hour.
        """
        attempts.OWN_EXPORT.spend(self.player_id.hex)
        return player_export.download(self.player_id, by=events.PLAYER)
