"""Reads a file's rows by column name, and collects what is wrong with them."""

import pickle
import re
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, zip_longest
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.core.management import CommandError

from spreadsheets import csv_file, workbook
from spreadsheets.cell_text import plain
from spreadsheets.faults import Faults, quoted
from spreadsheets.header import IGNORED, Header, Layout, hint
from spreadsheets.notation import Notation

BATCH = 500
MOST_NAMED = 20  # Of the sheets, columns or rows that are left out.
STRAY = "This column has no heading. Does a cell with a comma lack its quotes?"
SPLIT_AMOUNT = re.compile(r"[^.]*\d,\d[\d.]*")

Progress = Callable[[str, int, int | None], None]  # The stage, the rows done, and all its rows.


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[str, str]  # Those that are not empty, by column.


class Sheet:
    def __init__(
        self, layout: Layout, options: Mapping[str, Any], progress: Progress = lambda *_: None
    ) -> None:
        """`options` are those of `Layout.add_arguments`. Their `file` may be bytes, in parts."""
        self.layout, self.file, self.header = layout, options["file"], Header(layout, options)
        self.progress = progress
        self.notation, self.faults = Notation(options["decimal_mark"]), Faults()
        self._left_out: list[str] = []
        self._other_sheets: list[str] = []

    def rows(self) -> Iterator[Row]:
        """The rows that are not empty.

        A later row may show how an earlier one's amount is meant, so all are read, and kept on
        disk, before the first is given out.
        """
        with tempfile.TemporaryFile() as kept:
            rows, count = self._read(), 0
            while batch := list(islice(rows, BATCH)):
                pickle.dump(batch, kept)
                count += len(batch)
                self.progress("reading", count, None)
            kept.seek(0)
            for done in range(0, count, BATCH):
                self.progress("checking", done, count)
                yield from pickle.load(kept)

    def refuse(self, row: Row, column: str, problem: str) -> None:
        self.faults.add(row.number, f"{column} {quoted(row.cells.get(column, ''))}", problem)

    def leave_out(self, row: Row) -> None:
        if len(self._left_out) <= MOST_NAMED:
            self._left_out.append(f"{row.number} ({quoted(next(iter(row.cells.values())))})")

    def omissions(self) -> Iterator[str]:
        """Lines that say what was not read."""
        for title, names in (
            ("Sheets left out", [quoted(it) for it in self._other_sheets]),
            ("Columns left out", [quoted(it) for it in self.header.unknown]),
            ("Rows left out, as totals or notes", self._left_out),
        ):
            if names:
                more = " and more" if len(names) > MOST_NAMED else ""
                yield f"{title}: {', '.join(names[:MOST_NAMED])}{more}."

    def _read(self) -> Iterator[Row]:
        with tempfile.TemporaryFile() as file:
            file.writelines(
                self.file if isinstance(self.file, Iterator) else self._read_path(self.file)
            )
            records = records_of(file, self.header.is_in, self._other_sheets)
            if not (first := next(records, None)):
                key, within = self.layout.required[0], csv_file.HEADER_WITHIN
                lack = f"None of the first {within} rows is a header with the column {key}."
                raise CommandError(f'{lack} {hint(key)} The file must be "CSV UTF-8" or .xlsx.')
            columns = self.header.columns(*first)
            for number, record in records:
                # The header comes again where files were joined.
                if record != first[1] and (cells := self._cells(number, columns, record)):
                    amount, moment = self.layout.amount, self.layout.moment
                    self.notation.learn(number, cells.get(amount, ""), cells.get(moment, ""))
                    yield Row(number, cells)

    def _read_path(self, path: str) -> Iterator[bytes]:
        size, most = 0, self.layout.max_bytes
        try:
            with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
                while chunk := file.read(2**16):
                    if (size := size + len(chunk)) > most:
                        raise CommandError(f"{path} is larger than {most >> 20} MiB. Split it.")
                    yield chunk
        except OSError as fault:
            raise CommandError(f"Cannot read {path}: {fault.strerror}.") from None

    def _cells(self, number: int, columns: list[str], record: list[str]) -> dict[str, str]:
        cells = {}
        for index, (column, cell) in enumerate(zip_longest(columns, record, fillvalue="")):
            if column != IGNORED and (text := plain(cell)):
                if column:
                    cells[column] = text
                    if column == self.layout.amount and len(record) > len(columns):
                        self._check_not_split(number, record[index:])
                elif index:  # A first column with no heading holds an export's row numbers.
                    self.faults.add(number, f"column {_column_letter(index)} {quoted(text)}", STRAY)
        return cells

    def _check_not_split(self, number: int, rest: list[str]) -> None:
        """Catch 1,250.50 without quotes, even if it pushes only an empty cell off the end."""
        if not plain(rest[-1]) and SPLIT_AMOUNT.fullmatch(text := ",".join(rest[:2])):
            problem = "The row has too many cells. Does this amount lack its quotes?"
            self.faults.add(number, f"{self.layout.amount} {quoted(text)}", problem)


def records_of(
    file: IO[bytes], is_header: Callable[[list[str]], bool], other_sheets: list[str]
) -> Iterator[csv_file.Record]:
    file.seek(0)
    is_workbook = file.read(len(workbook.MAGIC)) == workbook.MAGIC
    file.seek(0)
    if is_workbook:
        return workbook.records(file, is_header, other_sheets)
    return csv_file.records(file, is_header)


def _column_letter(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (_column_letter(before - 1) if before else "") + chr(ord("A") + last)
