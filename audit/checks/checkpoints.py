"""Checks the ledger against the signed checkpoints."""

from collections.abc import Sequence

from audit.checks.chains import Line, sealed
from audit.checks.keys import TrustedKeys
from audit.checks.reading import in_order, load_leniently
from audit.report import Report
from casino import signing
from wallets import checkpoints
from wallets.models import Checkpoint


def can_start_from(number: int) -> bool:
    """Whether a part that begins here would find the same as an audit from the very start.

    It would if this checkpoint and the one before it are genuine, and its last entry exists.
    """
    found = load_leniently(Checkpoint.objects.filter(number__in=[number - 1, number]))
    for it in found:
        if not signing.verify(checkpoints.PURPOSE, checkpoints.signed_part(it), it.signature):
            return False
    position = max(found, key=lambda it: it.number).position
    has_its_entry = any(next(sealed(position - 1, position), []))
    return has_its_entry and len(found) == min(number, 2)


class CheckpointChecker:
    """Follows the sealed entries in order from a checkpoint, and checks each one it comes to."""

    def __init__(
        self, report: Report, start: Checkpoint | None, until: Checkpoint | None, keys: TrustedKeys
    ) -> None:
        self.report, self.keys, self.last = report, keys, start
        self.ledger = checkpoints.LedgerState(start)
        rows = Checkpoint.objects.filter(number__gt=start.number if start else 0)
        rows = rows.filter(number__lte=until.number) if until else rows
        self.upcoming = in_order(rows, "number", report)
        self.next = next(self.upcoming, None)

    def check(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.advance_to((line.position or 0) - 1)
            amount = line.movement.amount if isinstance(line.movement.amount, int) else 0
            self.ledger.add(
                line.id, line.state.hash, line.owner[1], line.movement.house_account, amount
            )

    def advance_to(self, position: int) -> None:
        """Call this once every entry up to `position` has been added.

        It reports any positions that were skipped, and checks the checkpoints up to `position`.
        """
        if self.ledger.position < position:
            gap = f"ledger positions {self.ledger.position + 1} to {position}"
            self.report.find(gap, "The entries that were sealed there are missing.")
            self.ledger.position = position
        while self.next and self.next.position <= position:
            self._check(self.next)
            self.last, self.next = self.next, next(self.upcoming, None)

    def _check(self, checkpoint: Checkpoint) -> None:
        name, last = f"checkpoint {checkpoint.number}", self.last
        self.report.checkpoints += 1
        try:
            signed = checkpoints.signed_part(checkpoint)
            previous = checkpoints.hash_of(last) if last else ""
        except (AttributeError, TypeError):
            self.report.find(name, "It, or the one before it, is malformed.")
            return
        if not signing.verify(checkpoints.PURPOSE, signed, checkpoint.signature):
            self.report.find(name, "Its signature does not match its contents.")
            return
        if fault := self.keys.fault_in(checkpoint.signature, at_checkpoint=checkpoint.number):
            self.report.find(name, fault)
        if checkpoint.previous != previous:
            self.report.find(name, "It does not follow from the checkpoint before it.")
        rebuilt = self.ledger.ledger_hash, self.ledger.house_balances
        if (checkpoint.ledger_hash, checkpoint.house_balances) != rebuilt:
            span = f"positions {(last.position if last else 0) + 1} to {checkpoint.position}"
            self.report.find(name, f"The entries at {span} are not those that it signed.")
            # Go on from what was signed, so that later checkpoints are judged on their own entries.
            position, self.ledger = self.ledger.position, checkpoints.LedgerState(checkpoint)
            self.ledger.position = position
