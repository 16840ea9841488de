"""Reads the rows of a CSV file, as spreadsheets save them."""

import csv
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, islice, zip_longest
from pathlib import Path
from typing import IO, NamedTuple

import webencodings
from django.core.management import CommandError

DELIMITERS = ",;\t|"
MAX_BYTES = 256 * 2**20
MAX_LINE = 20_000
HEADER_WITHIN = 20
IGNORED = "-"  # In place of a column's name.
STRAY = "This column has no heading. Does a cell with a comma lack its quotes?"


class Layout(NamedTuple):
    """The columns of a kind of file. Its header is the row that has the first of them."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    ignores_others: bool = False
    max_bytes: int = MAX_BYTES

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional

    def column_named(self, heading: str) -> str:
        """The column that a heading stands for, in any case or spacing, or "" for none."""
        letters = re.sub(r"[\W_]", "", heading).casefold()
        return next((it for it in self.columns if it.replace("_", "") == letters), "")


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[str, str]  # Those that are not empty, by column.
    strays: dict[str, str]  # Those under no heading, by the column's letter.


@contextmanager
def rows_of(path: str, layout: Layout) -> Iterator[Iterator[Row]]:
    """The rows below the header that are not empty. "-" is standard input."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as text:
        text.writelines(webencodings.iter_decode(_chunks(path, layout.max_bytes), "utf-8")[0])
        text.seek(0)
        yield _rows(_lines(text), layout)


def quoted(text: str) -> str:
    """A cell as a message shows it: short, and with nothing that a terminal would obey."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


def _chunks(path: str, most: int) -> Iterator[bytes]:
    size = 0
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            while chunk := file.read(2**16):
                if (size := size + len(chunk)) > most:
                    raise CommandError(f"{path} is larger than {most // 2**20} MiB. Split it.")
                yield chunk
    except OSError as fault:
        raise CommandError(f"Cannot read {path}: {fault.strerror}.") from None


def _lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise CommandError(f"Line {number} has over {MAX_LINE:,} characters. Is this a CSV?")
        yield line


def _rows(lines: Iterator[str], layout: Layout) -> Iterator[Row]:
    header_row, delimiter, headings = _find_header(lines, layout)
    columns = _columns(header_row, headings, layout)
    last_line = ""
    noted = (last_line := line for line in lines)
    records = csv.reader(noted, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(header_row + 1):
        try:
            record = next(records, None)
        except csv.Error:
            raise CommandError(
                f"Row {number} has a quotation mark that is not closed at the end of its cell."
            ) from None
        if record is None:
            return
        row = Row(number, {}, {})
        for index, (column, cell) in enumerate(zip_longest(columns, record, fillvalue="")):
            if column != IGNORED and (text := _unwrap(cell.strip())):
                (row.cells if column else row.strays)[column or _letter(index)] = text
        # A row may leave out its last cells, but a file that stops in one has lost something.
        if row.cells and any(columns[len(record) :]) and not last_line.endswith(("\r", "\n")):
            raise CommandError(
                f"The file ends in the middle of row {number}. Was it cut off? "
                "If that row is whole, put a line break after it."
            )
        if row.cells or row.strays:
            yield row


def _find_header(lines: Iterator[str], layout: Layout) -> tuple[int, str, list[str]]:
    """The first row that names the first column: its number, its delimiter and its cells."""
    number, key = 0, layout.required[0]
    for line in islice(lines, HEADER_WITHIN):
        # Excel obeys a line such as "sep=;", and does not show it.
        number += not line.lower().startswith(("sep=", '"sep='))
        splits = [
            (number, it, next(csv.reader([line], delimiter=it, skipinitialspace=True)))
            for it in DELIMITERS
        ]
        if headers := [it for it in splits if key in map(layout.column_named, it[2])]:
            return max(headers, key=lambda it: len(it[2]))
    raise CommandError(
        f"None of the first {HEADER_WITHIN} rows is a header with the column {key}. "
        'Add one, and save the file as "CSV UTF-8".'
    )


def _columns(row: int, headings: list[str], layout: Layout) -> list[str]:
    columns = [layout.column_named(it) for it in headings]
    unknown = [it for it in headings if it.strip() and not layout.column_named(it)]
    if unknown and not layout.ignores_others:
        raise CommandError(
            f"Row {row}: rename or delete the column {', '.join(map(quoted, unknown[:20]))}. "
            f"The columns are: {', '.join(layout.columns)}."
        )
    if twice := [it for it in layout.columns if columns.count(it) > 1]:
        raise CommandError(f"Row {row}: the column {twice[0]} is there twice.")
    if lacking := [it for it in layout.required if it not in columns]:
        raise CommandError(f"Row {row}: the header needs a column named {lacking[0]}.")
    return [it or IGNORED for it in columns] if layout.ignores_others else columns


def _unwrap(cell: str) -> str:
    """Exports write ="007" so that a spreadsheet keeps the zeros."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (_letter(before - 1) if before else "") + chr(ord("A") + last)
