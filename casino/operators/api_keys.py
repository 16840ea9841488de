"""An operator's API keys: random secrets, shown once and stored hashed."""

import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, transaction
from django.utils import timezone

from casino.event_log import events
from casino.operators.models import HOUSE, OperatorKey, Scope, default_scopes
from casino.players.tokens import digest
from casino.refusals import Conflict, Invalid
from casino.staff import members
from casino.staff.models import Staff

# A key's last use is written this seldom, so that its requests do not queue on its row.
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
    if settings.APPROVAL_ABOVE is not None and (maker := members.behind(by)):
        members.require_confirmed(maker)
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
def approve(key: OperatorKey, member: Staff, *, reason: str) -> None:
    key = OperatorKey.objects.select_for_update().get(pk=key.pk)
    if key.revoked_at:
        raise Conflict("already_decided", "Too late: this key is not waiting.")
    if key.asked_by is None:
        return  # It works already, as after a double click.
    members.require_second_person(member, "players.change_operatorkey", asked_by=key.asked_by)
    maker = members.behind(key.asked_by)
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


def find(secret: str) -> OperatorKey | None:
    working = OperatorKey.objects.filter(revoked_at=None, asked_by=None)
    return working.filter(digest=digest(secret)).select_related("operator").first()


def behind(actor: str) -> OperatorKey | None:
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
