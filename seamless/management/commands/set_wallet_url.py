from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from casino import database
from casino.event_log import events
from casino.operators import operator_option
from seamless import connecting


class Command(BaseCommand):
    help = "Moves a seamless operator's wallet to another URL. What is owed is sent there."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the operator's")
        parser.add_argument("url", help="such as https://example.com/wallet")

    def handle(self, *, slug: str, url: str, **options: Any) -> None:
        database.require_migrated()
        operator = operator_option.find(slug)
        connecting.change_url(operator, url, by=events.SYSTEM)
        self.stderr.write(f"The wallet of {operator} is called there from now.", self.style.SUCCESS)
