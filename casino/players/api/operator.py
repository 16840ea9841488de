"""The operator's routes for a player who already exists."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.fields import Input
from casino.api.paging import public_url
from casino.players import accounts, events, tokens
from casino.players.api.access import OperatorView
from casino.players.api.serializers import (
    ExclusionSerializer,
    LaunchSerializer,
    NewExclusionSerializer,
    PlayerChangeSerializer,
    PlayerSerializer,
)
from casino.players.models import Scope, Token


class OnePlayer(OperatorView):
    # Erasure spans the apps, so `backoffice.api.erasure` adds DELETE to this, and has the route.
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


class PlayerTokens(OperatorView):
    write_scope = Scope.PLAYERS

    @extend_schema(request=None, responses={201: LaunchSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Sign a player in."""
        Input.body(request)
        with accounts.locked(id) as player:
            issued = tokens.issue(player)
            code = tokens.issue(player, Token.Kind.LAUNCH_CODE)
            events.record("token_issued", by=self.actor, player_id=id)
        # Browsers do not send a fragment, so the code stays out of server and proxy logs.
        launch_url = public_url(request, f"/#launch_code={code.token}")
        launch = LaunchSerializer(issued._asdict() | {"launch_url": launch_url})
        return Response(launch.data, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Sign a player out everywhere."""
        tokens.revoke_all(id, by=self.actor)
        return Response(status=204)


class PlayerExclusions(OperatorView):
    write_scope = Scope.PLAYERS

    @extend_schema(request=NewExclusionSerializer, responses={201: ExclusionSerializer})
    def post(self, request: Request, id: UUID) -> Response:
        """Exclude a player at their request."""
        until = NewExclusionSerializer.body(request)["until"]
        player = accounts.exclude_until(id, until, by=self.actor)
        return Response(ExclusionSerializer(player).data, status=201)
