"""What a member of staff may do and see."""

from collections.abc import Collection
from typing import cast

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.http import HttpRequest

from casino.event_log import actions
from casino.event_log.models import Event
from casino.operators.models import HOUSE
from casino.refusals import Forbidden
from casino.staff.models import Staff


def signed_in(request: HttpRequest) -> Staff:
    """The member who sent a request to the admin."""
    return cast(Staff, request.user)


def require_permissions(member: Staff, permissions: Collection[str]) -> None:
    # Read the row again: the caller's copy may be old, and Django caches permissions on it.
    current = Staff.objects.filter(pk=member.pk, is_active=True).first()
    if current is None or not current.has_perms(permissions):
        raise Forbidden("permission_denied", f"{member} does not have the right to do this.")


def visible_events(member: Staff) -> Q:
    """Hide the events of the whole installation from a member who is confined to the house.

    Those events are stored as the house's, so isolation by operator would let them through.
    """
    if member.operator_id != HOUSE:
        return Q()
    return Q(player__isnull=False) | Q(action__in=actions.of_one_operator())


def known_staff(operator: str | None, visible: Q) -> QuerySet[Staff]:
    """The members whom an operator may name: its own, and the actors of its `visible` events."""
    members = Staff.objects.order_by("username")
    if operator is None:
        return members
    own = Q(operator=operator) | Q(operator=None) if operator == HOUSE else Q(operator=operator)
    actor = Concat(Value(Staff.ACTOR_PREFIX), OuterRef("username"))
    return members.filter(own | Exists(Event.objects.filter(visible, actor=actor)))
