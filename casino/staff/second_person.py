"""The rules that every approval shares: who may decide, how often, and for whom.

Whoever asks is an author: a member of staff or an operator's key. An actor is the name that the
event log gives them.
"""

import re
from collections.abc import Collection

from django.db import models
from django.utils import timezone

from casino.event_log.models import Event
from casino.operators.models import OperatorKey, Scope
from casino.refusals import Conflict, Forbidden
from casino.staff.handovers import require_confirmed
from casino.staff.models import Staff
from casino.staff.permissions import require_permissions

Author = Staff | OperatorKey


class ApprovalRequest(models.Model):
    """A request that may have to wait for a second member of staff, and its outcome."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        REFUSED = "refused"  # A check failed, such as the one on the balance.
        DECLINED = "declined"  # A member of staff turned it down.

    status = models.CharField(max_length=16, choices=Status, db_index=True)
    refusal = models.TextField(blank=True)
    decided_by = models.ForeignKey(
        Staff, models.PROTECT, null=True, related_name="+", db_index=False
    )
    decided_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def actor(self) -> str:
        raise NotImplementedError

    @property
    def author(self) -> Author | None:
        return author_named(self.actor)

    @property
    def permissions(self) -> Collection[str]:
        """What a member needs in order to make this request, or to decide on it."""
        raise NotImplementedError

    def refuse(self, why: str) -> None:
        self.status, self.refusal = self.Status.REFUSED, why

    def begin_decision(self, member: Staff, *, approve: bool, operator: str) -> bool:
        """Note a member's decision. Return False if it only repeats theirs, as in a double click.

        The caller must have read the request under a lock, and must save it. If it is still
        waiting after this, it has been approved, and the caller must carry it out.
        """
        if approve:
            require_second_person(member, self.permissions, asked_by=self.actor)
        else:  # Its author may decline it too.
            require_permissions(member, self.permissions)
        if self.status != self.Status.WAITING:
            if self.decided_by == member and approve == (self.status != self.Status.DECLINED):
                return False
            raise Conflict("already_decided", f"Too late: this request is {self.status}.")

        self.decided_by, self.decided_at = member, timezone.now()
        if not approve:
            self.status = self.Status.DECLINED
        elif (author := self.author) and not may_still_ask(author, self.permissions, operator):
            self.refuse(f"{author} may no longer ask for it.")
        return True


def require_second_person(member: Staff, permissions: Collection[str], *, asked_by: str) -> None:
    """Refuse a member who may not approve what the actor `asked_by` asked for."""
    if could_have_asked(member, asked_by):
        whose = "your request" if asked_by == member.actor else "what a key that you made asks for"
        raise Forbidden("own_request", f"Another member of staff must approve {whose}.")
    require_permissions(member, permissions)
    require_confirmed(member)


def could_have_asked(member: Staff, actor: str) -> bool:
    """Whether the actor is this member, or a key that they made and so have seen."""
    made = Event.objects.filter(subject=actor, action="operator_key_created", actor=member.actor)
    return actor == member.actor or made.exists()


def may_still_ask(author: Author, permissions: Collection[str], operator: str) -> bool:
    """Whether an author has kept the rights that their request needed, while it waited."""
    if isinstance(author, Staff):
        return author.has_perms(permissions) and author.works_for(operator)
    return author.revoked_at is None and Scope.MANAGE in author.scopes


def author_named(actor: str) -> Author | None:
    """The member or the key that an actor names. The system and players have none."""
    if actor.startswith(Staff.ACTOR_PREFIX):
        return Staff.objects.filter(username=actor.removeprefix(Staff.ACTOR_PREFIX)).first()
    key = re.fullmatch(r"operator:.* \(key (\d+)\)", actor, re.DOTALL)
    return OperatorKey.objects.filter(pk=key[1]).first() if key else None
