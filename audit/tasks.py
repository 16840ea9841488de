"""The scheduled audits: one of what was signed since its last run, and one of all the books."""

from contextlib import suppress
from datetime import timedelta
from typing import Generic, TypeVar
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from audit import progress_table
from audit.checks import chains, event_log, grants, guards, reading, transfers
from audit.checks.checkpoints import CheckpointChecker
from audit.checks.keys import TrustedKeys
from audit.checks.replays import ReplayChecker
from audit.models import AuditRun, Finding, OpenRound, UnfinishedAudit
from audit.report import Report
from casino import database
from casino.event_log.models import EventCheckpoint
from casino.jobs import schedule, threads
from casino.jobs.definitions import FULL_AUDIT
from casino.jobs.models import Job
from casino.refusals import Unavailable
from games.models import Round
from wallets.models import Checkpoint

C = TypeVar("C", Checkpoint, EventCheckpoint)

ENTRIES = 20_000  # A run stops at the first checkpoint past this many entries, or events.
STALLED = timedelta(minutes=5)  # Much longer than a part takes.


def audit_new() -> bool:
    """Check what was signed since the last run, and the rounds that have ended since."""
    report, keys = Report(), TrustedKeys()
    with reading.snapshot():
        last = _last_run()
        done = last or AuditRun(checkpoint=0, event_checkpoint=0)
        ledger = CheckpointRange(Checkpoint.objects.all(), done.checkpoint, report)
        events = CheckpointRange(EventCheckpoint.objects.all(), done.event_checkpoint, report)

        guards.check(report)
        rounds, released = set[UUID](), set[UUID]()
        with report.catch_unreadable(f"the ledger after checkpoint {done.checkpoint}"):
            rounds, released = _check_entries(report, keys, ledger)
        with report.catch_unreadable(f"the events after checkpoint {done.event_checkpoint}"):
            event_log.check(report, keys, events.start, events.end)
            after, until = (it.position if it else 0 for it in (events.start, events.end))
            transfers.find_late_arrivals(after, until, report)
        still_open = Round.objects.filter(id=OuterRef("round"), ended_at=None)
        ended = list(
            OpenRound.objects.filter(~Exists(still_open)).values_list("round", flat=True)[:ENTRIES]
        )
        replays, ids = ReplayChecker(), sorted(rounds.union(ended))
        has_transfers = bool(ids) and transfers.in_use()
        for start in range(0, len(ids), reading.BATCH):
            batch = ids[start : start + reading.BATCH]
            report.check_batch(replays.check, batch, "round")
            if has_transfers:
                transfers.check_rounds(batch, report)
        ids = sorted(replays.grants | released)
        for start in range(0, len(ids), reading.BATCH):
            grants.check(batch := ids[start : start + reading.BATCH], report)
            transfers.check_rounds(batch, report)
    report.close()

    with transaction.atomic():
        database.advisory_lock("audit")
        if _last_run() != last:
            return False  # Another run got there first.
        OpenRound.objects.filter(round__in=ended).delete()
        OpenRound.objects.bulk_create(map(OpenRound, replays.still_open), ignore_conflicts=True)
        fresh = _save_findings(report, known=Finding.objects.filter(acknowledged_at=None))
        if fresh or report.entries or report.rounds or report.checkpoints or report.events:
            _save_run(report, ledger.end, events.end, is_full=False)
    _wake_full_audit()
    return ledger.more or events.more


def audit_all() -> bool:
    """Finish the full audit that is under way, or else a new one. Each part is saved as it ends."""
    saved, audit = progress_table.resume_or_begin()
    for number, part_report in audit.run(fail_fast=True):
        if not progress_table.save(saved, number, part_report):
            return False
        threads.stop_if_asked()
    report, basis = audit.conclude(), audit.plan.basis

    ledger = Checkpoint.objects.filter(number=basis.marks["Checkpoint"]).only("position").first()
    events = EventCheckpoint.objects.filter(number=basis.marks["EventCheckpoint"]).only("number")
    with transaction.atomic():
        database.advisory_lock("audit")
        if UnfinishedAudit.objects.filter(id=saved.id).select_for_update().first():
            saved.delete()
            # The books cannot be edited, so each full audit finds an acknowledged fault again.
            _save_findings(report, known=Finding.objects.all())
            _save_run(report, ledger, events.first(), is_full=True)
    return False


def _wake_full_audit() -> None:
    """A full audit that was cut short would otherwise wait for its next turn, a day later."""
    now = Job.now()
    stalled = UnfinishedAudit.objects.exclude(advanced_at__range=(now - STALLED, now + STALLED))
    if FULL_AUDIT in settings.JOBS and stalled.exists() and stalled.update(advanced_at=now):
        with suppress(Unavailable):  # It is woken again later.
            schedule.run_soon(FULL_AUDIT)


class CheckpointRange(Generic[C]):
    """The checkpoints that one run takes: those after `start`, up to `end`."""

    def __init__(self, checkpoints: QuerySet[C], done: int, report: Report) -> None:
        audited = checkpoints.filter(number__lte=done).order_by("-number")
        self.start: C | None = next(iter(reading.load_leniently(audited[:1])), None)
        if (self.start.number if self.start else 0) != done:
            name = f"{checkpoints.model._meta.verbose_name} {done}"
            report.find(name, "It has been deleted since it was audited.")

        enough = (self.start.position if self.start else 0) + ENTRIES
        new = checkpoints.filter(number__gt=done).only("position").order_by("number")
        self.end: C | None = new.filter(position__gte=enough).first() or new.last() or self.start
        self.more = self.end is not None and new.filter(number__gt=self.end.number).exists()


def _last_run() -> AuditRun | None:
    runs = AuditRun.objects.filter(full=False)
    return runs.only("checkpoint", "event_checkpoint").order_by("id").last()


def _check_entries(
    report: Report, keys: TrustedKeys, span: CheckpointRange[Checkpoint]
) -> tuple[set[UUID], set[UUID]]:
    """Returns the rounds that the entries belong to, and the grants whose winnings they release."""
    links = chains.ChainChecker(report)
    signed = CheckpointChecker(report, span.start, span.end, keys)
    rounds, released = set[UUID](), set[UUID]()
    until = span.end.position if span.end else 0
    for lines in chains.sealed(signed.ledger.position, until, report):
        links.check(lines)
        signed.check(lines)
        rounds.update(line.movement.round for line in lines if line.movement.round)
        rounds.update(transfers.check_entries(lines, report))
        released.update(grants.check_entries(lines, report))
    signed.advance_to(until)
    chains.check_wallets(list(links.last), report)
    transfers.check_wallets(list(links.last), report)
    return rounds - released, released  # A total's transfer has its grant in place of a round.


def _save_findings(report: Report, *, known: QuerySet[Finding]) -> int:
    now, fresh = timezone.now(), 0
    for subject, problem in report.findings:
        if not known.filter(subject=subject[:200], problem=problem).exists():
            Finding.objects.create(subject=subject[:200], problem=problem, found_at=now)
            fresh += 1
    return fresh


def _save_run(
    report: Report, ledger: Checkpoint | None, events: EventCheckpoint | None, *, is_full: bool
) -> None:
    AuditRun.objects.create(
        finished_at=timezone.now(),
        full=is_full,
        position=ledger.position if ledger else 0,
        checkpoint=ledger.number if ledger else 0,
        event_checkpoint=events.number if events else 0,
        entries=report.entries,
        rounds=report.rounds,
        events=report.events,
        findings=report.found,
    )
