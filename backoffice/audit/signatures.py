"""Checks the ledger against the signed checkpoints, and those against one that was kept."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from backoffice.audit.chains import Line
from backoffice.audit.reading import AnyTime
from backoffice.audit.report import Report
from casino import signing
from wallets import checkpoints
from wallets.models import Checkpoint


class Signatures:
    """Follows the sealed entries in order from a checkpoint, and checks each one it comes to."""

    def __init__(self, report: Report, start: Checkpoint | None, trusted: Collection[str]) -> None:
        self.report, self.trusted, self.last = report, trusted, start
        self.tally = checkpoints.Tally(start)
        self.upcoming = _after(start.number if start else 0)
        self.next = next(self.upcoming, None)

    def check(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.reach((line.position or 0) - 1)
            amount = line.movement.amount if isinstance(line.movement.amount, int) else 0
            self.tally.add(
                line.id, line.state.hash, line.owner[1], line.movement.house_account, amount
            )

    def reach(self, position: int) -> None:
        """Call this once every entry up to `position` has been added.

        It reports any positions that were skipped, and checks the checkpoints up to `position`.
        """
        if self.tally.position < position:
            gap = f"ledger positions {self.tally.position + 1} to {position}"
            self.report.find(gap, "The entries that were sealed there are missing.")
            self.tally.position = position
        while self.next and self.next.position <= position:
            self._check(self.next)
            self.last, self.next = self.next, next(self.upcoming, None)

    def _check(self, checkpoint: Checkpoint) -> None:
        name, last = f"checkpoint {checkpoint.number}", self.last
        self.report.checkpoints += 1
        try:
            signed, previous = (
                checkpoints.signed_part(checkpoint),
                checkpoints.hash_of(last) if last else "",
            )
        except (AttributeError, TypeError):
            self.report.find(name, "It, or the one before it, is malformed.")
            return
        if not signing.verify(checkpoints.PURPOSE, signed, checkpoint.signature):
            self.report.find(name, "Its signature does not match its contents.")
            return
        if checkpoint.signature["public_key"] not in self.trusted:
            self.report.find(name, "It is signed with a key that is not the house's.")
        if checkpoint.previous != previous:
            self.report.find(name, "It does not follow from the checkpoint before it.")
        if (checkpoint.ledger_hash, checkpoint.house_balances) != (
            self.tally.ledger_hash,
            self.tally.house_balances,
        ):
            span = f"positions {(last.position if last else 0) + 1} to {checkpoint.position}"
            self.report.find(name, f"The entries at {span} are not those that it signed.")
            # Go on from what was signed, so that later checkpoints are judged on their own entries.
            position, self.tally = self.tally.position, checkpoints.Tally(checkpoint)
            self.tally.position = position


def read(rows: QuerySet[Checkpoint]) -> list[Checkpoint]:
    """Load checkpoints so that one with an unreadable time fails only its own signature."""
    found: list[Any] = list(rows.defer("created_at").annotate(time=AnyTime("created_at")))
    for checkpoint in found:
        checkpoint.created_at = checkpoint.time
    return found


def _after(number: int) -> Iterator[Checkpoint]:
    while batch := read(Checkpoint.objects.filter(number__gt=number).order_by("number")[:200]):
        yield from batch
        number = batch[-1].number


def check_kept(kept: dict[str, Any], report: Report) -> None:
    name = f"kept checkpoint {kept['number']}"
    signed = {field: value for field, value in kept.items() if field != "signature"}
    stored = next(iter(read(Checkpoint.objects.filter(number=kept["number"]))), None)
    if not signing.verify(checkpoints.PURPOSE, signed, kept["signature"]):
        report.find(name, "Its signature does not match its contents: the file has been altered.")
    elif stored is None:
        report.find(name, "The database does not have it: the end of the ledger has been cut off.")
    elif checkpoints.signed_part(stored) != signed:
        report.find(
            name,
            "The database has another: "
            f"the ledger up to position {kept['position']} has been rewritten.",
        )
