import gc
import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db.models import Sum
from rich.console import Console
from rich.progress import Progress

from backoffice.audit import full, kept_files
from backoffice.audit.replays import FOREIGN_SEED
from backoffice.audit.report import Report
from casino import database
from games.models import NextSeed
from wallets.models import Wallet

COUNTS = ("entries", "wallets", "rounds", "checkpoints", "events", "leaves", "without_key", "found")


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
        parser.add_argument(
            "--without-seed-keys",
            action="store_true",
            help="for an auditor who does not hold them: trace no seed, and replay no open round",
        )

    def handle(self, **options: Any) -> None:
        paths = options["checkpoint"] or []
        # `call_command` passes a keyword's one path as it is.
        paths = paths if isinstance(paths, list) else [paths]
        kept = [each for path in paths for each in kept_files.read(path)]
        database.require_migrated()
        gc.set_threshold(100_000)  # By default, each batch would trigger dozens of collections.
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
            entries = bars.add_task("Entries", total=Wallet.objects.aggregate(n=Sum("number"))["n"])
            rounds = bars.add_task("Rounds", total=NextSeed.objects.aggregate(n=Sum("dealt"))["n"])

            def show(report: Report) -> None:
                bars.update(entries, completed=report.entries)
                bars.update(rounds, completed=report.rounds)

            report = full.audit(Report(show), kept=kept, seed_keys=not options["without_seed_keys"])

        self.stdout.write(_as_json(report) if options["json"] else _as_text(report))
        if report.found:
            sys.exit(1)


def _as_json(report: Report) -> str:
    findings = [{"subject": subject, "problem": problem} for subject, problem in report.findings]
    counts = {name: getattr(report, name) for name in COUNTS}
    return json.dumps({"sound": not report.found, **counts, "findings": findings}, indent=2)


def _as_text(report: Report) -> str:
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
    verdict = f"Findings: {report.found:,}." if report.found else "The books are sound."
    lines.append(
        f"{verdict} Checked {report.entries:,} entries, {report.wallets:,} wallets, "
        f"{report.rounds:,} rounds and {report.checkpoints:,} checkpoints. "
        f"Also {report.leaves:,} leaves of the log and {report.events:,} events."
    )
    return "\n".join(lines)
