import gc
import json
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from rich.console import Console
from rich.progress import Progress as Bars

from audit import kept_files, plan, workers
from audit.keys import FOREIGN_KEY
from audit.progress import Progress
from audit.progress_file import ProgressFile
from audit.reading import Json
from audit.replays import FOREIGN_SEED
from audit.report import COUNTS, Report
from casino import database
from casino.ids import as_number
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
            help="take the parts that are out for lost after this long with no answer (600)",
        )

    def handle(self, **options: Any) -> None:
        paths = options["checkpoint"] or []
        # `call_command` passes a keyword's one path as it is.
        paths = paths if isinstance(paths, list) else [paths]
        kept = [each for path in paths for each in kept_files.read(path)]
        asked: dict[str, Any] = {"kept": kept, "seed_keys": not options["without_seed_keys"]}
        asked["keys"] = key_option.read(options["key"])
        team = self.choose_workers(options["celery"], options["processes"], options["patience"])
        database.require_migrated()
        gc.set_threshold(100_000)  # By default, each batch would trigger dozens of collections.

        with ExitStack() as stack:
            file = None
            if options["progress"]:
                file = stack.enter_context(closing(ProgressFile(options["progress"], **asked)))
            if progress := file.read() if file else None:
                self.stderr.write(
                    f"Resuming the audit begun at {progress.plan.begun_at}. Parts left: "
                    f"{len(progress.waiting):,} of {len(progress.plan.parts):,}."
                )
            else:
                progress = Progress(plan.make(**asked, size=options["part_size"]))
                if file:
                    file.begin(progress.plan)
            report = progress.conclude(Report(), _finish(progress, team, file))
            lost = len(progress.waiting)
            self.stdout.write(_as_json(report, lost) if options["json"] else _as_text(report, lost))
            if file and not lost:
                file.remove()
        if report.found:
            sys.exit(1)

    def choose_workers(self, celery: bool, processes: int | None, patience: int) -> workers.Workers:
        if celery:
            if not settings.REDIS_URL:
                raise CommandError("--celery needs REDIS_URL.")
            from audit import celery_workers  # Celery is slow to import.

            self.stderr.write("The parts go to: celery -A casino worker --queues audit")
            return partial(celery_workers.send, patience=patience)
        count = processes or workers.cores()
        # Another process would not see what the caller's open transaction sees.
        if count == 1 or connection.in_atomic_block:
            return workers.this_process
        return partial(workers.processes, count=count, patience=patience)


def _finish(progress: Progress, team: workers.Workers, file: ProgressFile | None) -> dict[int, str]:
    console, total = Console(stderr=True), len(progress.plan.parts)
    # It is redrawn by hand, since a thread that held the terminal's lock would not survive a fork.
    bars = Bars(
        console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    )
    with bars:
        bar = bars.add_task("Parts", total=total, completed=total - len(progress.waiting))

        def on_outcome(number: int, outcome: Json) -> None:
            if file:
                file.add(number, outcome)
            bars.update(bar, advance=1, refresh=True)

        return workers.finish(progress, team, on_outcome)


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
