from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from odds.management import options, report
from odds.sheet import HEADINGS, sheets


class Command(BaseCommand):
    help = "Prints each rule set's exact odds: one box, best play, an opening bet of 1."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_rule_options(parser)

    def handle(self, *, which: str, change: list[str], **_: Any) -> None:
        for title, game, rules, spots in options.selected(which, change):
            for sheet in sheets(game, rules, spots):
                self.stdout.write(f"{title}: {sheet.spot.upper()}\n\n", self.style.MIGRATE_HEADING)
                self.stdout.write(report.table(HEADINGS, sheet.rows) + "\n")
                for name, figure in sheet.figures.items():
                    self.stdout.write(f"{name:20}{figure}")
                self.stdout.write("\n")
                if sheet.chart:
                    self.stdout.write(report.table(sheet.chart[0], sheet.chart[1:]) + "\n")
