from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress

from casino import database
from casino.operators import operator_option
from integrations.importing.roster import LAYOUT
from integrations.importing.run import Import
from spreadsheets.sheet import Sheet

INTERRUPTED = "Interrupted. No player is half imported. Run it again to finish."


class Command(BaseCommand):
    help = "Brings players in from a file, with their balances and exclusions. Safe to repeat."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        LAYOUT.add_arguments(parser)
        operator_option.add(parser)
        parser.add_argument("--dry-run", action="store_true", help="check it, and write nothing")

    def handle(self, **options: Any) -> None:
        database.require_migrated()
        job = Import(operator_option.find(options["operator"]), Sheet(LAYOUT, options))
        console = Console(stderr=True)
        try:
            with Progress(console=console, transient=True, disable=not console.is_terminal) as bars:
                job.run(bars, dry_run=options["dry_run"])
        except KeyboardInterrupt:
            raise CommandError(INTERRUPTED, returncode=130) from None

        for _, line in job.faults.first:
            self.stderr.write(line, style_func=str)
        if job.faults.count:
            raise CommandError(_refusal(job))
        self.stdout.write(_summary(job, "Would import" if options["dry_run"] else "Imported"))


def _refusal(job: Import) -> str:
    found, shown = job.faults.count, len(job.faults.first)
    faults = f"Faults: {found:,}" + (f", of which {shown:,} are shown." if shown < found else ".")
    if not job.counts.new:
        return f"{faults} Nothing was imported."
    stopped = "Then it met players who were made meanwhile. Mend the file, and run it again."
    return f"{faults} {_summary(job, 'Imported')}\n{stopped}"


def _summary(job: Import, verb: str) -> str:
    counts = job.counts
    lines = [f"{verb} {counts.new:,} player{'s' * (counts.new != 1)} for {job.operator}."]
    if totals := [
        job.offered[code].format_with_code(units) for code, units in sorted(counts.balances.items())
    ]:
        lines.append(f"Opening balances: {', '.join(totals)}.")
    if counts.present:
        lines.append(f"Here already, and left unchanged: {counts.present:,}.")
    if counts.erased:
        lines.append(f"Erased here, and left out: {counts.erased:,}.")
    return "\n".join([*lines, *job.sheet.omissions()])
