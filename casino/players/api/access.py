"""Who may call a route. A view says so by its base class."""

from collections.abc import Callable
from typing import Any, cast
from uuid import UUID

from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from casino.api import throttling
from casino.api.views import View
from casino.database import plain_sql
from casino.players import models, tokens
from casino.players.models import Token

TOKEN = plain_sql.Columns(Token, "t", "id player")
FIND_TOKEN = f"""SELECT {TOKEN} FROM players_token t
    WHERE digest = :digest AND kind = 'bearer' AND expires_at > :now"""


class Bearer(BaseAuthentication):
    wanted: str
    find: Callable[[str], object | None]

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        header = request.META.get("HTTP_AUTHORIZATION", "").split()
        if not header:
            return None
        if len(header) != 2 or header[0].lower() != "bearer":
            raise AuthenticationFailed(f"Send 'Authorization: Bearer <{self.wanted}>'.")
        credential = self.find(header[1])
        if credential is None:
            raise AuthenticationFailed(
                f"This is no {self.wanted}, or it has expired or been revoked."
            )
        return credential, credential

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class PlayerToken(Bearer):
    wanted = "player token"

    @staticmethod
    def find(secret: str) -> Token | None:
        rows = plain_sql.run(FIND_TOKEN, digest=tokens.digest(secret), now=timezone.now())
        return TOKEN.read(rows[0]) if rows else None


class OperatorKey(Bearer):
    wanted = "operator key"
    find = staticmethod(tokens.find_operator_key)


class PlayerView(View):
    authentication_classes = (PlayerToken,)

    def check_throttles(self, request: Request) -> None:
        throttling.spend(self.player_id.hex)

    @property
    def token(self) -> Token:
        return cast(Token, self.request.auth)

    @property
    def player_id(self) -> UUID:
        return self.token.player_id


class OperatorView(View):
    authentication_classes = (OperatorKey,)

    @property
    def actor(self) -> str:
        return cast(models.OperatorKey, self.request.auth).actor


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = Bearer
    match_subclasses = True

    def __init__(self, target: Bearer) -> None:
        self.target = target
        self.name = type(target).__name__

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": f"The {self.target.wanted}."}
