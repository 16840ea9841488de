from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import three_card_poker as poker
from games.engine.odds import exact
from odds import five_boxes
from odds.management import options
from odds.sheet import percent


class Command(BaseCommand):
    help = "Estimates the edge on ANTE against a poker player who makes best use of five boxes."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        options.add_rule_options(parser)
        options.add_run_options(parser, rounds=100_000)

    def handle(
        self, *, which: str, change: list[str], rounds: int, seed: int, workers: int, **_: Any
    ) -> None:
        for title, game, rules, _spots in options.selected(which or poker.SLUG, change):
            if game is not poker:
                raise CommandError(f"{title} is not a rule set of {poker.NAME}.")
            edge = exact(poker, rules, "ante").house_edge
            gain, margin = five_boxes.gain(rules, rounds=rounds, seed=seed, workers=workers)
            self.stdout.write(f"{title}: {rounds:,} deals, seed {seed}", self.style.MIGRATE_HEADING)
            self.stdout.write(f"House edge, one box      {percent(edge)}")
            self.stdout.write(
                f"Gained from 15 cards     {percent(gain)} +/- {percent(margin)} (95%)"
            )
            self.stdout.write(f"House edge, five boxes   {percent(edge - gain)}")
