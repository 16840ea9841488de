import logging
import os
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import InterfaceError, OperationalError, connection

from casino.jobs import running

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Runs the scheduled jobs without Celery. `serve` starts this when there is no broker."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--once", action="store_true", help="run every job now, and stop")
        parser.add_argument("--parent", type=int, help="stop when this is no longer our parent")

    def handle(self, *, once: bool, parent: int | None, **options: Any) -> None:
        if once:
            for name in settings.JOBS:
                running.run(name)
            return
        while parent in (None, os.getppid()):
            try:
                running.run_due()
            except (InterfaceError, OperationalError) as fault:
                logger.error("The database is away: %s", fault)
                connection.close()
            time.sleep(1)
