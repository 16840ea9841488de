from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.event_log import events
from casino.operators.models import Scope
from casino.players.api import examples
from casino.players.api.access import OperatorView, PlayerView
from casino.players.api.serializers import ExclusionSerializer, NewExclusionSerializer
from play import exclusions


class MyExclusions(PlayerView):
    @extend_schema(
        tags=["players"],
        request=NewExclusionSerializer,
        examples=examples.EXCLUSION,
        responses={201: ExclusionSerializer},
    )
    def post(self, request: Request) -> Response:
        """Exclude myself.

        Deals, deposits and refills are then refused, and free bets are cancelled.
        """
        return _exclude(request, self.player_id, events.PLAYER)


class PlayerExclusions(OperatorView):
    write_scope = Scope.PLAYERS

    @extend_schema(
        request=NewExclusionSerializer,
        examples=examples.EXCLUSION,
        responses={201: ExclusionSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Exclude a player at their request."""
        return _exclude(request, id, self.actor)


def _exclude(request: Request, player_id: UUID, by: str) -> Response:
    player = exclusions.exclude(player_id, NewExclusionSerializer.body(request)["until"], by=by)
    return Response(ExclusionSerializer(player).data, status=201)
