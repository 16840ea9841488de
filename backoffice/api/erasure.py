from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from backoffice import erasure
from casino.api.schema import refusals
from casino.players.api import operator


class OnePlayer(operator.OnePlayer):  # The released operation ids come from this name.
    @extend_schema(
        responses={
            204: None,
            409: refusals("player_has_money", "round_in_progress", "request_waiting"),
        }
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """Erase a player.

        Their name, external id, password and all text about them go for good. The books stay, and
        an exclusion binds the next player with the same external id. It is safe to repeat.
        """
        erasure.erase_player(id, by=self.actor)
        return Response(status=204)
