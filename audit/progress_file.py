"""Keeps the command's progress in a file, since an auditor may be unable to write to the database.

The first line holds a hash of the options and the plan. Each further line holds a part's number
and its report.
"""

import fcntl
import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from audit.checks.kept_files import Kept
from audit.checks.scope import WrongDatabase
from audit.plan import Plan
from audit.report import Json
from audit.runner import FullAudit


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

    def resume(self) -> FullAudit | None:
        """None if the file is new."""
        if not (first := self.file.readline()):
            return None
        try:
            options, plan = json.loads(first)
            audit = FullAudit.resume(plan, self._reports())
        except (LookupError, TypeError, ValueError):
            raise self._refusal("It does not hold an audit's progress.") from None
        except WrongDatabase as fault:
            raise self._refusal(str(fault)) from None
        if options != self.options:
            raise self._refusal("Its audit had other files or keys, or other use of the seed keys.")
        self.file.truncate()
        return audit

    def begin(self, plan: Plan) -> None:
        self.save(self.options, plan.as_json())

    def save(self, key: int | str, value: Json) -> None:
        try:
            self.file.write(json.dumps([key, value]).encode() + b"\n")
            self.file.flush()
        except OSError as fault:
            raise CommandError(f"Cannot keep progress in {self.path}: {fault.strerror}.") from None

    def close(self) -> None:
        self.file.close()

    def _reports(self) -> Iterator[Any]:
        while (line := self.file.readline()).endswith(b"\n"):
            yield json.loads(line)
        # A crash may have left half a line. Stop before it, so that its part is checked again.
        self.file.seek(-len(line), os.SEEK_CUR)

    def _refusal(self, why: str) -> CommandError:
        return CommandError(f"Cannot resume from {self.path}. {why} Name another file.")
