"""Cuts the full audit into parts, which can be checked in any order, each in its own snapshot.

Play goes on between the parts. So a part compares only rows that are written together, such as a
round and its entries, or rows that never change, such as sealed entries and their checkpoints.
The last part of each stage has no end, and takes in whatever has been added since the plan.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any, NamedTuple
from uuid import UUID

from django.db import OperationalError
from django.db.models import Model, QuerySet
from django.utils import timezone

from audit import event_log, kept_files, reading, signatures, tree
from audit.kept_files import Kept
from audit.keys import TrustedKeys
from audit.report import Report
from backoffice.models import MoneyRequest
from casino import guards
from casino.event_log.models import EventCheckpoint
from games.models import NextSeed, Round, Void
from seamless.models import Transfer
from wallets import sealer
from wallets.log.notes import Head
from wallets.models import Checkpoint, Entry, Log, Seal, Sealer, Wallet

# The size of a part is in entries. Unless it is given, the ledger is cut into about PARTS.
PARTS, SMALLEST, LARGEST = 16, 10_000, 1_000_000

Border = int | str | None


class Part(NamedTuple):
    """The rows of one stage whose keys come after `after`, up to `until`. None is no limit."""

    stage: str
    after: Border
    until: Border

    def __str__(self) -> str:
        after = "" if self.after is None else f" after {self.after}"
        until = "" if self.until is None else f" up to {self.until}"
        return f"part '{self.stage}{after}{until}'"

    def of(self, rows: QuerySet[Any], key: str = "pk") -> QuerySet[Any]:
        limits = {f"{key}__gt": self.after, f"{key}__lte": self.until}
        return rows.filter(**{name: it for name, it in limits.items() if it is not None})


class OtherBooks(OperationalError):
    """A part was given a database that its plan was not made for. It proves nothing either way."""


@dataclass
class Basis:
    """What every part is told: the auditor's options, and where the books stood at the start."""

    seed_keys: bool
    kept_keys: list[str]  # The public keys that the auditor has pinned.
    heads: list[tree.Root]
    marks: dict[str, int]
    epoch: str | None = None
    floor: int = 0
    position: int = 0
    log: tree.StoredLog | None = None

    def require_same_books(self) -> None:
        epoch = Sealer.objects.values_list("epoch", flat=True).first()
        is_behind = any(now < self.marks[name] for name, now in _marks().items())
        if is_behind or self.epoch not in (None, epoch):
            raise OtherBooks(
                "The database is not the one that this audit began on, or has been restored or "
                "cut short since."
            )


@dataclass
class Plan:
    begun_at: str
    basis: Basis
    parts: list[Part]
    opening: reading.Json  # What was found while planning.

    def as_json(self) -> reading.Json:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: reading.Json) -> "Plan":
        parts = [Part(*part) for part in saved["parts"]]
        return cls(saved["begun_at"], Basis(**saved["basis"]), parts, saved["opening"])


def make(
    *,
    kept: Sequence[Kept] = (),
    keys: Sequence[str] = (),
    seed_keys: bool = True,
    size: int | None = None,
) -> Plan:
    report, begun_at = Report(), timezone.now().isoformat(timespec="seconds")
    with reading.current_books():
        check_guards(report)
        heads = _check_kept(kept, TrustedKeys(keys), report)
        basis = Basis(seed_keys, [*keys], [tree.root_of(head) for head in heads], _marks())
        with report.unless_unreadable("the ledger"):
            state = sealer.current()
            basis.floor, basis.position = int(state.floor), int(state.position)
            basis.epoch = str(state.epoch)
        with report.unless_unreadable("the log"):
            basis.log = tree.stored_log()
        parts = _cut(size or min(max(basis.position // PARTS, SMALLEST), LARGEST))
    return Plan(begun_at, basis, parts, {"found": report.found, "findings": report.findings})


def check_guards(report: Report) -> None:
    for name in guards.missing():
        report.find(f"guard {name}", "It is missing from the database, or switched off.")


def _check_kept(kept: Sequence[Kept], keys: TrustedKeys, report: Report) -> list[Head]:
    """Returns the genuine heads, which are checked with the tree."""
    heads = []
    for each in kept:
        with report.unless_unreadable(kept_files.name_of(each)):
            if kept_files.check_signature(each, keys, report):
                if isinstance(each, Head):
                    heads.append(each)
                else:
                    kept_files.check_stored(each, report)
    return heads


def _marks() -> dict[str, int]:
    """Numbers that only ever rise."""
    columns = {Entry: "pk", Seal: "pk", Checkpoint: "pk", EventCheckpoint: "pk", Log: "size"}
    marks = {}
    for model, column in columns.items():
        last = QuerySet(model).order_by(column).values_list(column, flat=True).last()
        marks[model.__name__] = last if isinstance(last, int) else 0
    return marks


def _cut(size: int) -> list[Part]:
    """Each stage gets as many rows to a part as take about as long as `size` entries."""
    borders = {
        "ledger checkpoints": _at_checkpoints(Checkpoint, size, signatures.can_start_from),
        "rounds": _every(Round, size // 8),
        "transfers of rounds": _every(Transfer, size // 4, "round"),
        "event checkpoints": _at_checkpoints(EventCheckpoint, size // 4, event_log.can_start_from),
        "wallets": _every(Wallet, size // 8),
        "players": _every(NextSeed, size // 8),
        "entries": _every(Entry, size * 16),
        "voids": _every(Void, size),
        "money requests": _every(MoneyRequest, size // 8, "subject"),
    }
    parts = [
        Part(stage, after, until)
        for stage, cuts in borders.items()
        for after, until in pairwise([None, *_while_readable(cuts), None])
    ]
    # The parts that have no end go first, before play has made them large.
    return sorted(parts, key=lambda part: part.until is not None)


def _while_readable(borders: Iterator[Border]) -> list[Border]:
    """Any borders will do, so stop at a row that cannot be read. Its part will report it."""
    found: list[Border] = []
    with Report().unless_unreadable("a border"):
        found.extend(borders)
    return found


def _every(model: type[Model], step: int, key: str = "pk") -> Iterator[Border]:
    keys: Any = QuerySet(model).order_by(key).values_list(key, flat=True)
    rest, step, last = keys, max(step, 1), None
    while len(found := list(rest[step - 1 : step + 1])) == 2:
        if found[0] == last or not isinstance(last := found[0], int | str | UUID):
            return
        yield str(last) if isinstance(last, UUID) else last
        rest = keys.filter(**{f"{key}__gt": last})


def _at_checkpoints(
    model: type[Checkpoint | EventCheckpoint], step: int, can_start_from: Callable[[Any], bool]
) -> Iterator[Border]:
    """The numbers of checkpoints that lie at least `step` positions apart.

    A part takes its running hash from the checkpoint before it. So cut only where an audit from the
    very start would go on with that same hash, and never at a checkpoint that is out of order.
    """
    rows = model.objects.order_by("number")
    # An event checkpoint names the ledger's newest, and the audit carries that number forward too.
    rising = ["position", *["ledger_checkpoint"] * (model is EventCheckpoint)]
    end = rows.values_list("position", flat=True).last() or 0
    highest, border = [0] * len(rising), 0
    for numbers in reading.batches(rows):
        for number, *values in rows.filter(pk__in=numbers).values_list("number", *rising):
            highest = list(map(max, highest, values))
            if values == highest and border + max(step, 1) <= values[0] < end:
                with Report().unless_unreadable("a border"):
                    if can_start_from(number):
                        border = values[0]
                        yield number
