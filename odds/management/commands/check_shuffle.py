from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from odds import shuffle_check
from odds.management import options, report

HEADINGS = ("Test", "Places", "Worst chi-squared", "Degrees of freedom", "p", "Verdict")


class Command(BaseCommand):
    help = "Tests the cards that the shuffle deals. Exits with 1 if a test fails."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_run_options(parser, rounds=200_000, fewest=shuffle_check.MIN_ROUNDS)

    def handle(self, *, rounds: int, seed: int, workers: int, **_: Any) -> None:
        failed = []
        for decks, depth in shuffle_check.DEPTHS.items():
            results = shuffle_check.run_tests(
                decks=decks, rounds=rounds, seed=seed, workers=workers
            )
            failed += [f"{each.test} ({decks}-deck shoe)" for each in results if not each.passed]
            rows = [
                (
                    *(each.test, str(each.places), f"{each.chi_squared:.1f}", str(each.degrees)),
                    *(f"{each.p_value:.2g}", "pass" if each.passed else "FAIL"),
                )
                for each in results
            ]
            title = f"{decks}-deck shoe, first {depth} cards: {rounds:,} rounds, seed {seed}\n\n"
            self.stdout.write(title, self.style.MIGRATE_HEADING)
            self.stdout.write(report.table(HEADINGS, rows) + "\n")
        if failed:
            raise CommandError(f"The shuffle failed: {'; '.join(failed)}.")
