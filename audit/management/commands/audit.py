import gc
import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from rich.console import Console
from rich.progress import track

from audit import plan, process_pool
from audit.checks import kept_files
from audit.checks.keys import FOREIGN_KEY
from audit.checks.replays import FOREIGN_SEED
from audit.progress_file import ProgressFile
from audit.report import COUNTS, Json, Report
from audit.runner import FullAudit, Workers, this_process
from casino import database
from casino.ids import as_number
from odds.batches import cores
from wallets.log import key_option


def _positive(text: str) -> int:
    if not (number := as_number(text)) or number > 10**9:
        raise ArgumentTypeError("give a whole number from 1 to 1000000000")
    return number


class Command(BaseCommand):
    help = "Checks all the books, and changes nothing. Exits 0 if they are sound, and 1 if not."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.add_argument(
            "--checkpoint",
            metavar="FILE",
            action="append",
            default=[],
            help="a tree head, a checkpoint or a page of them, kept earlier; repeat it for several",
        )
        key_option.add_to(parser)
        parser.add_argument(
            "--without-seed-keys",
            action="store_true",
            help="for an auditor who does not hold them: trace no seed, and replay no open round",
        )
        parser.add_argument(
            "--progress",
            metavar="FILE",
            help="keep progress in this file until the audit is done, and resume from it",
        )
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--processes", type=_positive, metavar="N", help="the default is one for each core"
        )
        where.add_argument(
            "--celery", action="store_true", help="have the workers of the queue `audit` do it"
        )
        parser.add_argument(
            "--part-size",
            type=_positive,
            metavar="ENTRIES",
            help="about how much of the ledger a part takes; the default grows with the ledger",
        )
        parser.add_argument(
            "--patience",
            type=_positive,
            default=600,
            metavar="SECONDS",
            help="count unfinished parts as lost after this long with no answer (600)",
        )

    def handle(self, **options: Any) -> None:
        kept = [each for path in options["checkpoint"] for each in kept_files.read(path)]
        asked: dict[str, Any] = {"kept": kept, "seed_keys": not options["without_seed_keys"]}
        asked["keys"] = key_option.read(options["key"])
        workers = self.choose_workers(options["celery"], options["processes"], options["patience"])
        database.require_migrated()
        gc.set_threshold(100_000)  # By default, each batch would trigger dozens of collections.

        with ExitStack() as stack:
            file = None
            if options["progress"]:
                file = stack.enter_context(closing(ProgressFile(options["progress"], **asked)))
            if audit := file.resume() if file else None:
                self.stderr.write(
                    f"Resuming the audit begun at {audit.plan.begun_at}. Parts left: "
                    f"{len(audit.waiting):,} of {len(audit.plan.parts):,}."
                )
            else:
                audit = FullAudit(plan.make(**asked, size=options["part_size"]))
                if file:
                    file.begin(audit.plan)
            for number, part_report in _with_progress_bar(audit, workers):
                if file:
                    file.save(number, part_report)
            report, lost = audit.conclude(), len(audit.waiting)
            self.stdout.write(_as_json(report, lost) if options["json"] else _as_text(report, lost))
            if file and not lost:
                file.path.unlink(missing_ok=True)  # Or the next audit would repeat this verdict.
        if report.found:
            sys.exit(1)

    def choose_workers(self, celery: bool, processes: int | None, timeout: int) -> Workers:
        if celery:
            if not settings.REDIS_URL:
                raise CommandError("--celery needs REDIS_URL.")
            from audit import celery_workers  # Celery is slow to import.

            worker = "celery -A casino worker --queues audit --pool processes --concurrency N"
            self.stderr.write(f"The parts go to: {worker}")
            return partial(celery_workers.run, timeout=timeout)
        count = processes or cores()
        # Another process would not see what the caller's open transaction sees.
        if count == 1 or connection.in_atomic_block:
            return this_process
        return partial(process_pool.run, count=count, timeout=timeout)


def _with_progress_bar(audit: FullAudit, workers: Workers) -> Iterable[tuple[int, Json]]:
    console, total = Console(stderr=True), len(audit.plan.parts)
    return track(
        audit.run(workers),
        "Parts",
        total=total,
        completed=total - len(audit.waiting),
        auto_refresh=False,  # A thread that held the terminal's lock would not survive a fork.
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def _as_json(report: Report, lost: int) -> str:
    findings = [{"subject": subject, "problem": problem} for subject, problem in report.findings]
    counts = {name: getattr(report, name) for name in COUNTS} | {"lost_parts": lost}
    return json.dumps({"sound": not report.found, **counts, "findings": findings}, indent=2)


def _as_text(report: Report, lost: int) -> str:
    # What a finding quotes may have been tampered with, so it must not reach the terminal raw.
    lines = [
        f"{subject}: {problem}".encode("unicode_escape").decode()
        for subject, problem in report.findings
    ]
    if unlisted := report.found - len(report.findings):
        lines.append(f"... and {unlisted:,} more.")
    if report.without_key:
        lines.append("Without the seed keys, no open round was replayed and no seed was traced.")
    if any(problem == FOREIGN_SEED for _, problem in report.findings):
        lines.append("If you do not hold the house's seed keys, pass --without-seed-keys.")
    if any(problem == FOREIGN_KEY for _, problem in report.findings):
        lines.append("If you do not hold the house's signing keys, pass the public ones as --key.")
    if lost:
        lines.append(f"The audit is incomplete: {_count(lost, 'part')} could not be checked.")
    verdict = f"Findings: {report.found:,}." if report.found else "The books are sound."
    lines.append(
        f"{verdict} Checked {_count(report.entries, 'entry', 'entries')}, "
        f"{_count(report.wallets, 'wallet')}, {_count(report.rounds, 'round')} and "
        f"{_count(report.checkpoints, 'checkpoint')}. "
        f"Also {_count(report.leaves, 'leaf', 'leaves')} of the log and "
        f"{_count(report.events, 'event')}."
    )
    return "\n".join(lines)


def _count(number: int, one: str, several: str = "") -> str:
    return f"1 {one}" if number == 1 else f"{number:,} {several or one + 's'}"
