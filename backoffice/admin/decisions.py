"""What the pages of money requests, change requests and promotions share."""

from typing import ClassVar

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.admin.rendering import url_of
from casino.admin.row_actions import RowAction
from casino.staff.permissions import signed_in
from casino.staff.second_person import ApprovalRequest, could_have_asked


class Decision(RowAction):
    """The Approve or the Decline button of a request."""

    approves: ClassVar[bool]
    safe_to_repeat = True

    @classmethod
    def offered(cls, request: HttpRequest, row: ApprovalRequest) -> bool:
        member = signed_in(request)
        own = cls.approves and could_have_asked(member, row.actor)
        return row.status == row.Status.WAITING and member.has_perms(row.permissions) and not own

    def decide(self, reason: str) -> ApprovalRequest:
        raise NotImplementedError

    def do(self) -> HttpResponse:
        show_outcome(self.request, self.decide(self.cleaned_data["reason"]))
        return redirect(url_of(self.row))


def show_outcome(http: HttpRequest, request: ApprovalRequest) -> None:
    level, outcome = {
        "done": (messages.SUCCESS, "done."),
        "waiting": (messages.WARNING, "waiting for another member of staff to approve it."),
        "refused": (messages.ERROR, f"refused. {request.refusal}"),
        "declined": (messages.WARNING, "declined."),
    }[request.status]
    messages.add_message(http, level, f"{request}: {outcome}")
