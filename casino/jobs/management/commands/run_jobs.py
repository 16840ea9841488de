import os
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from casino.jobs import runner, schedule


class Command(BaseCommand):
    help = "Runs the scheduled jobs without Celery. `serve` starts this when there is no broker."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="run every job now, and stop")
        parser.add_argument("--parent", type=int, help="stop when this is no longer our parent")

    def handle(self, *, once: bool, parent: int | None, **options: Any) -> None:
        if once:
            self.run_each()
            return
        schedule.start()
        while parent in (None, os.getppid()):
            time.sleep(0.5)

    def run_each(self) -> None:
        """In order, so that the audit covers what the sealer has just signed."""
        failed = list(settings.JOBS)
        for name in settings.JOBS:
            with runner.supervised(name):
                runner.run(name)
                failed.remove(name)
        if failed:
            raise CommandError(f"These jobs failed: {', '.join(failed)}.")
