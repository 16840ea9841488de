"""Checks the ledger against the signed checkpoints."""

from collections.abc import Sequence

from audit.chains import Line, sealed
from audit.keys import TrustedKeys
from audit.reading import numbered, with_any_time
from audit.report import Report
from casino import signing
from wallets import checkpoints
from wallets.models import Checkpoint


def can_start_from(number: int) -> bool:
    """Whether the checks of what follows this checkpoint depend on nothing before it.

    That is so if it is genuine, since they then go on from what it signed.
    """
    found = with_any_time(Checkpoint.objects.filter(number__in=[number - 1, number]))
    for it in found:
        if not signing.verify(checkpoints.PURPOSE, checkpoints.signed_part(it), it.signature):
            return False
    tally = checkpoints.Tally(max(found, key=lambda it: it.number))
    has_its_entry = any(next(sealed(tally.position - 1, tally.position), []))
    return has_its_entry and len(found) == min(number, 2)


class Signatures:
    """Follows the sealed entries in order from a checkpoint, and checks each one it comes to."""

    def __init__(
        self,
        report: Report,
        start: Checkpoint | None,
        keys: TrustedKeys,
        *,
        until: Checkpoint | None = None,
    ) -> None:
        self.report, self.keys, self.last = report, keys, start
        self.tally = checkpoints.Tally(start)
        rows = Checkpoint.objects.filter(**{"number__lte": until.number} if until else {})
        self.upcoming = numbered(rows, report, after=start.number if start else 0)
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
        if fault := self.keys.fault_in(checkpoint.signature, at_checkpoint=checkpoint.number):
            self.report.find(name, fault)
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
