"""Whether a member of staff may act, and whether their account is in their own hands.

Whoever sets up another member's account can sign in as them, and would then be both of the two
people that an approval needs. So while approvals are on, that is recorded as a handover, and the
account has no say over money until a third member confirms it.
"""

import hashlib
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import hashers
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from casino.event_log import actions, events
from casino.event_log.models import Event
from casino.operators.models import HOUSE
from casino.refusals import Conflict, Forbidden
from casino.staff.models import Handover, Staff

MAY_CONFIRM = "backoffice.adjust"


def require_permission(member: Staff, permission: str) -> None:
    # Read the row again: the caller's copy may be old, and Django caches permissions on it.
    current = Staff.objects.filter(pk=member.pk, is_active=True).first()
    if current is None or not current.has_perm(permission):
        raise Forbidden("permission_denied", f"{member} does not have the right to do this.")


def require_confirmed(member: Staff) -> None:
    if settings.APPROVAL_ABOVE is not None and open_handovers(member).exists():
        raise Forbidden(
            "account_unconfirmed",
            f"Someone else set up the account {member}, or promoted it. Its owner must replace any "
            "password they were given, and a third member must then confirm it under Handovers.",
        )


def require_second_person(member: Staff, permission: str, *, asked_by: str) -> None:
    """Refuse anyone who may not approve what `asked_by`, an actor of the event log, asked for."""
    if could_have_asked(member, asked_by):
        whose = "your request" if behind(asked_by) else "what a key that you made asks for"
        raise Forbidden("own_request", f"Another member of staff must approve {whose}.")
    require_permission(member, permission)
    require_confirmed(member)


def could_have_asked(member: Staff, actor: str) -> bool:
    """Whether the actor is this member, or a key that they made, and so have seen."""
    name = events.staff_named(member.username)
    made = Event.objects.filter(subject=actor, action="operator_key_created", actor=name)
    return actor == name or made.exists()


def behind(actor: str) -> Staff | None:
    """The member of staff whom an actor of the event log names, if it names one."""
    kind, _, username = actor.partition(":")
    return Staff.objects.filter(username=username).first() if kind == "staff" else None


def known_to(member: Staff) -> QuerySet[Staff]:
    """The members that this one may list. A confined member knows only their operator's."""
    members = Staff.objects.order_by("username")
    return members.filter(operator=member.operator_id) if member.operator_id else members


def events_open_to(member: Staff) -> Q:
    """The house's log also has the events of the whole installation. Keep those from the confined.

    An event with no player is the house's own only if its action says so.
    """
    if member.operator_id != HOUSE:
        return Q()
    return Q(player__isnull=False) | Q(action__in=actions.of_one_operator())


def open_handovers(member: Staff) -> QuerySet[Handover]:
    return Handover.objects.filter(member=member, confirmed_by=None).order_by("id")


def hand_over(member: Staff, cause: Handover.Cause, *, by: Staff) -> Handover | None:
    """Note that `by` may now be able to sign in as `member`. Call it in the same transaction."""
    if settings.APPROVAL_ABOVE is None or member == by:
        return None
    # Otherwise one person could make a second account, use it to make a third, and confirm that.
    require_confirmed(by)
    member = _locked(member)
    # A promotion gives nobody the password, so that need not change.
    mark = "" if cause == Handover.Cause.PROMOTED else _password_mark(member)
    return Handover.objects.create(member=member, cause=cause, made_by=by, password_mark=mark)


def without_a_say() -> set[Staff]:
    """The members who can only read, and look after players.

    Such an account may be shared, or be someone's second, so it must be confirmed when promoted.
    """
    harmless = Q(codename__startswith="view_") | Q(codename="change_player")
    powers = Permission.objects.exclude(harmless)
    members = Staff.objects.filter(is_superuser=False)
    return set(members.exclude(groups__permissions__in=powers).exclude(user_permissions__in=powers))


@transaction.atomic
def confirm(handover: Handover, by: Staff, *, reason: str) -> None:
    """Vouch that only its owner can sign in to the account. Its earlier handovers close too."""
    member = _locked(handover.member)
    handovers = list(open_handovers(member))
    require_permission(by, MAY_CONFIRM)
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
    actor = events.staff_named(by.username)
    events.record(
        "handover_confirmed", by=actor, subject=member.username, reason=reason, operator=HOUSE
    )


def end_sessions(member: Staff, *, keep: str | None = None) -> None:
    """Sign the member out everywhere, except in the session with the key `keep`."""
    # Only staff have sessions, so there are few to read.
    for session in Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=keep):
        if session.get_decoded().get(auth.SESSION_KEY) == str(member.pk):
            session.delete()


class PasswordIsNotTheName:
    """A password validator. Players' passwords are checked with no user, so it passes them."""

    def validate(self, password: str, user: Any = None) -> None:
        if isinstance(user, Staff) and user.is_named(password):
            raise ValidationError("The password cannot be the username.", "password_is_name")

    def get_help_text(self) -> str:
        return "Your password cannot be your username."


class PasswordIsNotTheOneHandedOver:
    """A password validator. Typing the same password again would give it a new mark."""

    def validate(self, password: str, user: Any = None) -> None:
        is_handed_over = isinstance(user, Staff) and user.pk and open_handovers(user).exists()
        if is_handed_over and hashers.check_password(password, user.password):
            raise ValidationError("Choose a password other than this one.", "password_unchanged")

    def get_help_text(self) -> str:
        return "If someone else chose your password, choose a different one."


def _locked(member: Staff) -> Staff:
    return Staff.objects.select_for_update(no_key=True).get(pk=member.pk)


def _password_mark(member: Staff) -> str:
    return hashlib.sha256(member.password.encode()).hexdigest()
