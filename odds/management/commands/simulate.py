import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.engine.odds import exact
from odds.management import options, report
from odds.sheet import percent
from odds.simulation import simulate

HEADINGS = ("Spot", "Return", "95% interval", "Exact", "Inside", "Rounds/s")


class Command(BaseCommand):
    help = "Plays one box well, on the real shuffle, and sets the return beside the exact one."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_rule_options(parser)
        options.add_run_options(parser, rounds=500_000)

    def handle(
        self, *, which: str, change: list[str], rounds: int, seed: int, workers: int, **_: Any
    ) -> None:
        for title, game, rules, spots in options.selected(which, change):
            self.stdout.write(
                f"{title}: {rounds:,} rounds a spot, seed {seed}\n\n", self.style.MIGRATE_HEADING
            )
            rows = []
            for spot in spots:
                odds, started = exact(game, rules, spot), time.perf_counter()
                gain, margin = simulate(
                    game.SLUG, rules, spot, rounds=rounds, seed=seed, workers=workers
                )
                rows.append(
                    (
                        spot.upper(),
                        percent(1 + gain),
                        f"{percent(1 + gain - margin)} to {percent(1 + gain + margin)}",
                        percent(1 - odds.house_edge),
                        "yes" if abs(gain + odds.house_edge) <= margin else "no",
                        f"{rounds / (time.perf_counter() - started):,.0f}",
                    )
                )
            self.stdout.write(report.table(HEADINGS, rows) + "\n")
        self.stdout.write("By chance alone, one run in twenty falls outside its interval.")
