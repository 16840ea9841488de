import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from audit import evidence
from casino import database
from odds import shuffle_check
from odds.management import options


class Command(BaseCommand):
    help = (
        "Writes a folder for a test lab: the build, the rules in use with their odds, the shuffle "
        "with a statistical run, the last audit and the signed head. It only reads the database."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", help="a new or empty one")
        rounds = options.integer(shuffle_check.MIN_ROUNDS, 10**12)
        usual = "of the statistical run; default: %(default)s"
        parser.add_argument("--rounds", type=rounds, default=200_000, help=usual)
        options.add_workers_option(parser)

    def handle(self, *, folder: str, rounds: int, workers: int, **_: Any) -> None:
        database.require_migrated()
        target = Path(folder).expanduser().resolve()
        try:
            if target.exists() and any(target.iterdir()):
                raise CommandError(f"{target} is not empty. Name a new folder.")
            target.mkdir(parents=True, exist_ok=True)
            # A run that is cut short must not leave what looks like the whole evidence.
            with tempfile.TemporaryDirectory(dir=target) as draft:
                amiss = evidence.write(Path(draft), rounds=rounds, workers=workers)
                for it in list(Path(draft).iterdir()):
                    it.rename(target / it.name)
        except OSError as fault:
            raise CommandError(f"Cannot write {target}: {fault.strerror}.") from None
        self.stdout.write(f"Wrote {target}. Begin with its README.md.")
        for warning in amiss:
            self.stdout.write(f"The lab will see this: {warning}", self.style.WARNING)
