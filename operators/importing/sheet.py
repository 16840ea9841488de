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

COLUMNS = (
    *("external_id", "username", "currency", "balance"),
    *("vip", "status", "excluded_until", "test"),
)
DELIMITERS = ",;\t|"
MAX_BYTES = 256 * 2**20
MAX_LINE = 20_000
HEADER_WITHIN = 20


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it.
    cells: dict[str, str]  # Those that are not empty, by column.
    strays: dict[str, str]  # Those under no heading, by the column's letter.


@contextmanager
def rows_of(path: str) -> Iterator[Iterator[Row]]:
    """The rows below the header that are not empty. "-" is standard input."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as text:
        text.writelines(webencodings.iter_decode(_chunks(path), "utf-8")[0])
        text.seek(0)
        yield _rows(_lines(text))


def quoted(text: str) -> str:
    """A cell as a message shows it: short, and with nothing that a terminal would obey."""
    return repr(text if len(text) <= 60 else f"{text[:60]}...")


def _chunks(path: str) -> Iterator[bytes]:
    size = 0
    try:
        with sys.stdin.buffer if path == "-" else Path(path).open("rb") as file:
            while chunk := file.read(2**16):
                if (size := size + len(chunk)) > MAX_BYTES:
                    raise CommandError(f"{path} is larger than {MAX_BYTES // 2**20} MiB. Split it.")
                yield chunk
    except OSError as fault:
        raise CommandError(f"Cannot read {path}: {fault.strerror}.") from None


def _lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise CommandError(f"Line {number} has over {MAX_LINE:,} characters. Is this a CSV?")
        yield line


def _rows(lines: Iterator[str]) -> Iterator[Row]:
    header_row, delimiter, headings = _find_header(lines)
    columns = _columns(header_row, headings)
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
            if text := _unwrap(cell.strip()):
                (row.cells if column else row.strays)[column or _letter(index)] = text
        # A row may leave out its last cells, but a file that stops in one has lost something.
        if row.cells and any(columns[len(record) :]) and not last_line.endswith(("\r", "\n")):
            raise CommandError(
                f"The file ends in the middle of row {number}. Was it cut off? "
                "If that row is whole, put a line break after it."
            )
        if row.cells or row.strays:
            yield row


def _find_header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """The first row that has a cell "external_id": its number, its delimiter and its cells."""
    number = 0
    for line in islice(lines, HEADER_WITHIN):
        # Excel obeys a line such as "sep=;", and does not show it.
        number += not line.lower().startswith(("sep=", '"sep='))
        splits = [
            (number, it, next(csv.reader([line], delimiter=it, skipinitialspace=True)))
            for it in DELIMITERS
        ]
        if headers := [it for it in splits if "external_id" in map(column_named, it[2])]:
            return max(headers, key=lambda it: len(it[2]))
    raise CommandError(
        f"None of the first {HEADER_WITHIN} rows is a header with the column external_id. "
        'Add one, and save the file as "CSV UTF-8".'
    )


def _columns(row: int, headings: list[str]) -> list[str]:
    """An unknown column is refused, since it may be a misspelt one that holds exclusions."""
    columns = [column_named(it) for it in headings]
    unknown = [it for it in headings if it.strip() and not column_named(it)]
    if unknown:
        raise CommandError(
            f"Row {row}: rename or delete the column {', '.join(map(quoted, unknown[:20]))}. "
            f"The columns are: {', '.join(COLUMNS)}."
        )
    if twice := [it for it in COLUMNS if columns.count(it) > 1]:
        raise CommandError(f"Row {row}: the column {twice[0]} is there twice.")
    return columns


def column_named(heading: str) -> str:
    """The column that a heading stands for, in any case or spacing, or "" for none."""
    return _BY_LETTERS.get(re.sub(r"[\W_]", "", heading).casefold(), "")


_BY_LETTERS = {it.replace("_", ""): it for it in COLUMNS}


def _unwrap(cell: str) -> str:
    """Exports write ="007" so that a spreadsheet keeps the zeros."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell


def _letter(index: int) -> str:
    before, last = divmod(index, 26)
    return (_letter(before - 1) if before else "") + chr(ord("A") + last)
