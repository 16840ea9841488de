"""Keeps a row of totals from being imported as a player.

A total has a label in place of an id, and the sum of other rows as its balance. Ids may be names,
and balances may add up by chance, so a row that only may be a total is refused, never dropped.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from casino.players.external_ids import GUID
from spreadsheets.cell_text import TOTAL, is_label
from spreadsheets.sheet import Row, Sheet

DOUBT = "This looks like a total or a note. Delete the row or, if it is a player, give a status."
MOST_KEPT = 1000  # Of currencies and of rows, so that memory stays flat whatever the file holds.


@dataclass
class Sum:
    amount: Decimal = Decimal(0)
    rows: int = 0
    parts: int = 0  # The rows that are not zero.

    def add(self, amount: Decimal) -> None:
        self.amount += amount
        self.rows += 1
        self.parts += bool(amount)


class TotalRows:
    """Keeps sums by currency code. The code "" adds up all currencies, as a spreadsheet would."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.sums: dict[str, Sum] = defaultdict(Sum)
        self.subtotals: dict[str, Sum] = defaultdict(Sum)  # Since the last row of totals.
        self.largest: dict[str, tuple[Decimal, bool, Row]] = {}
        self.ends: dict[str, tuple[int, int]] = {}  # A currency's first row and its last.
        self.labels = self.others = 0  # How many players' ids could be words, and how many not.
        self.numbers = 0  # How many of the others are numbers or GUIDs.
        self.labels_with_money: list[Row] = []

    def catches(self, row: Row) -> bool:
        """Judge a row by those above it. Leave out a sure total, and refuse a likely one."""
        id, (code, amount) = row.cells.get("external_id", ""), self._money(row)
        says_total, has_label = bool(TOTAL.fullmatch(id)), bool(id) and is_label(id)
        parts = self._parts_of(amount, code) if says_total or has_label else None
        if says_total and parts is not None and (parts > 1 or not _has_status(row)):
            self.sheet.leave_out(row)
        elif not _has_status(row) and (says_total or self._is_note_or_sum(row, id, parts)):
            self.sheet.refuse(row, "external_id", DOUBT)
        else:
            self._count(row, id, code, amount)
            return False
        self.subtotals[code] = Sum()
        return True

    def check_whole_file(self) -> None:
        """Refuse the rows that only the rest of the file puts in doubt."""
        doubted = list(self._grand_totals())
        # Where ids are numbers, a word with money may be a subtotal or an average.
        if self.numbers == self.others > self.labels:
            doubted += self.labels_with_money
        for row in {it.number: it for it in doubted if not _has_status(it)}.values():
            self.sheet.refuse(row, "external_id", DOUBT)

    def _parts_of(self, amount: Decimal | None, code: str) -> int | None:
        """How many balances above add up to this amount, or None if it equals no sum so far."""
        sums = self.sums[code], self.subtotals[code], self.sums[""]
        return max((it.parts for it in sums if it.rows and it.amount == amount), default=None)

    def _is_note_or_sum(self, row: Row, id: str, parts: int | None) -> bool:
        if len(row.cells) == 1 and id and (" " in id or not any(map(str.isalnum, id))):
            return True
        # Among ids that are names, an early balance often equals the sum so far by chance.
        if parts is None or (self.labels and " " not in id):
            return False
        return self._is_no_coincidence(parts, self.labels) if " " in id else parts > 1

    def _grand_totals(self) -> Iterator[Row]:
        """Wherever it stands and however it is rounded, a grand total is half the column's sum."""
        other_labels = self.labels - max(1, len(self.largest) - 1)
        for code, (amount, has_label, row) in self.largest.items():
            whole, tolerance = self.sums[code], min(Decimal(1), amount / 20)
            if whole.rows > 1 and abs(whole.amount - 2 * amount) <= tolerance:
                parts = whole.parts - 1
                at_an_end = parts > 2 and row.number in self.ends.get(code, ())
                if self._is_no_coincidence(parts, other_labels) if has_label else at_an_end:
                    yield row

    def _is_no_coincidence(self, parts: int, other_labels: int) -> bool:
        """A label whose balance equals one other's is suspect only if it is the only label."""
        return parts > 1 or (self.others > 0 and other_labels <= 0)

    def _count(self, row: Row, id: str, code: str, amount: Decimal | None) -> None:
        self.labels += is_label(id)
        self.others += not is_label(id)
        self.numbers += id.isdecimal() or bool(GUID.match(id))
        if amount and id and is_label(id) and len(self.labels_with_money) < MOST_KEPT:
            self.labels_with_money.append(row)
        if amount is not None:
            self.ends[code] = self.ends.get(code, (row.number,))[0], row.number
            entry = amount, is_label(id), row
            for key in {code, ""}:
                self.largest[key] = max(self.largest.get(key, entry), entry)
                self.sums[key].add(amount)
                self.subtotals[key].add(amount)

    def _money(self, row: Row) -> tuple[str, Decimal | None]:
        code = row.cells.get("currency", "").upper()
        with suppress(KeyError, ValueError):
            if len(self.sums) < MOST_KEPT:
                return code, self.sheet.notation.number(row.cells["balance"], code)
        return "", None


def _has_status(row: Row) -> bool:
    """A status or an exclusion shows that the row is a player's."""
    return "status" in row.cells or "excluded_until" in row.cells
