"""An operator's API keys: random secrets, shown once and stored hashed."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from casino import pausing
from casino.event_log import events
from casino.operators.models import HOUSE, HOUSE_SCOPES, OperatorKey, Scope
from casino.players.tokens import digest
from casino.refusals import Conflict, Invalid
from casino.staff import handovers, second_person
from casino.staff.models import Staff

MAY_CREATE, MAY_CHANGE = "players.add_operatorkey", "players.change_operatorkey"
DEFAULT_SCOPES = (Scope.READ, Scope.PLAYERS, Scope.MONEY)
# A key's last use is written only this often, so that its requests do not queue on its row.
LAST_USE_PRECISION = timedelta(minutes=1)


@transaction.atomic
def create(
    name: str,
    *,
    operator: str,
    scopes: Collection[str] | None = None,
    by: str = events.SYSTEM,
    reason: str = "",
) -> str:
    """Make a key and return its secret. While approvals are on, one made by staff must wait."""
    if scopes is None:
        scopes = [*DEFAULT_SCOPES, Scope.METRICS] if operator == HOUSE else DEFAULT_SCOPES
    if not scopes or not set(scopes) <= set(Scope):
        raise Invalid("invalid_choice", f"Choose scopes from: {', '.join(Scope)}.", "scopes")
    for scope in HOUSE_SCOPES:
        if scope in scopes and operator != HOUSE:
            detail = f"The scope {scope} spans all operators, so only a key of house may have it."
            raise Invalid("invalid_choice", detail, "scopes")

    secret = "op_" + secrets.token_hex(32)
    key = OperatorKey(name=name.strip(), digest=digest(secret), operator_id=operator)
    key.scopes = [scope for scope in Scope.values if scope in scopes]
    maker = second_person.author_named(by)
    if settings.APPROVAL_ABOVE is not None and isinstance(maker, Staff):
        handovers.require_confirmed(maker)
        key.asked_by = by
    key.full_clean()
    key.save()
    _record("operator_key_created", key, by, reason, {"operator": operator, "scopes": key.scopes})
    return secret


@transaction.atomic
def approve(key: OperatorKey, member: Staff, *, reason: str) -> None:
    key = OperatorKey.objects.select_for_update().get(pk=key.pk)
    if key.revoked_at:
        raise Conflict("already_decided", "Too late: this key is not waiting.")
    if key.asked_by is None:
        return  # It works already, as after a double click.
    second_person.require_second_person(member, [MAY_CHANGE], asked_by=key.asked_by)
    maker = second_person.author_named(key.asked_by)
    if not (maker and second_person.may_still_ask(maker, [MAY_CREATE], key.operator_id)):
        raise Conflict("out_of_date", f"{maker} may no longer make a key. Revoke it.")
    key.asked_by = None
    key.save(update_fields=["asked_by"])
    _record("operator_key_approved", key, member.actor, reason)


@transaction.atomic
def revoke(key: OperatorKey, *, by: str, reason: str) -> None:
    if OperatorKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        _record("operator_key_revoked", key, by, reason)


def find(secret: str) -> OperatorKey | None:
    working = OperatorKey.objects.filter(revoked_at=None, asked_by=None)
    return working.filter(digest=digest(secret)).select_related("operator").first()


def note_use(key: OperatorKey) -> None:
    now = timezone.now()
    if not key.last_used_at or abs(now - key.last_used_at) >= LAST_USE_PRECISION:
        pausing.alone(lambda: _write_last_use(key, now))


def _write_last_use(key: OperatorKey, now: datetime) -> None:
    # A request that only reads must still work while the database takes no writes.
    with suppress(DatabaseError), transaction.atomic():
        free = OperatorKey.objects.filter(pk=key.pk).select_for_update(skip_locked=True)
        OperatorKey.objects.filter(pk__in=free.values("pk")).update(last_used_at=now)


def _record(action: str, key: OperatorKey, by: str, reason: str, after: object = None) -> None:
    events.record(
        action, by=by, operator=key.operator_id, subject=key.actor, reason=reason, after=after
    )
