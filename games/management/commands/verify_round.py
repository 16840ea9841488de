from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import saved_files
from games import receipts
from wallets.log import key_option


class Command(BaseCommand):
    help = "Checks a proof, receipt or saved round, with no database or network. Exits 0 or 1."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="as the API sent it; - for standard input")
        key_option.add_to(parser)

    def handle(self, *, file: str, key: list[str], **_: Any) -> None:
        keys = key_option.read(key)
        document = saved_files.read_json(file)
        steps = receipts.verify(document, keys)
        for number, step in enumerate(steps, start=1):
            self.stdout.write(f"{number}. {step.title}", self.style.MIGRATE_HEADING)
            for note in step.notes:
                self.stdout.write(f"   {note}")
            for fault in step.faults:
                self.stdout.write(f"   FAILED: {fault}", self.style.ERROR)

        if faults := [fault for step in steps for fault in step.faults]:
            others = f" ({len(faults) - 1} more above.)" if len(faults) > 1 else ""
            raise CommandError(f"Not verified. {faults[0]}{others}")
        logged = receipts.is_proof(document)
        if keys:
            signed = "and the house signed it"
        elif logged or receipts.is_receipt(document):
            signed = "but the key that signed it is not pinned"
        else:
            signed = "but it is unsigned"
        shown = "follows from its seeds and is in the log" if logged else "follows from its seeds"
        self.stdout.write(f"Verified: the round {shown}, {signed}.", self.style.SUCCESS)
