from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from backoffice.audit.models import AuditRun, Finding, OpenRound
from casino.admin import ReadOnlyPage
from casino.players import events
from wallets.models import Checkpoint, DayTotal, Seal, Sealer


@admin.register(AuditRun)
class AuditRunAdmin(ReadOnlyPage):
    list_display = ("finished_at", "position", "checkpoint", "entries", "rounds", "findings")


@admin.register(Finding)
class FindingAdmin(ReadOnlyPage):
    list_display = ("found_at", "subject", "problem", "acknowledged_at")
    search_fields = ("subject",)
    actions = ("acknowledge",)

    def has_acknowledge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("audit.change_finding")

    @admin.action(description="Acknowledge the selected findings", permissions=["acknowledge"])
    @transaction.atomic
    def acknowledge(self, request: HttpRequest, findings: QuerySet[Finding]) -> None:
        for finding in findings.filter(acknowledged_at=None):
            finding.acknowledged_at = timezone.now()
            finding.save()
            events.record(
                "finding_acknowledged",
                by=events.staff(request),
                subject=finding.subject,
                before=finding.problem,
            )


@admin.register(Checkpoint)
class CheckpointAdmin(ReadOnlyPage):
    list_display = ("number", "position", "created_at", "ledger_hash")


@admin.register(DayTotal)
class DayTotalAdmin(ReadOnlyPage):
    list_display = fields = readonly_fields = ("day", "house_account", "kind", "total")
    list_select_related = ("currency",)

    def total(self, total: DayTotal) -> str:
        return total.currency.spell(total.amount)


@admin.register(Seal)
class SealAdmin(ReadOnlyPage):
    list_display = ("position", "entry_id")


admin.site.register([OpenRound, Sealer], ReadOnlyPage)
