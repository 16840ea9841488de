"""Checks the sealed events against their hashes, and the hashes against the signed checkpoints."""

from django.db.models import F, QuerySet

from audit.checks import reading
from audit.checks.keys import TrustedKeys
from audit.checks.scope import Basis, Part
from audit.report import Report
from casino import signing
from casino.event_log import event_seals
from casino.event_log.models import TEXT_ERASED, Event, EventCheckpoint


def can_start_from(number: int) -> bool:
    """Whether a part that begins here would find the same as an audit from the very start."""
    (checkpoint,) = reading.load_leniently(EventCheckpoint.objects.filter(number=number))
    events = reading.load_leniently(Event.objects.filter(position=checkpoint.position))
    return [event.hash for event in events] == [checkpoint.events_hash]


def check_part(basis: Basis, part: Part, report: Report) -> None:
    """Check the events between two checkpoints. The last part also takes those not yet signed."""
    start, end = (reading.checkpoint_at(EventCheckpoint, it) for it in (part.after, part.until))
    last = end or EventCheckpoint.objects.only("position").order_by("number").last()
    check(report, TrustedKeys(basis.kept_keys), start, last)
    if end:
        return
    signed = (1, last.position if last else 0)
    strays = Event.objects.filter(position__isnull=False).exclude(position__range=signed)
    for event in strays.only("id").iterator():
        report.find(event.label, "It has a position that no event checkpoint covers.")
    # An event that cannot be read would stop the sealing job when it came to it.
    waiting = Event.objects.filter(position=None).order_by("position", "id")
    _check_operators(waiting, report)
    next_batch = Event.objects.filter(id__in=waiting.values("id")[: event_seals.BATCH])
    reading.readable_rows(_dry_run_sealing, next_batch, report, "event")


def _dry_run_sealing(events: QuerySet[Event]) -> list[str]:
    return [event_seals.hash_of(event, "") for event in events]


def _check_operators(events: QuerySet[Event], report: Report) -> None:
    """No hash covers an event's operator, which decides who may read it."""
    strays = events.filter(player__isnull=False).exclude(operator=F("player__operator"))
    for event in strays.only("id").iterator():
        report.find(event.label, "Its operator is not its player's.")


def check(
    report: Report, keys: TrustedKeys, start: EventCheckpoint | None, until: EventCheckpoint | None
) -> None:
    """Check the checkpoints after `start` up to `until`, and the events that they cover."""
    if until is None:
        return
    chain = EventChain(report, start, until.position)
    _check_operators(chain.events, report)
    last, ledger_checkpoint = (start.number, start.ledger_checkpoint) if start else (0, 0)
    rows = EventCheckpoint.objects.filter(number__gt=last, number__lte=until.number)
    for checkpoint in reading.in_order(rows, "number", report):
        name = f"event checkpoint {checkpoint.number}"
        if checkpoint.number != last + 1:
            report.find(name, "The one before it is missing.")
        last = checkpoint.number
        with report.catch_unreadable(name):
            chain.advance_to(checkpoint.position)
            # Never let this fall, or a retired key could backdate its signature with a low number.
            ledger_checkpoint = max(ledger_checkpoint, checkpoint.ledger_checkpoint)
            if fault := _fault_in(checkpoint, chain, keys, ledger_checkpoint):
                report.find(name, fault)
    chain.advance_to(until.position)


class EventChain:
    """Follows the events in order of position, and checks each as it comes to it."""

    def __init__(self, report: Report, start: EventCheckpoint | None, end: int) -> None:
        self.report = report
        self.position = start.position if start else 0
        self.hash: str | None = start.events_hash if start else ""  # None if a gap hides it.
        self.events = Event.objects.filter(position__gt=self.position, position__lte=end)
        self.upcoming = reading.in_order(self.events, "position", report)
        self.next = next(self.upcoming, None)

    def advance_to(self, position: int) -> None:
        while self.next and (at := self.next.position or 0) <= position:
            self._skip_gap(at - 1)
            with self.report.catch_unreadable(self.next.label):
                if fault := self._fault_in(self.next):
                    self.report.find(self.next.label, fault)
            self.position, self.hash = at, self.next.hash or ""
            self.next = next(self.upcoming, None)
            self.report.events += 1
        self._skip_gap(position)

    def _skip_gap(self, position: int) -> None:
        if self.position < position:
            gap = f"event positions {self.position + 1} to {position}"
            self.report.find(gap, "The events that were sealed there are missing.")
            self.position, self.hash = position, None

    def _fault_in(self, event: Event) -> str | None:
        if event.position == self.position:
            return "Another event has the same position."
        if self.hash is not None and event_seals.hash_of(event, self.hash) != event.hash:
            return "It has been changed since it was sealed."
        if event_seals.text_hash_of(event) == event.text_hash:
            return None
        if event.reason or event.address or event.salt:
            return "Its reason or its address has been changed since it was sealed."
        if not Event.objects.filter(subject=event.label, action=TEXT_ERASED).exists():
            return "Its text is gone, and no erasure is recorded."
        return None


def _fault_in(
    checkpoint: EventCheckpoint, chain: EventChain, keys: TrustedKeys, ledger_checkpoint: int
) -> str | None:
    signed = event_seals.signed_part(checkpoint)
    if not signing.verify(event_seals.PURPOSE, signed, checkpoint.signature):
        return "Its signature does not match its contents."
    if chain.hash not in (checkpoint.events_hash, None):
        return f"The events up to position {checkpoint.position} are not those that it signed."
    return keys.fault_in(checkpoint.signature, at_checkpoint=ledger_checkpoint)
