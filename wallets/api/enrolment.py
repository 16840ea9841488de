"""The routes that create players. They are in this app because a new player is given wallets."""

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.paging import page, page_of
from casino.api.proxies import client_address
from casino.api.schema import example, refusals
from casino.api.views import PublicView
from casino.operators.models import HOUSE, Scope
from casino.players import accounts, attempts
from casino.players.api import examples
from casino.players.api.access import OperatorView
from casino.players.api.serializers import (
    NewPlayerSerializer,
    PlayerQuery,
    PlayerSerializer,
    RegistrationSerializer,
)
from casino.players.models import Player
from casino.refusals import Forbidden
from wallets import grants


class Registration(PublicView):
    @extend_schema(
        request=RegistrationSerializer,
        examples=examples.ACCOUNT,
        responses={
            201: PlayerSerializer,
            403: refusals("registration_closed"),
            409: refusals("username_taken"),
        },
    )
    def post(self, request: Request) -> Response:
        """Register, and start with play money."""
        if not settings.REGISTRATION_OPEN:
            raise Forbidden("registration_closed", "Players cannot register themselves here.")
        body = RegistrationSerializer.body(request)
        attempts.REGISTRATION_FROM_ADDRESS.spend(client_address(request))
        player = grants.enrol(**body, operator=HOUSE)
        return Response(PlayerSerializer(player).data, status=201)


class Players(OperatorView):
    write_scope = Scope.PLAYERS

    @extend_schema(parameters=[PlayerQuery], responses=page_of(PlayerSerializer))
    def get(self, request: Request) -> Response:
        """List the players, newest first."""
        query = PlayerQuery.query(request)
        players = Player.objects.all()
        if "external_id" in query:
            found = accounts.with_external_id(self.operator.slug, query["external_id"])
            players = players.filter(pk=found.pk) if found else players.none()
        return page(request, query, players, PlayerSerializer, order="-id")

    @extend_schema(
        request=NewPlayerSerializer,
        examples=[example("By your own id", external_id="customer-1")],
        responses={201: PlayerSerializer, 409: refusals("username_taken")},
    )
    def post(self, request: Request) -> Response:
        """Make a player who has no password.

        The same `external_id` again gives the same player. A GUID is the same in any case.
        """
        body = NewPlayerSerializer.body(request)
        player = grants.enrol(**body, by=self.actor, operator=self.operator.slug)
        return Response(PlayerSerializer(player).data, status=201)
