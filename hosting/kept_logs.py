"""Reads logs that were kept outside the database, for their protections and for their gaps."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from uuid import UUID

from django.core.management import CommandError

from casino.players import protection_log
from casino.players.protection_log import Protection
from hosting import logs

# As `logs.timestamp` writes it, however the line is quoted. Such times sort as text.
TIME = re.compile(r"(\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}\+00:00)(?:\W+level| [A-Z]+ )")
DROPPED = re.compile(r"log lines were dropped|Suppressed \d+ messages")  # Ours, and journald's.


class KeptLogs:
    """It holds one protection for each player who has any, however long the files are."""

    def __init__(self, paths: Iterable[str], *, since: datetime) -> None:
        self.since = logs.timestamp(since)
        self.protections: dict[UUID, Protection] = {}
        self.ends: dict[str, str] = {}  # The time of each file's last line.
        self.gaps: list[str] = []
        for path in paths:
            self._read(path)

    def _read(self, path: str) -> None:
        first = last = ""
        unreadable = dropped = 0
        for line in _lines(path):
            if time := TIME.search(line):
                first, last = min(first or time[1], time[1]), max(last, time[1])
            dropped += last >= self.since and bool(DROPPED.search(line))
            for record in protection_log.RECORD.findall(line):
                if protection := protection_log.read(record):
                    self._keep(protection)
                else:
                    unreadable += 1
        if not last:
            raise CommandError(
                f"{path} has no line of the service's log, as uncompressed UTF-8. Nothing was "
                "changed. If the log is lost or empty, leave --log out."
            )
        self.ends[path] = last
        gaps = {
            f"begins only at {first}": first > self.since,
            f"ends too early, at {last}": last < self.since,
            "says that lines were dropped": dropped,
            f"has {unreadable} records that are damaged, forged or of other seed keys": unreadable,
        }
        self.gaps += [f"{path} {gap}." for gap, found in gaps.items() if found]

    def _keep(self, one: Protection) -> None:
        """Only a block can be lifted, so only there does the later line decide."""
        other = self.protections.get(one.player, one)
        self.protections[one.player] = max(one, other)._replace(
            digest=one.digest or other.digest,
            until=max(one.until, other.until),
            erased=one.erased or other.erased,
        )


def _lines(path: str) -> Iterator[str]:
    try:
        with Path(path).open(encoding="utf-8", errors="replace") as file:
            yield from file
    except OSError as fault:
        raise CommandError(f"Cannot read {path}: {fault.strerror}. Nothing was changed.") from None
