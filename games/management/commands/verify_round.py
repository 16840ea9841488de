from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import saved_files, signing
from games import receipts
from games.receipts.document import Step
from wallets.log import key_option


class Command(BaseCommand):
    help = (
        "Checks a proof, receipt or saved round, with no database or network. Exits with 0 if it "
        "holds, 1 if it does not, and 3 if it holds but no trusted key signed it."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="as the API sent it; - for standard input")
        key_option.add_to(parser)
        key_option.add_witnesses_to(parser)

    def handle(self, *, file: str, key: list[str], witness: list[str], **_: Any) -> None:
        pinned, witnesses = key_option.read(key), key_option.read_witnesses(witness)
        document = saved_files.read_json(file)
        keys = pinned or signing.trusted_keys()
        steps = receipts.verify(document, keys, witnesses)
        if not pinned and _faults(steps):
            # It may be another casino's, and then some faults are only that our keys did not sign.
            anyones = receipts.verify(document, [], witnesses)
            if len(_faults(anyones)) < len(_faults(steps)):
                keys, steps = [], anyones
        for number, step in enumerate(steps, start=1):
            self.stdout.write(f"{number}. {step.title}", self.style.MIGRATE_HEADING)
            for note in step.notes:
                self.stdout.write(f"   {note}")
            for fault in step.faults:
                self.stdout.write(f"   FAILED: {fault}", self.style.ERROR)

        if faults := _faults(steps):
            others = f" ({len(faults) - 1} more above.)" if len(faults) > 1 else ""
            raise CommandError(f"Not verified. {faults[0]}{others}")
        logged = receipts.is_proof(document)
        if not keys:
            if logged or receipts.is_receipt(document):
                doubt = "the signer is unknown. Pass the house's key as --key"
            else:
                doubt = "it is unsigned, so the signer is unknown. Fetch its receipt"
            detail = f"Not verified. The round follows from its seeds, but {doubt}."
            raise CommandError(detail, returncode=3)
        shown = "follows from its seeds and is in the log" if logged else "follows from its seeds"
        verdict = f"Verified: the round {shown}, and the house signed it."
        if witnesses:
            verdict += f" Cosigned by {', '.join(it.name for it in witnesses)}."
        self.stdout.write(verdict, self.style.SUCCESS)


def _faults(steps: list[Step]) -> list[str]:
    return [fault for step in steps for fault in step.faults]
