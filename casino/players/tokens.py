"""Tokens, launch codes and operator keys: random secrets, shown once and stored hashed."""

import hashlib
import secrets
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from casino.players import accounts, events, staff
from casino.players.models import OperatorKey, Player, Staff, Token
from casino.refusals import Conflict, Unauthenticated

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


def issue(player: Player, kind: Token.Kind = Token.Kind.BEARER) -> Issued:
    now = timezone.now()
    issued = Issued(secrets.token_hex(32), now + LIFETIMES[kind])
    Token.objects.create(
        digest=digest(issued.token),
        player=player,
        kind=kind,
        created_at=now,
        expires_at=issued.expires_at,
    )
    return issued


def find(secret: str, kind: Token.Kind = Token.Kind.BEARER) -> Token | None:
    live = Token.objects.filter(digest=digest(secret), kind=kind, expires_at__gt=timezone.now())
    return live.first()


def redeem(launch_code: str) -> Issued:
    if code := find(launch_code, Token.Kind.LAUNCH_CODE):
        with accounts.locked(code.player_id) as player:
            deleted, _ = code.delete()
            if deleted:  # If requests race, only the one that deletes the code succeeds.
                return issue(player)
    raise Unauthenticated("authentication_failed", "The launch code is wrong, used or expired.")


def revoke_all(player_id: UUID, *, by: str, reason: str = "") -> None:
    with accounts.locked(player_id) as player:
        player.tokens.all().delete()
        events.record("signed_out_everywhere", by=by, player_id=player_id, reason=reason)


@transaction.atomic
def create_operator_key(name: str, *, by: str = events.SYSTEM, reason: str = "") -> str:
    """While approvals are on, a key that a member of staff makes works only once it is approved."""
    secret = "op_" + secrets.token_hex(32)
    key = OperatorKey(name=name.strip(), digest=digest(secret))
    if settings.APPROVAL_ABOVE is not None and (maker := staff.behind(by)):
        staff.require_confirmed(maker)
        key.asked_by = by
    key.full_clean()
    key.save()
    events.record("operator_key_created", by=by, subject=key.actor, reason=reason)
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
    if not (maker and maker.has_perm("players.add_operatorkey")):
        raise Conflict("out_of_date", f"{maker} may no longer make a key. Revoke it.")
    key.asked_by = None
    key.save(update_fields=["asked_by"])
    by = events.staff_named(member.username)
    events.record("operator_key_approved", by=by, subject=key.actor, reason=reason)


def find_operator_key(secret: str) -> OperatorKey | None:
    working = OperatorKey.objects.filter(revoked_at=None, asked_by=None)
    return working.filter(digest=digest(secret)).first()
