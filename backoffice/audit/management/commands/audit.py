import gc
import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Sum
from rich.console import Console
from rich.progress import Progress

from backoffice.audit import full
from backoffice.audit.report import Report
from casino import database, saved_json
from games.models import NextSeed
from wallets.models import Wallet

COUNTS = ("entries", "wallets", "rounds", "checkpoints", "without_key", "found")


class Command(BaseCommand):
    help = "Checks all the books, and changes nothing. Exits 0 if they are sound, and 1 if not."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the result as JSON")
        parser.add_argument(
            "--checkpoint", metavar="FILE", help="a checkpoint, or a page of them, kept earlier"
        )

    def handle(self, **options: Any) -> None:
        kept = _read_checkpoints(options["checkpoint"]) if options["checkpoint"] else []
        database.require_migrated()
        gc.set_threshold(100_000)  # By default, each batch would trigger dozens of collections.
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
            entries = bars.add_task("Entries", total=Wallet.objects.aggregate(n=Sum("number"))["n"])
            rounds = bars.add_task("Rounds", total=NextSeed.objects.aggregate(n=Sum("dealt"))["n"])

            def show(report: Report) -> None:
                bars.update(entries, completed=report.entries)
                bars.update(rounds, completed=report.rounds)

            report = full.audit(Report(show), kept=kept)

        self.stdout.write(_as_json(report) if options["json"] else _as_text(report))
        if report.found:
            sys.exit(1)


def _read_checkpoints(path: str) -> list[dict[str, Any]]:
    match saved_json.read(path):
        case {"results": list(kept)} | list(kept):
            pass
        case one:
            kept = [one]
    for checkpoint in kept or [None]:
        match checkpoint:
            case {"number": int(), "position": int(), "signature": {"public_key": str()}}:
                pass
            case _:
                raise CommandError(
                    f"{path} holds no checkpoint. Save one from /operator/checkpoints."
                )
    return kept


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
    verdict = f"Findings: {report.found:,}." if report.found else "The books are sound."
    lines.append(
        f"{verdict} Checked {report.entries:,} entries, {report.wallets:,} wallets, "
        f"{report.rounds:,} rounds and {report.checkpoints:,} checkpoints."
    )
    return "\n".join(lines)
