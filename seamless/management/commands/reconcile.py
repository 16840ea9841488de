import sys
from argparse import ArgumentParser
from contextlib import closing
from datetime import UTC, datetime
from typing import Any

from django.core.management import BaseCommand, CommandError
from rest_framework.exceptions import ValidationError

from casino import database
from casino.api import times
from casino.operators import operator_option
from casino.operators.models import Operator
from seamless.reconciling.comparison import Comparison, Remark
from seamless.reconciling.operator_file import LAYOUT, OperatorFile
from seamless.reconciling.outcome import reconcile
from seamless.reconciling.period import Period
from spreadsheets.sheet import Sheet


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
                agree = self._reconcile(file)
        except CommandError as fault:
            raise CommandError(str(fault), returncode=2) from None
        if not agree:
            sys.exit(1)

    def _reconcile(self, file: OperatorFile) -> bool:
        def note(remark: Remark) -> None:
            self.stdout.write(f"{remark.verdict:<10}  {remark.text}")

        try:
            return reconcile(Comparison(file, names_others=True), note, self.stdout.write)
        finally:
            for _, line in file.sheet.faults.first:
                self.stderr.write(line, style_func=str)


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
