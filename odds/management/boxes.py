from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.odds import exact
from odds.management import options
from odds.sheet import percent
from odds.simulation import gain_from_boxes


class BoxesCommand(BaseCommand):
    """Estimates the main bet's edge against a player who makes best use of so many boxes."""

    requires_system_checks = ()
    boxes: int
    usual_rounds: int

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_rule_options(parser)
        options.add_run_options(parser, rounds=self.usual_rounds)

    def handle(
        self, *, which: str, change: list[str], rounds: int, seed: int, workers: int, **_: Any
    ) -> None:
        found = [it for it in options.selected(which, change) if self.boxes == it.game.BOXES]
        if not found:
            raise CommandError(f"That is not a rule set of a game with {self.boxes} boxes.")
        for title, game, rules, (main_bet, *_others) in found:
            edge = exact(game, rules, main_bet).house_edge
            run = {"rounds": rounds, "seed": seed, "workers": workers}
            gain, margin = gain_from_boxes(game.SLUG, rules, **run)
            self.stdout.write(f"{title}: {rounds:,} deals, seed {seed}", self.style.MIGRATE_HEADING)
            self.stdout.write(f"House edge, one box     {percent(edge)}")
            self.stdout.write(
                f"Gained from the others  {percent(gain)} +/- {percent(margin)} (95%)"
            )
            self.stdout.write(f"House edge, {self.boxes} boxes     {percent(edge - gain)}")
