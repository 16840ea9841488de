"""Removes text that may name a person from the event log, and records that it was removed."""

from django.db import transaction
from django.db.models import Q, QuerySet

from backoffice.models import MoneyRequest
from casino.ids import as_id
from casino.players import accounts, events
from casino.players.models import Event
from casino.refusals import Conflict
from games.models import Void


def erase_text(chosen: QuerySet[Event], *, by: str, reason: str = "") -> int:
    """Erase these events' reasons and addresses, and return how many events lost some text.

    One reason may also stand in a void, a money request and that request's other events. Those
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
    requests = MoneyRequest.objects.filter(player=event.player_id, subject=event.subject)
    if requests.filter(reason=event.reason, status=MoneyRequest.Status.WAITING).exists():
        raise Conflict("request_waiting", "A request with this reason is waiting. Decide it first.")
    # The guards let the text go only once the erasure is in the log.
    events.record(
        "text_erased", by=by, player_id=event.player_id, subject=event.label, reason=reason
    )
    subject = "" if event.address else event.subject
    Event.objects.filter(pk=event.pk).update(reason="", subject=subject, salt=None)
    if event.action == "void":
        Void.objects.filter(round=as_id(subject)).update(reason="")
    # A request that was refused at once has its reason in no event, so it goes with any of them.
    refused_at_once = Q(status=MoneyRequest.Status.REFUSED, decided_by=None)
    requests.filter(Q(reason=event.reason) | refused_at_once).update(reason="")
    return True
