"""The operator's routes for a player who already exists."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.operators.models import Scope
from casino.players import accounts
from casino.players.api import examples
from casino.players.api.access import OperatorView
from casino.players.api.serializers import (
    ExclusionSerializer,
    NewExclusionSerializer,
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


class PlayerExclusions(OperatorView):
    write_scope = Scope.PLAYERS

    @extend_schema(
        request=NewExclusionSerializer,
        examples=examples.EXCLUSION,
        responses={201: ExclusionSerializer},
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Exclude a player at their request."""
        until = NewExclusionSerializer.body(request)["until"]
        player = accounts.exclude_until(id, until, by=self.actor)
        return Response(ExclusionSerializer(player).data, status=201)
