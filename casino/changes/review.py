"""Tables, limits and currencies are edited only through here, so that a risky change waits.

Each function holds the lock `EDITS`, so nothing else changes between its two measurements.
"""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from casino import database
from casino.changes import exposure
from casino.changes.edit import Edit
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.operators import api_keys
from casino.operators.models import HOUSE
from casino.refusals import Conflict
from casino.staff import members
from casino.staff.models import Staff

EDITS = "edits"
Status = ChangeRequest.Status


class NeedsApproval(Exception):
    def __init__(self, draft: ChangeRequest) -> None:
        self.draft = draft


def submit(edits: Sequence[Edit], *, by: str, reason: str) -> ChangeRequest | None:
    """Make the edits. If they add to the exposure, make none, and return a waiting request."""
    try:
        make_alone(edits, by=by, reason=reason)
    except NeedsApproval as risky:
        return hold(risky.draft)
    return None


@transaction.atomic
def make_alone(edits: Sequence[Edit], *, by: str, reason: str) -> None:
    """Make the edits, or undo them and raise NeedsApproval with a draft to pass to `hold`."""
    database.advisory_lock(EDITS)
    frozen = [edit.frozen() for edit in edits]
    if risks := _write(edits, by=by, reason=reason):
        raise NeedsApproval(ChangeRequest(edits=frozen, risks=risks, asked_by=by, reason=reason))


@transaction.atomic
def hold(draft: ChangeRequest) -> ChangeRequest:
    """Leave the draft waiting. If its author has the same one waiting already, return that."""
    database.advisory_lock(EDITS)
    if author := members.behind(draft.asked_by):
        members.require_confirmed(author)
        for permission in draft.permissions:
            members.require_permission(author, permission)
    for earlier in ChangeRequest.objects.filter(status=Status.WAITING, asked_by=draft.asked_by):
        if (earlier.edits, earlier.risks) == (draft.edits, draft.risks):
            return earlier
    draft.save()
    _record("change_requested", draft, draft.asked_by, draft.reason)
    return draft


@transaction.atomic
def unlisted_risks(request: ChangeRequest) -> list[str]:
    """What the change would allow by now, beyond what its request lists. It is tried and undone."""
    database.advisory_lock(EDITS)
    try:
        risks = _carry_out(request)
    except Conflict:  # Approving will refuse it, and say why.
        risks = []
    transaction.set_rollback(True)
    return [it for it in risks if it not in request.risks]


@transaction.atomic
def decide(
    request: ChangeRequest, member: Staff, *, approve: bool, reason: str, shown: Sequence[str] = ()
) -> ChangeRequest:
    """Approve or decline a waiting request. Its author may decline it, but not approve it.

    `shown` are the unlisted risks that the member has seen, and approves too.
    """
    database.advisory_lock(EDITS)
    request = ChangeRequest.objects.get(pk=request.pk)
    for permission in request.permissions:
        if approve:
            members.require_second_person(member, permission, asked_by=request.asked_by)
        else:
            members.require_permission(member, permission)
    if request.status != Status.WAITING:
        if request.decided_by == member and approve == (request.status != Status.DECLINED):
            return request  # The same decision was sent twice, as by a double click.
        raise Conflict("already_decided", f"Too late: this request is {request.status}.")

    by = events.staff_named(member.username)
    if not approve:
        request.status = Status.DECLINED
        _record("change_declined", request, by, reason)
    else:
        try:
            with transaction.atomic():
                unlisted = [it for it in _carry_out(request) if it not in request.risks]
                if unseen := " ".join(it for it in unlisted if it not in shown):
                    detail = f"Other changes have altered what it would allow. {unseen}"
                    raise Conflict("out_of_date", detail)
        except Conflict as refusal:
            request.status, request.refusal = Status.REFUSED, refusal.detail
            _record("change_refused", request, by, reason, refusal=refusal.detail)
        else:
            request.status = Status.DONE
            _record("change_approved", request, by, reason, risks=request.risks + unlisted)
    request.decided_by, request.decided_at = member, timezone.now()
    request.save(update_fields=["status", "refusal", "decided_by", "decided_at"])
    return request


def _carry_out(request: ChangeRequest) -> list[str]:
    author = members.behind(request.asked_by)
    if author and not author.has_perms(request.permissions):
        raise Conflict("out_of_date", f"{author} may no longer ask for it.")
    if (key := api_keys.behind(request.asked_by)) and not key.may_manage:
        raise Conflict("out_of_date", f"{key} may no longer ask for it.")
    edits = [Edit.thawed(frozen) for frozen in request.edits]
    return _write(edits, by=request.asked_by, reason=request.reason)


def _write(edits: Sequence[Edit], *, by: str, reason: str) -> list[str]:
    """Write the edits, and describe the exposure that they added."""
    before = exposure.measure()
    for edit in edits:
        edit.write(by=by, reason=reason)
    return exposure.added_since(before)


def _record(action: str, request: ChangeRequest, by: str, reason: str, **facts: object) -> None:
    after = {"request": request.pk, "risks": request.risks} | facts
    events.record(
        action, by=by, subject=request.subject, reason=reason, after=after, operator=HOUSE
    )
