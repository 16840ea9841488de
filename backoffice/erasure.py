"""Removes text that may name a person from the event log, and records that it was removed."""

from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from backoffice.models import MoneyRequest
from casino.changes.models import ChangeRequest
from casino.ids import as_id
from casino.players import accounts, events
from casino.players.models import Event
from casino.refusals import Conflict
from games.models import Void


def erase_text(chosen: QuerySet[Event], *, by: str, reason: str = "") -> int:
    """Erase these events' reasons and addresses, and return how many events lost some text.

    One reason may also stand in a void, a request, and that request's other events. Those
    copies go with it, in one transaction. It is safe to run again.
    """
    erased = 0
    for event in chosen.order_by("id"):
        alike = Event.objects.filter(pk=event.pk)
        if event.reason and event.subject:
            same = {"player": event.player_id, "subject": event.subject, "reason": event.reason}
            alike = Event.objects.filter(**same)
        # The player's lock keeps an approval from copying the reason meanwhile.
        with accounts.locked(event.player_id) if event.player_id else transaction.atomic():
            for each in alike.select_for_update(no_key=True).order_by("id"):
                erased += _erase(each, by, reason)
    return erased


def _erase(event: Event, by: str, reason: str) -> bool:
    if not (event.reason or event.address):
        return False
    copies = _copies_of_reason(event)
    if any(rows.filter(status="waiting").exists() for rows in copies if rows.model is not Void):
        raise Conflict("request_waiting", "A request with this reason is waiting. Decide it first.")
    # The guards let the text go only once the erasure is in the log.
    events.record(
        "text_erased", by=by, player_id=event.player_id, subject=event.label, reason=reason
    )
    subject = "" if event.address else event.subject
    Event.objects.filter(pk=event.pk).update(reason="", subject=subject, salt=None)
    for rows in copies:
        rows.update(reason="")
    return True


def _copies_of_reason(event: Event) -> list[QuerySet[Any]]:
    if event.action == "change_requested":
        return [ChangeRequest.objects.filter(pk=event.after["request"])]
    # A request that was refused at once has its reason in no event, so it goes with any of them.
    refused_at_once = Q(status=MoneyRequest.Status.REFUSED, decided_by=None)
    requests = MoneyRequest.objects.filter(
        Q(reason=event.reason) | refused_at_once, player=event.player_id, subject=event.subject
    )
    if event.action == "void":
        return [requests, Void.objects.filter(round=as_id(event.subject))]
    return [requests]
