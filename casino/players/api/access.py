"""Who may call a route. A view says so by its base class."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from casino import pausing
from casino.api import throttling
from casino.api.views import PublicView, View
from casino.database import bulk, plain_sql
from casino.operators import api_keys, isolation, models
from casino.operators.models import HOUSE, Operator, Scope
from casino.players import tokens
from casino.players.models import Player, Token
from casino.refusals import Forbidden

TOKEN = plain_sql.Columns(Token, "t", "id player session")
FIND_TOKEN = bulk.select(
    f"""SELECT {TOKEN} FROM players_token t
    WHERE digest = :digest AND kind = 'bearer' AND expires_at > :now""",
    digest="text",
    now="timestamptz",
)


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
        return pausing.together(_find_tokens, tokens.digest(secret))


def _find_tokens(digests: list[str]) -> list[Token | None]:
    now = timezone.now()
    (found,) = plain_sql.run_bulk((FIND_TOKEN, [{"digest": it, "now": now} for it in digests]))
    return [TOKEN.read(rows[0]) if rows else None for rows in found]


class OperatorKey(Bearer):
    wanted = "operator key"
    find = staticmethod(api_keys.find)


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
    """Runs confined to the key's operator, so that no other's rows exist for it."""

    authentication_classes = (OperatorKey,)

    read_scope = Scope.READ  # What a GET needs.
    write_scope: Scope  # What any other method needs.
    house_only: tuple[str, ...] = ()  # The methods that concern every operator.

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # DRF finds the key inside `dispatch`, so `initial` is what begins the confinement.
        with ExitStack() as self.confinement:
            return isolation.keep_while_streaming(super().dispatch(request, *args, **kwargs))

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.confinement.enter_context(isolation.confined_to(self.operator.slug))
        api_keys.note_use(self.key)
        if request.method in self.allowed_methods:
            self._require_scope(request.method)

    @classmethod
    def scope_for(cls, method: str) -> Scope:
        return cls.read_scope if method in SAFE_METHODS else cls.write_scope

    @property
    def key(self) -> models.OperatorKey:
        return cast(models.OperatorKey, self.request.auth)

    @property
    def operator(self) -> Operator:
        return self.key.operator

    @property
    def actor(self) -> str:
        return self.key.actor

    def _require_scope(self, method: str) -> None:
        if method.replace("HEAD", "GET") in self.house_only and self.operator.slug != HOUSE:
            detail = "This concerns every operator, so it needs a key of house."
            raise Forbidden("scope_missing", detail)
        if (scope := self.scope_for(method)) not in self.key.scopes:
            detail = f"This needs the scope {scope}. The key has: {', '.join(self.key.scopes)}."
            raise Forbidden("scope_missing", detail)


class OfferView(PublicView):
    """Needs no token. With one, it shows what the caller's operator offers, not the house."""

    @cached_property
    def player(self) -> Player | None:
        token = PlayerToken.find(self._secret) if self._secret else None
        players = Player.objects.select_related("operator")
        return players.get(pk=token.player_id) if token else None

    @property
    def operator(self) -> Operator:
        if self.player:
            return self.player.operator
        if self._secret and (key := OperatorKey.find(self._secret)):
            return key.operator
        return Operator.objects.get(slug=HOUSE)

    @property
    def _secret(self) -> str:
        return str(self.request.META.get("HTTP_AUTHORIZATION", "")).strip().rpartition(" ")[2]


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = Bearer
    match_subclasses = True

    def __init__(self, target: Bearer) -> None:
        self.target = target
        self.name = type(target).__name__

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": f"The {self.target.wanted}."}
