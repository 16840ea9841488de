"""An import from start to end: read the file, check it against the database, and then write."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field

from django.db import IntegrityError, connection, reset_queries, transaction
from rich.progress import Progress

from casino import database
from casino.operators.models import Operator
from casino.players import protection_log
from integrations.importing import creating, matching
from integrations.importing.roster import Record, Roster
from spreadsheets.sheet import Sheet
from wallets.models import Currency

BATCH = 200  # Players to a transaction.
ATTEMPTS = 3
SQLITE_PAUSE_SECONDS = 0.02


@dataclass
class Counts:
    """`balances` are those of the new players, in minor units by currency code."""

    balances: Counter[str] = field(default_factory=Counter)
    new: int = 0
    present: int = 0
    erased: int = 0

    def add(self, matched: matching.Matched) -> None:
        self.new += len(matched.new)
        self.present += matched.present
        self.erased += matched.erased
        for record in matched.new:
            self.balances.update({code: it.value for code, it in record.balances.items()})


class Import:
    """After `run`, `counts` has what was written, or after a dry run what would be."""

    def __init__(self, operator: Operator, sheet: Sheet) -> None:
        self.operator, self.seamless = operator.slug, operator.seamless
        self.offered = {it.code: it for it in Currency.offered_by(operator).order_by("code")}
        self.sheet, self.faults, self.counts = sheet, sheet.faults, Counts()

    def run(self, bars: Progress, *, dry_run: bool) -> None:
        with closing(Roster(self.sheet, self.offered, seamless=self.seamless)) as roster:
            roster.read(bars.track(self.sheet.rows(), description="Reading"))

            batches, expected = -(-len(roster) // BATCH), Counts()
            for batch in bars.track(roster.batches(BATCH), batches, description="Checking"):
                expected.add(self._match(batch))
            if self.faults.count:
                return
            if dry_run or not expected.new:
                self.counts = expected
                return

            for batch in bars.track(roster.batches(BATCH), batches, description="Importing"):
                with protection_log.paused(bars.console.is_terminal):
                    self._write(batch)
                if self.faults.count:
                    return

    def _match(self, batch: Sequence[Record]) -> matching.Matched:
        reset_queries()  # With CASINO_DEBUG on, Django would keep thousands of long statements.
        return matching.match(batch, self.operator, self.offered, self.faults)

    def _write(self, batch: Sequence[Record], attempts: int = ATTEMPTS) -> None:
        """Match the batch again, since players may have been made after the check."""
        try:
            with transaction.atomic():
                database.advisory_lock(f"import {self.operator}")
                _discard_plans()
                matched = self._match(batch)
                if self.faults.count:
                    return
                creating.create_players(matched.new, self.operator, self.offered)
        except IntegrityError:
            # The API has just made one of these players, whom the next match will find.
            if attempts == 1:
                raise
            self._write(batch, attempts - 1)
        else:
            self.counts.add(matched)
            if connection.vendor == "sqlite":
                time.sleep(SQLITE_PAUSE_SECONDS)  # Play is waiting for the one write lock.


def _discard_plans() -> None:
    """Drop cached query plans. One made for a small table would go on scanning it as it grew."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("DISCARD PLANS")
