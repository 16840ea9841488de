"""The transactions in an operator's file. They are kept on disk, so memory stays flat."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from casino.ids import as_id
from operators.importing import cells, sheet
from operators.importing.roster import Faults
from operators.importing.sheet import Row, quoted
from seamless.models import Kind, Transfer
from seamless.reconciling.period import Period
from wallets.models import Currency

REQUIRED = "id_provider", "type", "amount"
OPTIONAL = "currency", "account_id", "round_id", "id", "original_id_provider", "time"
LAYOUT = sheet.Layout(REQUIRED, OPTIONAL, ignores_others=True, max_bytes=2**31)
BATCH = 500

_units = lru_cache(maxsize=10_000)(cells.amount)  # Few amounts are common, and reading is slow.


class Listed(NamedTuple):
    row: int
    units: int | None  # Unsigned. None if the cell is empty, or not in our transfer's currency.
    id_provider: str
    type: str
    amount: str
    currency: str
    account_id: str
    round_id: str
    id: str
    original_id_provider: str
    time: str


MARKS = ", ".join("?" * len(Listed._fields))


class Listing:
    def __init__(self, operator: str, period: Period) -> None:
        self.operator, self.period, self.faults = operator, period, Faults()
        self.currencies = Currency.objects.in_bulk()
        self.count = self.left_out = 0
        # With no name, SQLite makes a private file that not even SIGKILL leaves behind.
        self.store = sqlite3.connect("")
        self.store.execute(f"CREATE TABLE listed ({', '.join(Listed._fields)})")

    def close(self) -> None:
        self.store.close()

    def read(self, path: str) -> None:
        """Note each fault of the file, and fit the period to the transactions that we know."""
        with sheet.rows_of(path, LAYOUT) as every:
            rows = filter(self._is_transaction, every)
            while batch := list(islice(rows, BATCH)):
                self._add(batch)
        self.store.execute("CREATE INDEX by_id ON listed (id_provider, row)")

    def batches(self) -> Iterator[list[Listed]]:
        found = self.store.execute("SELECT * FROM listed ORDER BY rowid")
        while batch := found.fetchmany(BATCH):
            yield [Listed(*it) for it in batch]

    def first_rows(self, ids: Collection[object]) -> dict[str, Listed]:
        """For each of these ids that is in the file, the first row that has it."""
        marks = ", ".join("?" * len(ids))
        found = self.store.execute(
            f"SELECT *, min(row) FROM listed WHERE id_provider IN ({marks}) GROUP BY id_provider",
            [str(it) for it in ids],
        )
        return {it.id_provider: it for it in (Listed(*row[:-1]) for row in found)}

    def _is_transaction(self, row: Row) -> bool:
        id, type = row.cells.get("id_provider", ""), row.cells.get("type", "").lower()
        if type == Kind.FINISH or (type == "type" and LAYOUT.column_named(id)):
            return False  # The second is the header again, where files were joined.
        before = self.faults.count
        for letter, text in row.strays.items():
            self.faults.add(row.number, f"column {letter} {quoted(text)}", sheet.STRAY)
        if not id:
            advice = "It is empty. Delete the row if it is not one of this casino's transactions."
            self.faults.add(row.number, "id_provider", advice)
        elif type not in Kind.values:
            cell = quoted(row.cells.get("type", ""))
            self.faults.add(row.number, f"type {cell}", "Write bet, win or rollback.")
        return self.faults.count == before

    def _add(self, rows: Sequence[Row]) -> None:
        ids = [as_id(row.cells["id_provider"]) for row in rows]
        # With the operator in the query, SQLite would read all of that operator's transfers.
        found = Transfer.objects.filter(id_provider__in=filter(None, ids)).values_list(
            "id_provider", "operator", "currency", "created_at", "settled_at", named=True
        )
        known: dict[Any, Any] = {it.id_provider: it for it in found if it.operator == self.operator}
        kept = []
        for row, id in zip(rows, ids, strict=True):
            if ours := known.get(id):
                is_within = self.period.take_in(ours.created_at, ours.settled_at)
            else:
                time = _time_of(row)
                is_within = time is None or self.period.allows(time, time)
            if is_within:
                texts = {name: row.cells.get(name, "") for name in LAYOUT.columns}
                texts |= {"id_provider": str(id or texts["id_provider"])}
                texts |= {"type": texts["type"].lower(), "currency": texts["currency"].upper()}
                units = self._read_amount(row, ours.currency) if ours else None
                kept.append(Listed(row.number, units, **texts))
        self.store.executemany(f"INSERT INTO listed VALUES ({MARKS})", kept)
        self.count += len(kept)
        self.left_out += len(rows) - len(kept)

    def _read_amount(self, row: Row, code: str) -> int | None:
        text = row.cells.get("amount")
        if text is None or row.cells.get("currency", code).upper() != code:
            return None
        try:
            # The type says which way it went. Books differ on whose side the sign is from.
            return abs(_units(text, self.currencies[code]))
        except ValueError as fault:
            self.faults.add(row.number, f"amount {quoted(text)}", str(fault))
            return None


def _time_of(row: Row) -> datetime | None:
    """A time that cannot be read only means that its row is not left out."""
    try:
        return cells.moment(row.cells["time"]) if "time" in row.cells else None
    except ValueError:
        return None
