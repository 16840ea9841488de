"""Players' tokens, launch codes and reset codes: random secrets, shown once and stored hashed."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID, uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from casino.event_log import events
from casino.operators.models import HOUSE
from casino.players import accounts
from casino.players.models import Player, Token
from casino.refusals import Unauthenticated

LIFETIMES = {
    Token.Kind.BEARER: timedelta(hours=24),
    Token.Kind.LAUNCH_CODE: timedelta(minutes=2),
    Token.Kind.RESET_CODE: timedelta(hours=1),
}


class Issued(NamedTuple):
    token: str
    expires_at: datetime


def digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue(
    player: Player,
    kind: Token.Kind = Token.Kind.BEARER,
    *,
    launch: dict[str, Any] | None = None,
    session: str | None = None,
) -> Issued:
    accounts.require_not_erased(player)
    # Only a seamless player's token has a session, so play can tell such a player with no query.
    if session is None and player.operator_id != HOUSE and player.operator.seamless:
        session = str(uuid4())
    now = timezone.now()
    issued = Issued(secrets.token_hex(32), now + LIFETIMES[kind])
    Token.objects.create(
        digest=digest(issued.token),
        player=player,
        kind=kind,
        created_at=now,
        expires_at=issued.expires_at,
        launch=launch,
        session=session,
    )
    return issued


def live(kind: Token.Kind) -> QuerySet[Token]:
    return Token.objects.filter(kind=kind, expires_at__gt=timezone.now())


def find(secret: str, kind: Token.Kind = Token.Kind.BEARER) -> Token | None:
    return live(kind).filter(digest=digest(secret)).first()


def redeem(launch_code: str) -> tuple[Issued, dict[str, Any] | None]:
    """Exchange a launch code for a token. Also return what the operator sent with the code."""
    if code := find(launch_code, Token.Kind.LAUNCH_CODE):
        with accounts.locked(code.player_id) as player:
            deleted, _ = code.delete()
            if deleted:  # If requests race, only the one that deletes the code succeeds.
                return issue(player, launch=code.launch, session=code.session), code.launch
    elif opened := import_string(settings.REDEEM_DEMO)(launch_code):
        return cast(tuple[Issued, dict[str, Any]], opened)
    raise Unauthenticated("authentication_failed", "The launch code is wrong, used or expired.")


def revoke_all(player_id: UUID, *, by: str, reason: str = "") -> None:
    with accounts.locked(player_id) as player:
        player.tokens.all().delete()
        events.record("signed_out_everywhere", by=by, player_id=player_id, reason=reason)
