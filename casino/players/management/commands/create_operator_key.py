from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from casino import database
from casino.players import tokens


class Command(BaseCommand):
    help = "Prints a new key for the /operator routes. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="what the key is for, such as: cashier")

    def handle(self, *, name: str, **options: Any) -> None:
        database.require_migrated()
        if not name.isprintable():
            raise CommandError("The name must be printable text.")
        try:
            self.stdout.write(tokens.create_operator_key(name))
        except ValidationError as fault:
            raise CommandError(f"The name will not do: {' '.join(fault.messages)}") from None
