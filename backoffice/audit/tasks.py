"""The scheduled audit. It checks the entries signed since its last run, and their rounds."""

from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from backoffice.audit import chains, full, reading, signatures
from backoffice.audit.models import AuditRun, Finding, OpenRound
from backoffice.audit.replays import Replays
from backoffice.audit.report import Report
from casino import database, signing
from games.models import Round
from wallets.models import Checkpoint

ENTRIES = 20_000  # A run stops at the first checkpoint past this many.


def audit_new() -> bool:
    report = Report()
    with reading.snapshot():
        last = _last_run()
        done = last.checkpoint if last else 0
        audited = Checkpoint.objects.filter(number__lte=done).order_by("-number")
        start = next(iter(signatures.read(audited[:1])), None)
        if (start.number if start else 0) != done:
            report.find(f"checkpoint {done}", "It has been deleted since it was audited.")

        position = start.position if start else 0
        new = Checkpoint.objects.filter(number__gt=done).only("position").order_by("number")
        end = new.filter(position__gte=position + ENTRIES).first() or new.last() or start
        more = end is not None and new.filter(number__gt=end.number).exists()

        full.check_guards(report)
        rounds: set[UUID] = set()
        with report.unless_unreadable(f"the ledger after position {position}"):
            rounds = _check_entries(report, start, end.position if end else 0)
        still_open = Round.objects.filter(id=OuterRef("round"), ended_at=None)
        ended = list(
            OpenRound.objects.filter(~Exists(still_open)).values_list("round", flat=True)[:ENTRIES]
        )
        replays, ids = Replays(report), sorted(rounds.union(ended))
        unfinished = [
            id
            for at in range(0, len(ids), full.BATCH)
            for id in replays.check(ids[at : at + full.BATCH])
        ]

    with transaction.atomic():
        database.take_turns("audit")
        if _last_run() != last:
            return False  # Another run got there first.
        OpenRound.objects.filter(round__in=ended).delete()
        OpenRound.objects.bulk_create([OpenRound(id) for id in unfinished], ignore_conflicts=True)
        _record(report, end)
    return more


def _last_run() -> AuditRun | None:
    return AuditRun.objects.only("checkpoint").order_by("id").last()


def _check_entries(report: Report, start: Checkpoint | None, until: int) -> set[UUID]:
    """Returns the rounds that the entries belong to."""
    links = chains.Chains(report)
    signed = signatures.Signatures(report, start, signing.public_keys())
    rounds: set[UUID] = set()
    for lines in full.sealed(signed.tally.position, until):
        links.check(lines)
        signed.check(lines)
        rounds.update(line.movement.round for line in lines if line.movement.round)
    signed.reach(until)
    chains.check_wallets(list(links.last), report)
    return rounds


def _record(report: Report, end: Checkpoint | None) -> None:
    now, fresh = timezone.now(), 0
    for subject, problem in report.findings:
        if not Finding.objects.filter(
            subject=subject[:200], problem=problem, acknowledged_at=None
        ).exists():
            Finding.objects.create(subject=subject[:200], problem=problem, found_at=now)
            fresh += 1
    if report.entries or report.rounds or report.checkpoints or fresh:
        AuditRun.objects.create(
            finished_at=now,
            position=end.position if end else 0,
            checkpoint=end.number if end else 0,
            entries=report.entries,
            rounds=report.rounds,
            findings=report.found,
        )
