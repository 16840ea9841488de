import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.game import DECKS
from odds import raw_output
from odds.management import options


class Command(BaseCommand):
    help = (
        "Writes the generator's raw bytes, or whole shoes, to standard output. They come from "
        "fresh seeds, through the code that deals. It needs no database."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        what, count = parser.add_mutually_exclusive_group(required=True), options.integer(1, 10**15)
        what.add_argument("--bytes", type=count, metavar="N")
        what.add_argument("--shoes", type=count, metavar="N", help="one to a line: As Td 7c ...")
        decks = options.integer(min(DECKS), max(DECKS))
        parser.add_argument("--decks", type=decks, metavar="D", help="in a shoe; default: 1")
        options.add_workers_option(parser)

    def handle(self, *, shoes: int | None, decks: int | None, workers: int, **given: Any) -> None:
        if shoes:
            chunks = raw_output.shoes(shoes, decks=decks or 1, workers=workers)
        elif decks:
            raise CommandError("--decks goes with --shoes. The bytes are the same for any shoe.")
        elif sys.stdout.isatty():
            raise CommandError("Raw bytes would garble a terminal. Send them to a file or a pipe.")
        else:
            chunks = raw_output.raw_bytes(given["bytes"], workers=workers)
        try:
            for chunk in chunks:
                sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
        except BrokenPipeError:
            # A battery stops reading once it has enough. Python would flush again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as fault:
            raise CommandError(f"Cannot write: {fault.strerror}.") from None
