"""Tokens, launch codes and operator keys: random secrets, shown once and stored hashed."""

import hashlib
import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple, cast
from uuid import UUID, uuid4

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from casino.players import accounts, events, staff
from casino.players.models import HOUSE, OperatorKey, Player, Scope, Staff, Token
from casino.players.models.operators import default_scopes
from casino.refusals import Conflict, Invalid, Unauthenticated

LIFETIMES = {
    Token.Kind.BEARER: timedelta(hours=24),
    Token.Kind.LAUNCH_CODE: timedelta(minutes=2),
    Token.Kind.RESET_CODE: timedelta(hours=1),
}
# A key's last use is written this seldom, so that its requests do not queue on its row.
LAST_USE_PRECISION = timedelta(minutes=1)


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
    # Play tells a seamless player by the token's session, which saves every other player a query.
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


def find(secret: str, kind: Token.Kind = Token.Kind.BEARER) -> Token | None:
    live = Token.objects.filter(digest=digest(secret), kind=kind, expires_at__gt=timezone.now())
    return live.first()


def redeem(launch_code: str) -> tuple[Issued, dict[str, Any] | None]:
    """A token in place of the code, and what the operator sent with it."""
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


@transaction.atomic
def create_operator_key(
    name: str,
    *,
    operator: str = HOUSE,
    scopes: Collection[str] | None = None,
    by: str = events.SYSTEM,
    reason: str = "",
) -> str:
    """While approvals are on, a key that a member of staff makes works only once it is approved."""
    scopes = default_scopes(operator) if scopes is None else scopes
    if not scopes or not set(scopes) <= set(Scope):
        raise Invalid("invalid_choice", f"Choose scopes from: {', '.join(Scope)}.", "scopes")
    if Scope.METRICS in scopes and operator != HOUSE:
        detail = "The metrics span all operators, so only a key of house may read them."
        raise Invalid("invalid_choice", detail, "scopes")

    secret = "op_" + secrets.token_hex(32)
    key = OperatorKey(name=name.strip(), digest=digest(secret), operator_id=operator)
    key.scopes = [scope for scope in Scope.values if scope in scopes]
    if settings.APPROVAL_ABOVE is not None and (maker := staff.behind(by)):
        staff.require_confirmed(maker)
        key.asked_by = by
    key.full_clean()
    key.save()
    events.record(
        "operator_key_created",
        by=by,
        operator=operator,
        subject=key.actor,
        reason=reason,
        after={"operator": operator, "scopes": key.scopes},
    )
    return secret


@transaction.atomic
def approve_operator_key(key: OperatorKey, member: Staff, *, reason: str) -> None:
    key = OperatorKey.objects.select_for_update().get(pk=key.pk)
    if key.revoked_at:
        raise Conflict("already_decided", "Too late: this key is not waiting.")
    if key.asked_by is None:
        return  # It works already, as after a double click.
    staff.require_second_person(member, "players.change_operatorkey", asked_by=key.asked_by)
    maker = staff.behind(key.asked_by)
    if not (
        maker and maker.has_perm("players.add_operatorkey") and maker.works_for(key.operator_id)
    ):
        raise Conflict("out_of_date", f"{maker} may no longer make a key. Revoke it.")
    key.asked_by = None
    key.save(update_fields=["asked_by"])
    by = events.staff_named(member.username)
    events.record(
        "operator_key_approved", by=by, operator=key.operator_id, subject=key.actor, reason=reason
    )


def find_operator_key(secret: str) -> OperatorKey | None:
    working = OperatorKey.objects.filter(revoked_at=None, asked_by=None)
    return working.filter(digest=digest(secret)).select_related("operator").first()


def key_behind(actor: str) -> OperatorKey | None:
    """The key that an actor of the event log names, if it names one."""
    named = re.fullmatch(r"operator:.* \(key (\d+)\)", actor, re.DOTALL)
    return OperatorKey.objects.filter(pk=named[1]).first() if named else None


def note_use(key: OperatorKey) -> None:
    now = timezone.now()
    if key.last_used_at and abs(now - key.last_used_at) < LAST_USE_PRECISION:
        return
    # A request that only reads must still work while the database takes no writes.
    with suppress(DatabaseError), transaction.atomic():
        free = OperatorKey.objects.filter(pk=key.pk).select_for_update(skip_locked=True)
        OperatorKey.objects.filter(pk__in=free.values("pk")).update(last_used_at=now)
