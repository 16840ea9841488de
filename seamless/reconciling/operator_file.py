"""The transactions in an operator's file. They are kept on disk, so memory stays flat."""

import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple
from uuid import UUID

from casino.ids import as_id
from seamless import books
from seamless.models import Kind, State, Transfer
from seamless.reconciling.period import Period
from spreadsheets.cell_text import TOTAL, is_label
from spreadsheets.header import Layout
from spreadsheets.sheet import Row, Sheet
from wallets.models import Currency

COMPARED = "currency", "account_id", "round_id", "id", "original_id_provider", "time"
LAYOUT = Layout(
    required=("id_provider", "type", "amount"),
    optional=(*COMPARED, "status"),
    amount="amount",
    moment="time",
    max_bytes=2**31,
    suspect_if_missing={"status": "status$|^(state|result|outcome|success|declined|failed)$"},
)
UNDONE = re.compile("rolled.?back|reversed|refunded")
MOVED = re.compile(
    "ok|done|success(ful)?|succeeded|completed?|accepted|approved|confirmed|settled|processed"
    f"|true|{UNDONE.pattern}"
)
DECLINED = re.compile("declined|refused|rejected|denied|fail(ed|ure)?|error|false")
FREE_BETS = re.compile("free.?(spin|bet)s?(.?(win|finish))?")
BATCH = 500


class FileRow(NamedTuple):
    row: int
    units: int | None  # Unsigned. None if the cell is empty, or not in our transfer's currency.
    negative: bool
    id_provider: str
    type: str
    amount: str
    currency: str
    account_id: str
    round_id: str
    id: str
    original_id_provider: str
    time: str
    status: str


PLACEHOLDERS = ", ".join("?" * len(FileRow._fields))


class OperatorFile:
    def __init__(self, sheet: Sheet, operator: str, period: Period) -> None:
        self.sheet, self.operator, self.period = sheet, operator, period
        self.currencies = Currency.objects.in_bulk()
        self.count = self.left_out = self.declined = 0
        # Shows the file's sign convention: the rows with a minus, less those without, by kind
        # and by whether the player gains.
        self.minuses: Counter[tuple[str, bool]] = Counter()
        # With no name, SQLite makes a private file that not even SIGKILL leaves behind.
        self.store = sqlite3.connect("")
        self.store.execute(f"CREATE TABLE listed ({', '.join(FileRow._fields)})")

    def close(self) -> None:
        self.store.close()

    def read(self) -> None:
        """Note each fault of the file, and fit the period to the transactions that we know."""
        rows = filter(self._moved_money, self.sheet.rows())
        while batch := list(islice(rows, BATCH)):
            self._add(batch)
        self.store.execute("CREATE INDEX by_id ON listed (id_provider, row)")

    def batches(self) -> Iterator[list[FileRow]]:
        found = self.store.execute("SELECT * FROM listed ORDER BY rowid")
        while batch := found.fetchmany(BATCH):
            yield [FileRow(*it) for it in batch]

    def first_rows(self, ids: Collection[object]) -> dict[str, FileRow]:
        """For each of these ids that is in the file, the first row that has it."""
        marks = ", ".join("?" * len(ids))
        found = self.store.execute(
            f"SELECT *, min(row) FROM listed WHERE id_provider IN ({marks}) GROUP BY id_provider",
            [str(it) for it in ids],
        )
        return {it.id_provider: it for it in (FileRow(*row[:-1]) for row in found)}

    def _moved_money(self, row: Row) -> bool:
        type, status = row.cells.get("type", "").lower(), row.cells.get("status", "ok").lower()
        if type == Kind.FINISH:
            return False
        if DECLINED.fullmatch(status):
            self.declined += 1
        elif _is_total_or_note(row):
            self.sheet.leave_out(row)
        elif "id_provider" not in row.cells:
            advice = "It is empty. Delete the row if it is not one of this casino's transactions."
            self.sheet.faults.add(row.number, "id_provider", advice)
        elif type not in Kind.values and not FREE_BETS.fullmatch(type):
            self.sheet.refuse(row, "type", "Write bet, win, rollback or free_bets.")
        elif not MOVED.fullmatch(status):
            self.sheet.refuse(row, "status", "Write ok or declined, or give --ignore-column.")
        else:
            return True
        return False

    def _add(self, rows: Sequence[Row]) -> None:
        ids = [as_id(row.cells["id_provider"]) for row in rows]
        known = self._ours(ids)
        # A wallet has no id of ours for the total of free bets, and lists it by its `issue_id`.
        totals = {
            at: books.total_id(self.operator, row.cells["id_provider"])
            for at, row in enumerate(rows)
            if ids[at] not in known
        }
        known |= self._ours(totals.values())
        ids = [totals[at] if totals.get(at) in known else id for at, id in enumerate(ids)]
        kept = []
        for row, id in zip(rows, ids, strict=True):
            if ours := known.get(id):
                is_within = self.period.extend_to(ours.created_at, ours.settled_at)
            else:
                time = self._time_of(row)
                is_within = time is None or self.period.allows(time, time)
            if is_within:
                texts = {name: row.cells.get(name, "") for name in LAYOUT.columns}
                texts |= {"id_provider": str(id or texts["id_provider"])}
                texts |= {"type": texts["type"].lower(), "currency": texts["currency"].upper()}
                is_total = ours and ours.kind == Kind.FREE_BETS and texts["type"] == Kind.WIN
                if is_total or FREE_BETS.fullmatch(texts["type"]):
                    texts["type"] = Kind.FREE_BETS.value
                units = self._read_amount(row, ours.currency) if ours else None
                negative = units is not None and units < 0
                if ours and units and ours.state == State.DONE:
                    self.minuses[ours.kind, ours.amount > 0] += 1 if negative else -1
                kept.append(FileRow(row.number, units and abs(units), negative, **texts))
        self.store.executemany(f"INSERT INTO listed VALUES ({PLACEHOLDERS})", kept)
        self.count += len(kept)
        self.left_out += len(rows) - len(kept)

    def _ours(self, ids: Iterable[UUID | None]) -> dict[Any, Any]:
        # With the operator in the query, SQLite would read all of that operator's transfers.
        found = Transfer.objects.filter(id_provider__in=filter(None, ids)).values_list(
            *("id_provider", "operator", "currency", "kind", "amount", "state"),
            *("created_at", "settled_at"),
            named=True,
        )
        return {it.id_provider: it for it in found if it.operator == self.operator}

    def _read_amount(self, row: Row, code: str) -> int | None:
        text = row.cells.get("amount")
        if text is None or row.cells.get("currency", code).upper() != code:
            return None
        try:
            return self.sheet.notation.units(text, self.currencies[code])
        except ValueError as fault:
            self.sheet.refuse(row, "amount", str(fault))
            return None

    def _time_of(self, row: Row) -> datetime | None:
        """The row's time. One that cannot be read is no error: the row is compared anyway."""
        try:
            return self.sheet.notation.moment(row.cells["time"]) if "time" in row.cells else None
        except ValueError:
            return None


def _is_total_or_note(row: Row) -> bool:
    """Whether the row has a label and figures, and nothing else that a transaction has."""
    id = row.cells.get("id_provider", "")
    if row.cells.get("type", "").lower() in Kind.values:
        return bool(TOTAL.fullmatch(id))
    others = [text for column, text in row.cells.items() if column not in ("amount", "currency")]
    if not id:
        return len(others) <= 1
    has_label = is_label(id) or bool(TOTAL.fullmatch(id))
    return has_label and sum(any(map(str.isalpha, it)) for it in others) <= 1
