from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from casino import database
from casino.operators import api_keys, operator_option
from casino.operators.models import Scope
from casino.refusals import Refusal


class Command(BaseCommand):
    help = "Prints a new key for the /operator routes. It cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="what the key is for, such as: cashier")
        operator_option.add(parser)
        parser.add_argument(
            "--scope",
            action="append",
            type=str.lower,
            choices=Scope.values,
            help="repeat it for each; by default read, players, money and, for house, metrics",
        )

    def handle(self, *, name: str, operator: str, scope: list[str] | None, **options: Any) -> None:
        database.require_migrated()
        if not name.isprintable():
            raise CommandError("The name must be printable text.")
        slug = operator_option.find(operator).slug
        try:
            self.stdout.write(api_keys.create(name, operator=slug, scopes=scope))
        except ValidationError as fault:
            raise CommandError(f"The name will not do: {' '.join(fault.messages)}") from None
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
