"""Cuts the full audit into parts, which can be checked in any order, each in its own snapshot.

Play goes on between the parts. So a part compares only rows that are written together, such as a
round and its entries, or rows that never change, such as sealed entries and their checkpoints.
The last part of each stage has no end, and takes in whatever has been added since the plan.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet
from django.utils import timezone

from audit.checks import builds, checkpoints, event_log, guards, kept_files, log_tree, reading
from audit.checks.kept_files import Kept
from audit.checks.keys import TrustedKeys
from audit.checks.scope import Basis, Boundary, Part, high_water_marks
from audit.report import Json, Report
from backoffice.models import MoneyRequest
from casino.event_log.models import EventCheckpoint
from free_bets.models import Grant
from games.models import NextSeed, Round, Void
from seamless.models import Transfer
from wallets import sealer
from wallets.models import Checkpoint, Entry, Wallet

# The size of a part is in entries. Unless it is given, the ledger is cut into about PARTS.
PARTS, SMALLEST, LARGEST = 16, 10_000, 1_000_000


@dataclass
class Plan:
    begun_at: str
    basis: Basis
    parts: list[Part]
    opening: Json  # The findings on guards, builds and kept files, checked while planning.

    def as_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: Json) -> "Plan":
        parts = [Part(*part) for part in saved["parts"]]
        return cls(saved["begun_at"], Basis(**saved["basis"]), parts, saved["opening"])


def make(
    *,
    kept: Sequence[Kept] = (),
    keys: Sequence[str] = (),
    seed_keys: bool = True,
    size: int | None = None,
) -> Plan:
    """`kept` are checkpoints and tree heads that the auditor saved, and `keys` are pinned."""
    report, begun_at = Report(), timezone.now().isoformat(timespec="seconds")
    with reading.current_snapshot():
        guards.check(report)
        with report.catch_unreadable("the builds"):
            builds.check(report)
        heads = kept_files.check(kept, TrustedKeys(keys), report)
        basis = Basis(seed_keys, [*keys], [*map(log_tree.kept_head, heads)], high_water_marks())
        with report.catch_unreadable("the ledger"):
            state = sealer.current()
            basis.floor, basis.position = int(state.floor), int(state.position)
            basis.epoch = str(state.epoch)
        with report.catch_unreadable("the log"):
            basis.log = log_tree.stored_log()
        parts = _cut(size or min(max(basis.position // PARTS, SMALLEST), LARGEST))
    report.close()
    return Plan(begun_at, basis, parts, {"found": report.found, "findings": report.findings})


def _cut(size: int) -> list[Part]:
    """The steps differ so that any stage's part takes about as long as `size` entries do."""
    boundaries = {
        "ledger checkpoints": _at_checkpoints(Checkpoint, size, checkpoints.can_start_from),
        "rounds": _every(Round, size // 8),
        "transfers of rounds": _every(Transfer, size // 4, "round"),
        "grants": _every(Grant, size // 64),
        "event checkpoints": _at_checkpoints(EventCheckpoint, size // 4, event_log.can_start_from),
        "wallets": _every(Wallet, size // 8),
        "players": _every(NextSeed, size // 8),
        "entries": _every(Entry, size * 16),
        "voids": _every(Void, size),
        "money requests": _every(MoneyRequest, size // 8, "subject"),
    }
    parts = [
        Part(stage, after, until)
        for stage, cuts in boundaries.items()
        for after, until in pairwise([None, *_while_readable(cuts), None])
    ]
    # The parts that have no end go first, before play has made them large.
    return sorted(parts, key=lambda part: part.until is not None)


def _while_readable(boundaries: Iterator[Boundary]) -> list[Boundary]:
    """Stop cutting at a row that cannot be read. The last part takes it in, and reports it."""
    found: list[Boundary] = []
    with Report().catch_unreadable("a boundary"):
        found.extend(boundaries)
    return found


def _every(model: type[Model], step: int, key: str = "pk") -> Iterator[Boundary]:
    """The key of one row in every `step`."""
    keys: Any = QuerySet(model).order_by(key).values_list(key, flat=True)
    rest, step, last = keys, max(step, 1), None
    while len(found := list(rest[step - 1 : step + 1])) == 2:
        if found[0] == last or not isinstance(last := found[0], int | str | UUID):
            return
        yield str(last) if isinstance(last, UUID) else last
        rest = keys.filter(**{f"{key}__gt": last})


def _at_checkpoints(
    model: type[Checkpoint | EventCheckpoint], step: int, can_start_from: Callable[[Any], bool]
) -> Iterator[Boundary]:
    """The numbers of checkpoints that lie at least `step` positions apart.

    A part takes its running hash from the checkpoint before it. So cut only where an audit from the
    very start would go on with that same hash, and never at a checkpoint that is out of order.
    """
    rows = model.objects.order_by("number")
    # An event checkpoint names the ledger's newest, and the audit carries that number forward too.
    rising = ["position", *["ledger_checkpoint"] * (model is EventCheckpoint)]
    end = rows.values_list("position", flat=True).last() or 0
    highest, boundary = [0] * len(rising), 0
    for numbers in reading.batches(rows):
        for number, *values in rows.filter(pk__in=numbers).values_list("number", *rising):
            highest = list(map(max, highest, values))
            if values == highest and boundary + max(step, 1) <= values[0] < end:
                with Report().catch_unreadable("a boundary"):
                    if can_start_from(number):
                        boundary = values[0]
                        yield number
