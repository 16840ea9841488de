"""The page where a second member approves a change to tables, limits or currencies."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html_join

from backoffice.admin.decisions import Decision
from casino.admin.pages import ReadOnlyAdmin
from casino.admin.rendering import link_to
from casino.changes import review
from casino.changes.models import ChangeRequest, SentForm
from casino.event_log.models import Event
from games.models import RuleSet
from odds import sheet
from odds.forms import rules_in_words, words

EDIT_PERMISSIONS = (
    *("games.add_table", "games.change_table", "games.add_tierlimit", "games.change_tierlimit"),
    *("games.delete_closure", "wallets.add_currency", "wallets.change_currency"),
)


class ChangeDecision(Decision):
    @classmethod
    def allowed(cls, request: HttpRequest) -> bool:
        # This only opens the form. `review.decide` asks for what the change itself needs.
        may_edit = any(map(request.user.has_perm, EDIT_PERMISSIONS))
        return may_edit and request.user.has_perm("changes.view_changerequest")

    def decide(self, reason: str) -> ChangeRequest:
        shown = self.cleaned_data.get("shown", "").splitlines()
        return review.decide(
            self.row, self.member, approve=self.approves, reason=reason, shown=shown
        )


class Approve(ChangeDecision):
    slug, title, approves = "approve", "Approve", True
    explanation = "The change is made at once."

    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def question(self) -> str:
        unlisted = "\n".join(review.unlisted_risks(self.row))
        self.data = self.request.POST.dict() | {"shown": unlisted}
        more = ["It would also allow this, which the request does not list:", unlisted]
        return "\n".join(self.row.risks + more * bool(unlisted))


class Decline(ChangeDecision):
    slug, title, approves = "decline", "Decline", False


@admin.register(ChangeRequest)
class ChangeRequestAdmin(ReadOnlyAdmin):
    list_display = ("created_at", "subject", "asked_by", "reason", "status")
    fields = readonly_fields = (
        *("status", "what_changes", "why_it_needs_approval", "asked_by", "reason", "created_at"),
        *("decided_by", "decided_at", "their_reason", "refusal"),
    )
    list_filter = ("status",)
    lookups = ("status__exact",)
    search_fields = ("reason", "asked_by", "edits")
    search_help_text = "Table, tier, currency, who asked, or why"
    row_actions = (Approve, Decline)

    def what_changes(self, request: ChangeRequest) -> str:
        edits = [
            {
                "title": f"{words(edit['action'])}: {edit['subject']}",
                "rows": list(_rows(edit)),
                "replaces": edit["replaces"],
            }
            for edit in request.edits
        ]
        return render_to_string("backoffice/edits.html", {"edits": edits})

    def why_it_needs_approval(self, request: ChangeRequest) -> str:
        return format_html_join("", "<p>{}</p>", ((line,) for line in request.risks))

    def their_reason(self, request: ChangeRequest) -> str:
        decisions = ("change_approved", "change_declined", "change_refused")
        logged = Event.objects.filter(subject=request.subject[:200], action__in=decisions)
        decision = logged.filter(after__request=request.pk).first()
        return decision.reason if decision else "-"


def _rows(edit: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Each value's name, what it was, and what is asked for."""
    before, after = (
        {words(name): value for name, value in (edit[side] or {}).items() if name != "id"}
        for side in ("before", "after")
    )
    if edit["action"] == "rules_changed":
        before, after = _rules_of(edit["replaces"]), _rules_of(edit["row"])
    elif edit["action"] == "table_added":
        after |= _rules_of(edit["row"])
    for name in before | after:
        if before.get(name) is not None or after.get(name) is not None:
            yield name, _shown(before.get(name)), _shown(after.get(name))


def _rules_of(table_json: str) -> dict[str, Any]:
    rule_set = RuleSet.objects.get(pk=json.loads(table_json)[0]["fields"]["rule_set"])
    edges = rule_set.house_edge.items()
    return (
        {"Rule set": link_to(rule_set)}
        | {f"House edge on {spot.upper()}": sheet.percent(edge) for spot, edge in edges}
        | rules_in_words(rule_set)
    )


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)


admin.site.register(SentForm, ReadOnlyAdmin)
