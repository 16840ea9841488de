"""Checks voids and money requests against the sealed events that say who did them, and why."""

from collections import Counter
from collections.abc import Collection
from uuid import UUID

from backoffice.audit.report import Report
from backoffice.models import MoneyRequest
from casino.players import events
from casino.players.models import Event
from games.models import Void

APPROVALS = ("approval_requested", "approval_given", "approval_declined")
Status = MoneyRequest.Status


def check_voids(round_ids: Collection[UUID], report: Report) -> None:
    recorded = Event.objects.filter(subject__in=map(str, round_ids), action="void")
    logged = set(recorded.values_list("subject", "actor", "reason"))
    voids = Void.objects.filter(round__in=round_ids)
    for round_id, actor, reason in voids.values_list("round", "actor", "reason"):
        if (str(round_id), actor, reason) not in logged:
            report.find(f"round {round_id}", "Who voided it, or why, differs from the event log.")


def check_requests(subjects: Collection[str], report: Report) -> None:
    """`subjects` are payment references and round ids. One may have several requests."""
    rows = Event.objects.filter(subject__in=subjects)
    logged = list(rows.values_list("subject", "action", "actor", "reason"))
    reasons = set(logged)
    steps = Counter(
        (subject, action, by) for subject, action, by, _ in logged if action in APPROVALS
    )

    requests = MoneyRequest.objects.filter(subject__in=subjects).values_list(
        *("id", "subject", "kind", "status", "reason", "asked_by__username", "decided_by__username")
    )
    for id, subject, kind, status, reason, asker, decider in requests:
        asked_by, own = events.staff_named(asker), [kind] if status == Status.DONE else []
        if decider or status == Status.WAITING:
            own.append("approval_requested")
            steps[subject, "approval_requested", asked_by] -= 1
        if decider:
            decision = "approval_declined" if status == Status.DECLINED else "approval_given"
            steps[subject, decision, events.staff_named(decider)] -= 1
        if any((subject, action, asked_by, reason) not in reasons for action in own):
            report.find(f"money request {id}", "Who asked, or why, differs from the event log.")

    for (subject, action, by), surplus in steps.items():
        if surplus:
            where = "the event log, and in no request" if surplus > 0 else "no event"
            report.find(f"money request for {subject}", f"Its {action} by {by} is in {where}.")
