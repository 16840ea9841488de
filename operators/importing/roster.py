"""The players of a file, gathered from their rows. They are kept on disk, so memory stays flat."""

import pickle
import sqlite3
from bisect import insort
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from casino.players import accounts
from operators.importing import cells
from operators.importing.sheet import STRAY, Layout, Row, quoted
from wallets.models import Currency

FAULTS_SHOWN = 1000
# An unknown column is refused, since it may be a misspelt one that holds exclusions.
LAYOUT = Layout(
    ("external_id",), ("username", "currency", "balance", "vip", "status", "excluded_until", "test")
)


class Faults:
    """Counts what is wrong with a file, and keeps the faults of its first rows."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[tuple[int, str]] = []

    def add(self, row: int, column: str, problem: str) -> None:
        self.count += 1
        insort(self.first, (row, f"Row {row}, {column}: {problem}"), key=lambda it: it[0])
        del self.first[FAULTS_SHOWN:]


class Cell(NamedTuple):
    row: int
    value: Any


@dataclass
class Listed:
    """One player, as the file has them. An empty cell says nothing."""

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
    def __init__(self, offered: Mapping[str, Currency], faults: Faults, *, seamless: bool) -> None:
        self.offered, self.faults, self.seamless = offered, faults, seamless
        # With no name, SQLite makes a private file that not even SIGKILL leaves behind.
        self.store = sqlite3.connect("")
        self.store.execute(
            """CREATE TABLE listed (
                row INTEGER PRIMARY KEY, external_id TEXT UNIQUE, username_key TEXT UNIQUE, data)"""
        )

    def close(self) -> None:
        self.store.close()

    def __len__(self) -> int:
        return int(self.store.execute("SELECT count(*) FROM listed").fetchone()[0])

    def batches(self, size: int) -> Iterator[list[Listed]]:
        found = self.store.execute("SELECT data FROM listed ORDER BY row")
        while batch := found.fetchmany(size):
            yield [pickle.loads(data) for (data,) in batch]

    def add(self, row: Row) -> None:
        """Add the row to its player, and note each of its faults."""
        external_id = self._external_id(row)
        player = self._find("external_id", external_id) or Listed(external_id or "", row.number)
        self._add_details(row, player)
        self._add_balance(row, player)
        for letter, text in row.strays.items():
            self.faults.add(row.number, f"column {letter} {quoted(text)}", STRAY)
        if external_id:
            values = player.row, external_id, player.username_key, pickle.dumps(player)
            self.store.execute("REPLACE INTO listed VALUES (?, ?, ?, ?)", values)

    def _external_id(self, row: Row) -> str | None:
        text = row.cells.get("external_id")
        if text is None:
            self.faults.add(row.number, "external_id", "It is empty. Every row needs one.")
        elif LAYOUT.column_named(text) == "external_id":
            self._refuse(row, "external_id", "The header is here again. Delete this row.")
        elif len(row.cells) == 1 and (" " in text or not any(map(str.isalnum, text))):
            advice = "This looks like a note. Delete it or, if it is a player, give their status."
            self._refuse(row, "external_id", advice)
        else:
            return self._read(row, "external_id", cells.external_id)  # type: ignore[no-any-return]
        return None

    def _add_details(self, row: Row, player: Listed) -> None:
        for column, reader in cells.DETAILS.items():
            if (value := self._read(row, column, reader)) is None:
                continue
            if earlier := player.details.get(column):
                if earlier.value != value:
                    self._refuse(row, column, f"Row {earlier.row} has another for this player.")
            elif column == "username" and (
                other := self._find("username_key", accounts.username_key(value))
            ):
                taken_in = other.details[column].row
                self._refuse(row, column, f"Row {taken_in} gives this name to another player.")
            else:
                player.details[column] = Cell(row.number, value)

    def _add_balance(self, row: Row, player: Listed) -> None:
        if "currency" not in row.cells and row.cells.get("balance", "").strip("0.,"):
            self.faults.add(row.number, "currency", "It is empty. A balance needs one.")
        if not (currency := self._read(row, "currency", cells.currency, self.offered)):
            return
        units = self._read(row, "balance", cells.balance, currency) if "balance" in row.cells else 0
        if self.seamless and not currency.play_money:
            # Not even a zero is kept, since that would open a wallet here.
            if units:
                problem = f"This operator holds its players' {currency} in its own wallet."
                self._refuse(row, "balance", f"{problem} Empty the cell.")
        elif earlier := player.balances.get(currency.code):
            self._refuse(row, "currency", f"Row {earlier.row} has this player's {currency} too.")
        elif units is not None:
            player.balances[currency.code] = Cell(row.number, units)

    def _read(self, row: Row, column: str, reader: Callable[..., Any], *arguments: Any) -> Any:
        """The cell's value, or None if it is empty or bad."""
        try:
            return reader(row.cells[column], *arguments) if column in row.cells else None
        except ValueError as fault:
            self._refuse(row, column, str(fault))
            return None

    def _refuse(self, row: Row, column: str, problem: str) -> None:
        self.faults.add(row.number, f"{column} {quoted(row.cells[column])}", problem)

    def _find(self, key: str, value: str | None) -> Listed | None:
        found = self.store.execute(f"SELECT data FROM listed WHERE {key} = ?", [value]).fetchone()
        return pickle.loads(found[0]) if found else None
