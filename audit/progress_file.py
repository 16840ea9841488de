"""Keeps an audit's progress in a file, since an auditor may be unable to write to the database.

The first line holds the plan, and each further line the outcome of one part.
"""

import fcntl
import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from django.core.management import CommandError

from audit import plan, reading
from audit.kept_files import Kept
from audit.progress import Progress


class ProgressFile:
    def __init__(
        self, path: str, *, kept: Sequence[Kept], keys: list[str], seed_keys: bool
    ) -> None:
        self.path = Path(path)
        self.options = hashlib.sha256(repr((kept, keys, seed_keys)).encode()).hexdigest()
        try:
            self.file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b")
        except OSError as fault:
            raise CommandError(f"Cannot keep progress in {path}: {fault.strerror}.") from None
        try:
            fcntl.lockf(self.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self.close()
            raise CommandError(f"Another audit is using {path}.") from None

    def read(self) -> Progress | None:
        """None if the file is new."""
        if not (first := self.file.readline()):
            return None
        try:
            options, saved = json.loads(first)
            progress = Progress(plan.Plan.from_json(saved))
            while (line := self.file.readline()).endswith(b"\n"):
                progress.add(*json.loads(line))
        except (LookupError, TypeError, ValueError):
            raise self._refusal("It does not hold an audit's progress.") from None
        if options != self.options:
            raise self._refusal("Its audit had other files or keys, or other use of the seed keys.")
        try:
            with reading.current_books():
                progress.plan.basis.require_same_books()
        except plan.OtherBooks as fault:
            raise self._refusal(str(fault)) from None
        # A crash may have left half a line. That part is checked again.
        self.file.truncate(self.file.seek(-len(line), os.SEEK_CUR))
        return progress

    def begin(self, new: plan.Plan) -> None:
        self._write(self.options, new.as_json())

    def add(self, number: int, outcome: reading.Json) -> None:
        self._write(number, outcome)

    def remove(self) -> None:
        """Or the next audit would only repeat this one's verdict."""
        self.path.unlink(missing_ok=True)

    def close(self) -> None:
        self.file.close()

    def _write(self, *items: object) -> None:
        try:
            self.file.write(json.dumps(items).encode() + b"\n")
            self.file.flush()
        except OSError as fault:
            raise CommandError(f"Cannot keep progress in {self.path}: {fault.strerror}.") from None

    def _refusal(self, why: str) -> CommandError:
        return CommandError(f"Cannot resume from {self.path}. {why} Name another file.")
