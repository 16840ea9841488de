"""The page where a second member approves a change to tables, limits or currencies."""

from typing import Any, ClassVar, cast

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join

from casino.admin.pages import ReadOnlyAdmin
from casino.admin.rendering import url_of
from casino.admin.row_actions import RowAction
from casino.changes import review
from casino.changes.models import ChangeRequest
from casino.players.models import Staff
from casino.players.staff import could_have_asked

Status = ChangeRequest.Status
EDITING = (
    *("games.add_table", "games.change_table", "games.add_tierlimit", "games.change_tierlimit"),
    *("games.delete_closure", "wallets.add_currency", "wallets.change_currency"),
)


class Decision(RowAction):
    approves: ClassVar[bool]

    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        # This only opens the form. `review.decide` asks for what the change itself needs.
        may_edit = any(map(request.user.has_perm, EDITING))
        return may_edit and request.user.has_perm("changes.view_changerequest")

    @classmethod
    def offered(cls, request: HttpRequest, row: ChangeRequest) -> bool:
        own = cls.approves and could_have_asked(cast(Staff, request.user), row.asked_by)
        return row.status == Status.WAITING and request.user.has_perms(row.permissions) and not own

    def do(self) -> HttpResponse:
        member, reason = cast(Staff, self.request.user), self.cleaned_data["reason"]
        decided = review.decide(self.row, member, approve=self.approves, reason=reason)
        if decided.status == Status.REFUSED:
            messages.error(self.request, f"{decided}: refused. {decided.refusal}")
        else:
            messages.success(self.request, f"{decided}: {decided.status}.")
        return redirect(url_of(decided))


class Approve(Decision):
    slug, title, approves = "approve", "Approve", True
    explanation = "The change is made at once."

    def question(self) -> str:
        return " ".join(self.row.risks)


class Decline(Decision):
    slug, title, approves = "decline", "Decline", False


@admin.register(ChangeRequest)
class ChangeRequestAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "subject", "asked_by", "reason", "status")
    fields = readonly_fields = (
        *("status", "what_changes", "why_it_needs_approval", "asked_by", "reason", "created_at"),
        *("refusal", "decided_by", "decided_at"),
    )
    list_filter = ("status",)
    lookups = ("status__exact",)
    row_actions = (Approve, Decline)

    def what_changes(self, request: ChangeRequest) -> str:
        return _lines([line for edit in request.edits for line in _describe(edit)])

    def why_it_needs_approval(self, request: ChangeRequest) -> str:
        return _lines(request.risks)


def _describe(edit: dict[str, Any]) -> list[str]:
    before, after = edit["before"] or {}, edit["after"] or {}
    lines = [f"{_words(edit['action'])}: {edit['subject']}"]
    for name, value in (before | after).items():
        if name == "id":  # A new row has none yet.
            continue
        old = f"{_shown(before[name])} → " if name in before and name in after else ""
        lines.append(f"{_words(name)}: {old}{_shown(value)}")
    return lines


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {it}" for name, it in value.items())
    if isinstance(value, list):
        return " ".join(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "empty" if value is None else str(value)


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _lines(lines: list[str]) -> str:
    return format_html_join("", "<p>{}</p>", ((line,) for line in lines))
