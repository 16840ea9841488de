"""A handover records that one member of staff set up another's account.

They could then sign in as that member, and be both of the people that an approval needs. So while
approvals are on, the account can neither move money nor approve until a third member confirms it.
"""

import hashlib

from django.conf import settings
from django.contrib.auth.models import Permission
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from casino.event_log import events
from casino.operators.models import HOUSE
from casino.refusals import Conflict, Forbidden
from casino.staff.models import Handover, Staff
from casino.staff.permissions import require_permissions

MAY_CONFIRM = "backoffice.adjust"


def require_confirmed(member: Staff) -> None:
    if settings.APPROVAL_ABOVE is not None and open_handovers(member).exists():
        raise Forbidden(
            "account_unconfirmed",
            f"Someone else set up the account {member}, or promoted it. Its owner must replace any "
            "password they were given, and a third member must then confirm it under Handovers.",
        )


def open_handovers(member: Staff) -> QuerySet[Handover]:
    return Handover.objects.filter(member=member, confirmed_by=None).order_by("id")


def hand_over(member: Staff, cause: Handover.Cause, *, by: Staff) -> Handover | None:
    """Record that `by` may be able to sign in as `member`. Call it in the cause's transaction."""
    if settings.APPROVAL_ABOVE is None or member == by:
        return None
    # Otherwise one person could make a second account, use it to make a third, and confirm that.
    require_confirmed(by)
    member = member.lock()
    # A promotion gives nobody the password, so that need not change.
    mark = "" if cause == Handover.Cause.PROMOTED else _password_mark(member)
    return Handover.objects.create(member=member, cause=cause, made_by=by, password_mark=mark)


def unprivileged_members() -> set[Staff]:
    """The members who can only read, and look after players.

    Such an account may be shared, or be someone's second, so it must be confirmed when promoted.
    """
    harmless = Q(codename__startswith="view_") | Q(codename="change_player")
    powers = Permission.objects.exclude(harmless)
    members = Staff.objects.filter(is_superuser=False)
    return set(members.exclude(groups__permissions__in=powers).exclude(user_permissions__in=powers))


@transaction.atomic
def confirm(handover: Handover, by: Staff, *, reason: str) -> None:
    """Confirm that only an account's owner can sign in to it. This closes all its handovers."""
    member = handover.member.lock()
    handovers = list(open_handovers(member))
    require_permissions(by, [MAY_CONFIRM])
    if by.operator_id:
        raise Forbidden("permission_denied", f"{by} is confined to one operator.")
    if Handover.objects.filter(pk=handover.pk, confirmed_by=by).exists():
        return  # It was sent twice, as by a double click.
    if handover not in handovers:
        raise Conflict("already_decided", "This has been confirmed already.")
    if by == member or any(it.made_by == by for it in handovers):
        detail = "Neither the account's owner nor anyone who set it up can confirm it."
        raise Forbidden("own_request", detail)
    require_confirmed(by)
    if handover != handovers[-1]:
        raise Conflict("out_of_date", "The account has been handed over again. Confirm the newest.")
    if _password_mark(member) in [it.password_mark for it in handovers]:
        raise Conflict("password_unchanged", f"{member} must first choose a new password.")

    open_handovers(member).update(confirmed_by=by, confirmed_at=timezone.now())
    events.record(
        "handover_confirmed", by=by.actor, subject=member.username, reason=reason, operator=HOUSE
    )


def _password_mark(member: Staff) -> str:
    return hashlib.sha256(member.password.encode()).hexdigest()
