from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import database
from casino.event_log import events
from casino.operators import operator_option
from seamless import connecting

MAX_HOURS = 30 * 24


class Command(BaseCommand):
    help = "Gives a seamless operator a new secret, and prints it. The old one holds for a while."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the operator's")
        parser.add_argument(
            "--overlap",
            type=int,
            default=24,
            metavar="HOURS",
            help="how long the old secret holds: 24 by default, and 0 if it has leaked",
        )

    def handle(self, *, slug: str, overlap: int, **options: Any) -> None:
        database.require_migrated()
        if not 0 <= overlap <= MAX_HOURS:
            raise CommandError(f"--overlap must be from 0 to {MAX_HOURS} hours.")
        operator = operator_option.find(slug)
        secret = connecting.rotate_secret(operator, timedelta(hours=overlap), by=events.SYSTEM)
        self.stdout.write(secret)
        old = f"holds for {overlap} h more" if overlap else "no longer holds"
        self.stderr.write(f"Give this to {operator}. The old secret {old}.", self.style.SUCCESS)
