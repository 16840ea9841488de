from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import database
from wallets.log import notes, witnesses


class Command(BaseCommand):
    help = "Adds a witness, whom a job then asks to cosign each head of the public log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="its prefix, before /add-checkpoint")
        parser.add_argument("vkey", help="its key for cosignature/v1: NAME+ID+KEY")

    def handle(self, *, url: str, vkey: str, **_: Any) -> None:
        database.require_migrated()
        try:
            witness = witnesses.add(url, notes.witness_key(vkey))
        except notes.Malformed as fault:
            raise CommandError(f"The vkey cannot be used. {fault}") from None
        witnesses.cosign_head()
        witness.refresh_from_db()
        if witness.error:
            self.stdout.write(f"Added {witness}, but it has not cosigned yet. {witness.error}")
            self.stdout.write(f"The job will go on asking. {witnesses.introduction()}")
        else:
            self.stdout.write(f"Added {witness}. It has cosigned the head of size {witness.size}.")
