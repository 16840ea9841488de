"""What one part of a full audit is told: which rows are its own, and where the books stood."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import OperationalError
from django.db.models import QuerySet

from audit.checks import reading
from audit.checks.log_tree import KeptHead, StoredLog
from casino.event_log.models import EventCheckpoint
from wallets.models import Checkpoint, Entry, Log, Seal, Sealer

Boundary = int | str | None


class Part(NamedTuple):
    """The rows of one stage whose keys come after `after`, up to `until`. None is no limit."""

    stage: str
    after: Boundary
    until: Boundary

    def __str__(self) -> str:
        after = "" if self.after is None else f" after {self.after}"
        until = "" if self.until is None else f" up to {self.until}"
        return f"part '{self.stage}{after}{until}'"

    def select(self, rows: QuerySet[Any], key: str = "pk") -> QuerySet[Any]:
        limits = {f"{key}__gt": self.after, f"{key}__lte": self.until}
        return rows.filter(**{name: it for name, it in limits.items() if it is not None})


class WrongDatabase(OperationalError):
    """The database is not the one that the audit was planned on. That is no finding."""


@dataclass
class Basis:
    """The auditor's options, and the books' state at the start. Saved progress has these names."""

    seed_keys: bool  # If false, no seed is traced to a key, and no open round is replayed.
    kept_keys: list[str]  # The public keys that the auditor has pinned.
    heads: list[KeptHead]
    marks: dict[str, int]  # See `high_water_marks`.
    # These three are the sealer's.
    epoch: str | None = None
    floor: int = 0
    position: int = 0
    log: StoredLog | None = None

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """A snapshot that holds all that was there at the start, or else `WrongDatabase`."""
        with reading.current_snapshot():
            epoch = Sealer.objects.values_list("epoch", flat=True).first()
            is_behind = any(now < self.marks[name] for name, now in high_water_marks().items())
            if is_behind or self.epoch not in (None, epoch):
                raise WrongDatabase(
                    "The database is not the one that this audit began on, or has been restored "
                    "or cut short since."
                )
            yield


def high_water_marks() -> dict[str, int]:
    """Numbers that only ever rise, so a database with a lower one is behind."""
    columns = {Entry: "pk", Seal: "pk", Checkpoint: "pk", EventCheckpoint: "pk", Log: "size"}
    marks = {}
    for model, column in columns.items():
        last = QuerySet(model).order_by(column).values_list(column, flat=True).last()
        marks[model.__name__] = last if isinstance(last, int) else 0
    return marks
