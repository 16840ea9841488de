"""The operator's routes for a player who already exists."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.operators.models import Scope
from casino.players import accounts
from casino.players.api.access import OperatorView
from casino.players.api.serializers import (
    PlayerChangeSerializer,
    PlayerSerializer,
)


class OnePlayer(OperatorView):
    # Erasure spans the apps, so a subclass in `backoffice.api.erasure` adds DELETE and is routed.
    write_scope = Scope.PLAYERS

    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Get a player."""
        return Response(PlayerSerializer(accounts.find(id)).data)

    @extend_schema(request=PlayerChangeSerializer, responses=PlayerSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Change a player's status or VIP standing."""
        player = accounts.amend(id, **PlayerChangeSerializer.body(request), by=self.actor)
        return Response(PlayerSerializer(player).data)
