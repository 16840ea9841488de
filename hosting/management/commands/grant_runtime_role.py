from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from casino import database
from hosting import runtime_role


class Command(BaseCommand):
    help = (
        "Lets a PostgreSQL role run the service, with no way to change the schema or its guards. "
        "Run it as the database's owner, after migrate. It is safe to repeat."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("role", help="the name of an existing role, without SQL's quotes")

    def handle(self, *, role: str, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError(
                "SQLite has no roles: whoever can write its file can drop the guards. "
                "Set DATABASE_URL to use PostgreSQL."
            )
        database.require_migrated()
        runtime_role.grant(role)
        self.stdout.write(f'The role "{role}" can run the service, and cannot change its guards.')
