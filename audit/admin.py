from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from unfold.forms import ActionForm
from unfold.widgets import UnfoldAdminTextInputWidget

from audit.models import AuditRun, Finding, FinishedPart, OpenRound, UnfinishedAudit
from casino.admin.pages import ReadOnlyAdmin
from casino.event_log import events
from casino.event_log.models import EventCheckpoint
from casino.ids import as_number
from casino.operators.models import HOUSE
from wallets.models import Checkpoint, DayTotal, Log, LogNode, Seal, Sealer


@admin.register(AuditRun)
class AuditRunAdmin(ReadOnlyAdmin):
    list_display = ("finished_at", "full", "position", "entries", "rounds", "events", "findings")


class ActionWithReason(ActionForm):
    reason = forms.CharField(
        label="",
        required=False,  # If it were required, Django would say only that no action was chosen.
        max_length=500,
        widget=UnfoldAdminTextInputWidget({"placeholder": "Reason", "aria-label": "Reason"}),
    )


@admin.register(Finding)
class FindingAdmin(ReadOnlyAdmin):
    list_display = ("found_at", "subject", "problem", "acknowledged_at")
    search_fields = ("subject",)
    actions = ("acknowledge",)
    action_form = ActionWithReason
    paginator = Paginator  # This list counts its rows, because "Select all" shows the count.

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not all(map(as_number, request.POST.getlist("_selected_action"))):
            raise Http404
        return super().changelist_view(request, *args, **kwargs)

    def has_acknowledge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("audit.change_finding")

    @admin.action(description="Acknowledge the selected findings", permissions=["acknowledge"])
    @transaction.atomic
    def acknowledge(self, request: HttpRequest, findings: QuerySet[Finding]) -> None:
        if not (reason := request.POST.get("reason", "").strip()):
            self.message_user(request, "Nothing was acknowledged: give a reason.", messages.ERROR)
            return
        for finding in findings.filter(acknowledged_at=None).select_for_update():
            finding.acknowledged_at = timezone.now()
            finding.save()
            events.record(
                "finding_acknowledged",
                by=events.staff(request),
                subject=finding.subject,
                reason=reason,
                before=finding.problem,
                operator=HOUSE,
            )


@admin.register(Checkpoint)
class CheckpointAdmin(ReadOnlyAdmin):
    list_display = ("number", "position", "created_at", "ledger_hash")


@admin.register(EventCheckpoint)
class EventCheckpointAdmin(ReadOnlyAdmin):
    list_display = ("number", "position", "created_at", "events_hash")


@admin.register(DayTotal)
class DayTotalAdmin(ReadOnlyAdmin):
    list_display = fields = readonly_fields = (
        *("day", "house_account", "kind", "total"),
        *("test", "operator"),
    )
    list_select_related = ("currency", "operator")

    def total(self, total: DayTotal) -> str:
        return total.currency.format_with_code(total.amount)


@admin.register(Seal)
class SealAdmin(ReadOnlyAdmin):
    list_display = ("position", "entry_id")


admin.site.register([FinishedPart, Log, LogNode, OpenRound, Sealer, UnfinishedAudit], ReadOnlyAdmin)
