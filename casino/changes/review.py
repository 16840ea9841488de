"""Tables, limits and currencies are edited only through here, so that a risky change waits."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from casino import database
from casino.changes import exposure
from casino.changes.edit import Edit
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.refusals import Conflict
from casino.staff.handovers import require_confirmed
from casino.staff.models import Staff
from casino.staff.permissions import require_permissions

Status = ChangeRequest.Status


class NeedsApproval(Exception):
    def __init__(self, draft: ChangeRequest) -> None:
        self.draft = draft


@contextmanager
def edit_lock() -> Iterator[None]:
    """A transaction that runs apart from all other edits, so that it measures only its own risk."""
    with transaction.atomic():
        database.advisory_lock("edits")
        yield


def submit(edits: Sequence[Edit], *, by: str, reason: str) -> ChangeRequest | None:
    """Apply the edits. If they add a risk, apply none, and return a waiting request."""
    try:
        apply(edits, by=by, reason=reason)
    except NeedsApproval as risky:
        return request_approval(risky.draft)
    return None


@edit_lock()
def apply(edits: Sequence[Edit], *, by: str, reason: str) -> None:
    """Apply the edits. If they add a risk, roll back, and raise a draft for `request_approval`."""
    saved = [edit.serialize() for edit in edits]
    if risks := _write(edits, by=by, reason=reason):
        raise NeedsApproval(ChangeRequest(edits=saved, risks=risks, asked_by=by, reason=reason))


@edit_lock()
def request_approval(draft: ChangeRequest) -> ChangeRequest:
    """Leave the draft waiting. If its author has the same one waiting already, return that."""
    if isinstance(author := draft.author, Staff):
        require_confirmed(author)
        require_permissions(author, draft.permissions)
    for earlier in ChangeRequest.objects.filter(status=Status.WAITING, asked_by=draft.asked_by):
        if (earlier.edits, earlier.risks) == (draft.edits, draft.risks):
            return earlier
    draft.status = Status.WAITING
    draft.save()
    _record("change_requested", draft, draft.asked_by, draft.reason)
    return draft


@edit_lock()
def unlisted_risks(request: ChangeRequest) -> list[str]:
    """The risks that the change would add by now, beyond those that it lists. This is a dry run."""
    try:
        unlisted = _carry_out(request)
    except Conflict:  # Approving will refuse it, and say why.
        unlisted = []
    transaction.set_rollback(True)
    return unlisted


@edit_lock()
def decide(
    request: ChangeRequest, member: Staff, *, approve: bool, reason: str, shown: Sequence[str] = ()
) -> ChangeRequest:
    """Approve or decline a request. `shown` are the unlisted risks that the member approves too."""
    request = ChangeRequest.objects.get(pk=request.pk)
    if not request.begin_decision(member, approve=approve, operator=HOUSE):
        return request
    if request.status == Status.WAITING:
        try:
            with transaction.atomic():
                unlisted = _carry_out(request)
                if unseen := " ".join(it for it in unlisted if it not in shown):
                    detail = f"Other changes have altered what it would allow. {unseen}"
                    raise Conflict("out_of_date", detail)
        except Conflict as refusal:
            request.refuse(refusal.detail)
        else:
            request.status = Status.DONE
            risks = request.risks + unlisted
            _record("change_approved", request, member.actor, reason, risks=risks)
    if request.status == Status.DECLINED:
        _record("change_declined", request, member.actor, reason)
    elif request.status == Status.REFUSED:
        _record("change_refused", request, member.actor, reason, refusal=request.refusal)
    request.save(update_fields=["status", "refusal", "decided_by", "decided_at"])
    return request


def _carry_out(request: ChangeRequest) -> list[str]:
    """Write a request's edits, and return the added risks that it does not list."""
    # Each is checked after those before it are written, since a limit needs its new currency.
    edits = map(Edit.deserialize, request.edits)
    risks = _write(edits, by=request.asked_by, reason=request.reason)
    return [it for it in risks if it not in request.risks]


def _write(edits: Iterable[Edit], *, by: str, reason: str) -> list[str]:
    """Write the edits, and describe the risks that they added."""
    before = exposure.measure()
    for edit in edits:
        edit.write(by=by, reason=reason)
    return exposure.added_since(before)


def _record(action: str, request: ChangeRequest, by: str, reason: str, **facts: object) -> None:
    after = {"request": request.pk, "risks": request.risks} | facts
    events.record(
        action, by=by, subject=request.subject, reason=reason, after=after, operator=HOUSE
    )
