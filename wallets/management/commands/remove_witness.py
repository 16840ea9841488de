from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from casino import database
from wallets.log import witnesses


class Command(BaseCommand):
    help = "Stops asking a witness for cosignatures, and takes its own off the heads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the first part of its vkey")

    def handle(self, *, name: str, **_: Any) -> None:
        database.require_migrated()
        name = name.strip().partition("+")[0]
        witnesses.remove(name)
        self.stdout.write(f"Removed {name}. Tell those who pass its key as --witness.")
