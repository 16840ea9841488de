import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import saved_json
from games import receipts


class Command(BaseCommand):
    help = "Checks a receipt or a saved round, with no database or network. Exits with 0 or 1."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="as the API sent it; - for standard input")
        parser.add_argument(
            "--key",
            action="append",
            default=[],
            help="the house's public key, from GET /api/v1/signing-keys; repeat it for several",
        )

    def handle(self, *, file: str, key: list[str], **_: Any) -> None:
        keys = [each.strip().strip('"').lower() for each in key]
        if not all(re.fullmatch("[0-9a-f]{64}", each) for each in keys):
            raise CommandError("--key takes 64 hex digits: a public_key from /api/v1/signing-keys.")
        document = saved_json.read(file)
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
        if keys:
            proof = "and the house signed it"
        elif receipts.is_receipt(document):
            proof = "but the key that signed it is not pinned"
        else:
            proof = "but it is unsigned"
        self.stdout.write(
            f"Verified: the round follows from its seeds, {proof}.", self.style.SUCCESS
        )
