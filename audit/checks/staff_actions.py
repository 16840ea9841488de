"""Checks voids and money requests against the sealed events that say who did them, and why."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any
from uuid import UUID

from audit.checks.reading import load_leniently, readable_rows
from audit.report import Report
from backoffice.models import MoneyRequest
from casino.event_log import events
from casino.event_log.models import Event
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
    """`subjects` are payment references and round ids. One may have several requests.

    Two operators may use one reference, so a request is matched only with its player's events.
    """
    recorded = Event.objects.filter(subject__in=subjects)
    logged = defaultdict(list)
    for event in readable_rows(load_leniently, recorded, report, "event"):
        logged[event.player_id, event.subject, event.action, event.actor].append(event)
    # Each request accounts for its own steps of approval, and none may be left over.
    steps = Counter({step: len(found) for step, found in logged.items() if step[2] in APPROVALS})

    related = ("asked_by", "asked_by_key", "decided_by", "currency")
    requests = MoneyRequest.objects.filter(subject__in=subjects)
    for request in load_leniently(requests.select_related(*related)):
        due, about = _events_due(request), (request.player_id, request.subject)
        steps.subtract((*about, action, by) for action, by, _ in due if action in APPROVALS)
        for action, by, facts in due:
            found = logged[*about, action, by]
            if not any(facts.items() <= _facts_of(event).items() for event in found):
                problem = f"It does not agree with the event log on the {action} by {by}."
                report.find(f"money request {request.id}", problem)

    for _, subject, action, by in +steps:
        report.find(
            f"money request for {subject}", f"No request accounts for the {action} by {by}."
        )


def _events_due(request: MoneyRequest) -> list[tuple[str, str, dict[str, Any]]]:
    """The action, actor and facts of each event that the request must have left."""
    asked_by, is_void = request.actor, request.kind == "void"
    why = {"reason": request.reason}
    amount = {"amount": request.currency.format_with_code(abs(request.amount))}
    due: list[tuple[str, str, dict[str, Any]]] = []
    if request.status == Status.WAITING:
        due.append(("approval_requested", asked_by, why | amount))
    if request.decided_by:
        decision = "approval_declined" if request.status == Status.DECLINED else "approval_given"
        due.append(("approval_requested", asked_by, why))  # A void's amount may have moved since.
        due.append((decision, events.staff_named(request.decided_by.username), amount))
    if request.status == Status.DONE:
        due.append((request.kind, asked_by, why if is_void else why | amount))
    return due


def _facts_of(event: Event) -> dict[str, Any]:
    amount = event.after.get("amount") if isinstance(event.after, dict) else None
    return {"reason": event.reason, "amount": str(amount).lstrip("-")}
