"""The players of a file, gathered from their rows. They are kept on disk, so memory stays flat."""

import pickle
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from casino.players import accounts
from casino.players.external_ids import canonical
from integrations.importing import cells
from integrations.importing.total_rows import TotalRows
from spreadsheets.header import Layout
from spreadsheets.sheet import Row, Sheet
from wallets.models import Currency

LAYOUT = Layout(
    required=("external_id",),
    optional=("username", "currency", "balance", "vip", "status", "excluded_until", "test"),
    amount="balance",
    moment="excluded_until",
    max_bytes=256 * 2**20,
    # An import never changes a player, so a column that is left out cannot be added later.
    suspect_if_missing={
        "balance": "balance|amount|saldo|funds",
        "vip": "vip",
        "status": "status|^(is)?(active|enabled|disabled)$",
        "test": "^(is)?test",
    },
    always_suspect={
        "status": "(?<!un)locked|banned|suspended",
        "excluded_until": "exclu[ds](?!ive)",
    },
)


class Cell(NamedTuple):
    row: int
    value: Any


@dataclass
class Record:
    """One player, as the file has them. Empty cells are left out."""

    external_id: str
    row: int
    details: dict[str, Cell] = field(default_factory=dict)  # By column.
    balances: dict[str, Cell] = field(default_factory=dict)  # In minor units, by currency code.

    def get(self, column: str, default: Any = None) -> Any:
        return self.details[column].value if column in self.details else default

    @property
    def username_key(self) -> str | None:
        return accounts.username_key(self.get("username", "")) or None


class Roster:
    def __init__(self, sheet: Sheet, offered: Mapping[str, Currency], *, seamless: bool) -> None:
        self.sheet, self.offered, self.seamless = sheet, offered, seamless
        # The columns that describe the player, and so must agree in all of a player's rows.
        self.details: dict[str, Callable[[str], Any]] = {
            "username": cells.username,
            "vip": cells.yes_or_no,
            "status": cells.status,
            "excluded_until": partial(cells.excluded_until, notation=sheet.notation),
            "test": cells.yes_or_no,
        }
        # With no name, SQLite makes a private file that not even SIGKILL leaves behind.
        self.store = sqlite3.connect("")
        self.store.execute(
            """CREATE TABLE records (
                row INTEGER PRIMARY KEY, id_key TEXT UNIQUE, username_key TEXT UNIQUE, data)"""
        )

    def close(self) -> None:
        self.store.close()

    def __len__(self) -> int:
        return int(self.store.execute("SELECT count(*) FROM records").fetchone()[0])

    def batches(self, size: int) -> Iterator[list[Record]]:
        found = self.store.execute("SELECT data FROM records ORDER BY row")
        while batch := found.fetchmany(size):
            yield [pickle.loads(data) for (data,) in batch]

    def read(self, rows: Iterable[Row]) -> None:
        """Add each row to its player, and note each of its faults."""
        totals = TotalRows(self.sheet)
        for row in rows:
            if not totals.catches(row):
                self._add(row)
        totals.check_whole_file()

    def _add(self, row: Row) -> None:
        if "external_id" not in row.cells:
            self.sheet.faults.add(row.number, "external_id", "It is empty. Every row needs one.")
        external_id = self._read(row, "external_id", cells.external_id)
        key = external_id and canonical(external_id)
        player = self._find("id_key", key) or Record(external_id or "", row.number)
        self._add_details(row, player)
        self._add_balance(row, player)
        if external_id:
            values = player.row, key, player.username_key, pickle.dumps(player)
            self.store.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", values)

    def _add_details(self, row: Row, player: Record) -> None:
        for column, reader in self.details.items():
            if (value := self._read(row, column, reader)) is None:
                continue
            if earlier := player.details.get(column):
                if earlier.value != value:
                    self.sheet.refuse(
                        row, column, f"Row {earlier.row} has another for this player."
                    )
            elif column == "username" and (
                other := self._find("username_key", accounts.username_key(value))
            ):
                taken_in = other.details[column].row
                self.sheet.refuse(row, column, f"Row {taken_in} gives this name to another player.")
            else:
                player.details[column] = Cell(row.number, value)

    def _add_balance(self, row: Row, player: Record) -> None:
        if "currency" not in row.cells and row.cells.get("balance", "").strip("0.,"):
            self.sheet.faults.add(row.number, "currency", "It is empty. A balance needs one.")
        if not (currency := self._read(row, "currency", cells.currency, self.offered)):
            return
        units = self._read(row, "balance", cells.balance, currency, self.sheet.notation)
        if self.seamless and not currency.play_money:
            # Not even a zero is kept, since that would open a wallet here.
            if units:
                problem = f"This operator holds its players' {currency} in its own wallet."
                self.sheet.refuse(row, "balance", f"{problem} Empty the cell.")
        elif earlier := player.balances.get(currency.code):
            self.sheet.refuse(
                row, "currency", f"Row {earlier.row} has this player's {currency} too."
            )
        elif units is not None or "balance" not in row.cells:
            player.balances[currency.code] = Cell(row.number, units or 0)

    def _read(self, row: Row, column: str, reader: Callable[..., Any], *arguments: Any) -> Any:
        """The cell's value, or None if it is empty or bad."""
        try:
            return reader(row.cells[column], *arguments) if column in row.cells else None
        except ValueError as fault:
            self.sheet.refuse(row, column, str(fault))
            return None

    def _find(self, key: str, value: str | None) -> Record | None:
        found = self.store.execute(f"SELECT data FROM records WHERE {key} = ?", [value]).fetchone()
        return pickle.loads(found[0]) if found else None
