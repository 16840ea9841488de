import os
import re
import time
from argparse import ArgumentParser, ArgumentTypeError
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino import saved_files
from wallets.log import key_option, merkle, notes
from wallets.log.notes import Cosignature, Head, Key
from wallets.log.remote import Casino, NoAnswer

UNSIGNED_STATE = " But no trusted key signed the kept head, so the fault may lie with that file."
SECONDS_IN = {"": 1, "s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}


class Alarm(Exception):
    """The new head does not follow from the kept one. `kind` goes into the evidence's names."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(detail)
        self.kind = kind


class Command(BaseCommand):
    help = (
        "Fetches a casino's tree head, proves that it extends the one in the state file, and "
        "stores it. It needs no database. Exits with 0, or with 1 if it could not prove that."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", help="the casino's address: https://casino.example.com")
        parser.add_argument(
            "--state", metavar="FILE", required=True, help="holds the last head that was proved"
        )
        key_option.add_to(parser)
        key_option.add_witnesses_to(parser)
        parser.add_argument(
            "--max-age",
            type=_seconds,
            metavar="TIME",
            help="fail if the log has not grown for so long, or a cosignature is older: 90s, 2h",
        )

    def handle(self, *, url: str, state: str, max_age: int | None, **options: Any) -> None:
        pinned, file = key_option.read(options["key"]), Path(state).expanduser().absolute()
        witnesses = key_option.read_witnesses(options["witness"])
        kept = _read(file)
        try:
            casino = Casino(url)
            head, keys = casino.head(), pinned or casino.signing_keys()
        except NoAnswer as fault:
            raise CommandError(f"Not checked. {fault}") from None

        # With no key pinned, the first head is taken on trust, and later ones must share a signer.
        signers = head.signers(kept.signers(keys) if kept and not pinned else keys)
        if kept:
            try:
                _prove(head, kept, casino, signed=bool(signers))
            except Alarm as alarm:
                evidence = _keep_evidence(file, alarm.kind, kept=kept, seen=head)
                doubt = "" if kept.signers(keys) else UNSIGNED_STATE
                raise CommandError(f"{alarm}{doubt} Both heads are kept in {evidence}.") from None
        elif not signers:
            whose = "the pinned key" if pinned else "a key that the casino lists"
            raise CommandError(f"The tree head is not signed by {whose}.")

        cosignatures = [_cosignature(head, witness) for witness in witnesses]

        # The file's time is when the log was last seen to grow.
        grown_at = file.stat().st_mtime if kept and kept.size == head.size else time.time()
        _write(file, head, dated=grown_at)
        if max_age:
            _require_fresh(head, grown_at, cosignatures, max_age)
        if options["verbosity"]:
            how = f"extends the kept one, of size {kept.size}" if kept else "is the first one kept"
            self.stdout.write(f"The head of {head.origin} has size {head.size}, and {how}.")
            self.stdout.write(f"Signed by {signers[0]}.{'' if pinned else ' Pin it with --key.'}")
            for it in cosignatures:
                self.stdout.write(f"Cosigned by {it.witness.name}, at {it.when}.")


def _seconds(typed: str) -> int:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,8}) ?([smhd]?)", typed.strip().lower())):
        raise ArgumentTypeError("give seconds, or a whole number with s, m, h or d")
    return int(found[1]) * SECONDS_IN[found[2]]


def _cosignature(head: Head, witness: Key) -> Cosignature:
    if found := head.cosignature(witness):
        return found
    raise CommandError(
        f"The head of size {head.size} has no valid cosignature by {witness.name}. Either that "
        "witness is away, or it was shown another history."
    )


def _require_fresh(head: Head, grown_at: float, cosigned: list[Cosignature], max_age: int) -> None:
    for it in cosigned:
        # One that is dated ahead would otherwise never grow old.
        if abs(time.time() - it.time) > max_age:
            detail = (
                f"The cosignature by {it.witness.name} is of {it.when}, over {max_age} s from now."
            )
            raise CommandError(f"The log stands still, or a clock is wrong. {detail}")
    if (age := abs(time.time() - grown_at)) > max_age:
        raise CommandError(f"The log stands still. It has had size {head.size} for {age:.0f} s.")


def _prove(head: Head, kept: Head, casino: Casino, *, signed: bool) -> None:
    if not signed:
        raise Alarm(
            "unsigned",
            "The tree head is not signed by the key that is pinned, or that signed the kept head. "
            "If the house has told you of a new key, pass it as --key.",
        )
    if head.origin != kept.origin:
        raise Alarm(
            "origin",
            f"The log has a new origin: {head.origin}, where it was {kept.origin}. A casino starts "
            "one when it is restored from a backup, and entries may have been lost. To follow the "
            "new log, start a new state file.",
        )
    if head.size < kept.size:
        detail = f"The log has shrunk from size {kept.size} to {head.size}: entries were dropped."
        raise Alarm("shrunk", detail)
    if head.size == kept.size and head.root != kept.root:
        raise Alarm("forked", f"The house has signed two histories of size {head.size}.")
    try:
        hashes = casino.consistency(kept.size, head.size) if 0 < kept.size < head.size else []
    except NoAnswer as fault:
        raise Alarm("unproved", f"The house did not prove its new head. {fault}") from None
    if not merkle.extends(head.size, head.root, kept.size, kept.root, hashes):
        raise Alarm(
            "rewritten",
            f"The tree of size {head.size} does not extend the kept one, of size {kept.size}: "
            "history has been rewritten, or the proof is false.",
        )


def _read(file: Path) -> Head | None:
    if not os.access(file, os.F_OK):
        return None
    try:
        return Head.read(notes.as_sent(saved_files.read_text(str(file))))
    except notes.Malformed as fault:
        raise CommandError(f"{file} was left as it is. {fault}") from None


def _keep_evidence(file: Path, kind: str, **heads: Head) -> str:
    """Keep the first pair for each kept head and kind of alarm, however often cron comes back."""
    incident = f"{file}.{kind}-{sha256(heads['kept'].body.encode()).hexdigest()[:8]}"
    for role, head in heads.items():
        if not Path(f"{incident}.{role}").exists():
            _write(Path(f"{incident}.{role}"), head)
    return " and ".join(f"{incident}.{role}" for role in heads)


def _write(file: Path, head: Head, dated: float | None = None) -> None:
    """Replace the file in one step, so that a crash leaves the old head or the new one."""
    draft = Path(f"{file}.{os.getpid()}.new")
    try:
        with draft.open("wb") as output:
            output.write(str(head).encode())
            output.flush()
            os.fsync(output.fileno())
        if dated:
            os.utime(draft, (dated, dated))
        draft.replace(file)
    except OSError as fault:
        raise CommandError(f"Cannot write {file}: {fault.strerror}.") from None
