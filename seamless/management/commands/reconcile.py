import sys
from argparse import ArgumentParser
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone
from rest_framework.exceptions import ValidationError

from casino import database
from casino.api import times
from casino.operators import operator_option
from casino.operators.models import Operator
from seamless.reconciling.comparison import Comparison, Verdict
from seamless.reconciling.operator_file import LAYOUT, OperatorFile
from seamless.reconciling.period import Period
from spreadsheets.sheet import Sheet

DIFFERENCES = Verdict.MISSING, Verdict.EXTRA, Verdict.DIFFERENT, Verdict.DUPLICATED
OTHER_DAYS = (
    "We have transactions on other days, which the file lacks. "
    "Give the period that it should cover: --from and --to."
)


class Command(BaseCommand):
    help = (
        "Compares an operator's file of transactions with ours, and changes nothing. "
        "Exits 0 if they agree, 1 if not, and 2 if they could not be compared."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        LAYOUT.add_arguments(parser)
        parser.add_argument("--operator", metavar="SLUG", help="the only seamless one by default")
        default = "if left out, the file must go back to the first transaction"
        parser.add_argument("--from", metavar="TIME", help=f"the period's start; {default}")
        parser.add_argument("--to", metavar="TIME", help="its end, which is not included")

    def handle(self, **options: Any) -> None:
        try:
            database.require_migrated()
            operator, period = _operator(options["operator"]), _period(options)
            with closing(OperatorFile(Sheet(LAYOUT, options), operator, period)) as file:
                self._read(file)
                found = self._compare(file)
        except CommandError as fault:
            raise CommandError(str(fault), returncode=2) from None
        if any(found[it] for it in DIFFERENCES):
            sys.exit(1)

    def _read(self, file: OperatorFile) -> None:
        file.read()
        faults = file.sheet.faults
        for _, line in faults.first:
            self.stderr.write(line, style_func=str)
        if faults.count:
            raise CommandError(f"Faults: {faults.count:,}. Nothing was compared.")
        if not file.count and not file.period.is_known:
            raise CommandError("The file has no transactions. Give its period: --from and --to.")

    def _compare(self, file: OperatorFile) -> Counter[Verdict]:
        found: Counter[Verdict] = Counter()
        comparison = Comparison(file)
        for verdict, text in comparison.remarks():
            found[verdict] += 1
            self.stdout.write(f"{verdict:<10}  {text}")
        self.stdout.write("\n".join(_closing_notes(file, found)))
        if comparison.leaves_days_out():
            if not any(found[it] for it in DIFFERENCES):
                raise CommandError(f"No difference was found on these days. {OTHER_DAYS}")
            self.stdout.write(OTHER_DAYS)
        self.stdout.write(_verdict(file, found))
        return found


def _operator(slug: str | None) -> str:
    seamless = list(Operator.objects.filter(seamless=True).values_list("slug", flat=True))
    if not seamless:
        raise CommandError("No operator has a wallet of its own, so there is nothing to compare.")
    those = f"Those with a wallet of their own are: {', '.join(seamless)}."
    if slug is None:
        if len(seamless) > 1:
            raise CommandError(f"Give --operator. {those}")
        return seamless[0]
    if not (operator := operator_option.find(slug)).seamless:
        raise CommandError(f"The money of {operator}'s players is held here. {those}")
    return operator.slug


def _period(options: dict[str, Any]) -> Period:
    start, end = (_moment(options[name], name) for name in ("from", "to"))
    if start and end and start >= end:
        raise CommandError("--to must come after --from. For one day, give the next day as --to.")
    return Period(start, end)


def _moment(text: str | None, name: str) -> datetime | None:
    try:
        return None if text is None else times.moment(text, UTC, name)
    except ValidationError:
        raise CommandError(f"For --{name}, give {times.EXAMPLE}.") from None


def _closing_notes(file: OperatorFile, found: Counter[Verdict]) -> list[str]:
    period, lines = file.period, [*file.sheet.omissions()]
    if period.is_known:
        start, end = (f"{it:%Y-%m-%dT%H:%M:%SZ}" for it in (period.start, period.end))
        lines.append(f"Period: from {start} up to {end}.")
    else:
        lines.append("We know none of these, so none could be found missing. Give --from and --to.")
    if file.left_out:
        lines.append(f"Rows outside the period, and left out: {file.left_out:,}.")
    if file.declined:
        lines.append(f"Attempts that the wallet declined, and left out: {file.declined:,}.")
    if found[Verdict.MISSING] and period.end > timezone.now():
        lines.append("The period is not over. What was played since the export shows as missing.")
    if found[Verdict.EXTRA]:
        lines.append("After a restore from backup, what was played since the backup is extra.")
    return lines


def _verdict(file: OperatorFile, found: Counter[Verdict]) -> str:
    counts = ", ".join(f"{found[it]:,} {it}" for it in DIFFERENCES if found[it])
    verdict = f"Differences: {counts}." if counts else "The books agree."
    compared = f"Compared {file.count:,} of {file.operator}'s rows."
    notes = f" Notes: {found[Verdict.NOTE]:,}." if found[Verdict.NOTE] else ""
    return f"{verdict} {compared}{notes}"
