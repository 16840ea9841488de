"""A player's own routes."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from casino.api.proxies import client_address
from casino.api.schema import refusals
from casino.api.views import PublicView
from casino.players import accounts, passwords, tokens
from casino.players.api import examples
from casino.players.api.access import PlayerView
from casino.players.api.serializers import (
    PasswordChangeSerializer,
    PlayerSerializer,
    SignedInSerializer,
    SignInSerializer,
)


class Tokens(PublicView):
    @extend_schema(
        tags=["players"],
        request=SignInSerializer,
        examples=examples.ACCOUNT,
        responses={201: SignedInSerializer, 401: refusals("authentication_failed")},
    )
    def post(self, request: Request) -> Response:
        """Sign in."""
        body, launch = SignInSerializer.body(request), None
        if "launch_code" in body:
            issued, launch = tokens.redeem(body["launch_code"])
        elif "reset_code" in body:
            issued = passwords.reset(**body)
        else:
            issued = passwords.sign_in(**body, address=client_address(request))
        answer = issued._asdict() | {"launch": launch}
        return Response(SignedInSerializer(answer).data, status=201)


class CurrentToken(PlayerView):
    @extend_schema(tags=["players"], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign out."""
        self.token.delete()
        return Response(status=204)


class Me(PlayerView):
    @extend_schema(tags=["players"], responses=PlayerSerializer)
    def get(self, request: Request) -> Response:
        """Get my account."""
        return Response(PlayerSerializer(accounts.find(self.player_id)).data)


class MyPassword(PlayerView):
    @extend_schema(
        tags=["players"],
        request=PasswordChangeSerializer,
        examples=examples.NEW_PASSWORD,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        """Change my password.

        This signs the player out everywhere else.
        """
        body = PasswordChangeSerializer.body(request)
        passwords.change(self.token, **body, address=client_address(request))
        return Response(status=204)
