"""Reads the records of a CSV file."""

import csv
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from typing import IO

import webencodings
from django.core.management import CommandError

DELIMITERS = ",;\t|"
MAX_LINE = 20_000
HEADER_WITHIN = 20

Record = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.


def records(
    file: IO[bytes], is_header: Callable[[list[str]], bool], delimiters: str = DELIMITERS
) -> Iterator[Record]:
    """The header and the rows below it, or nothing if there is no header."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as text:
        try:
            chunks = iter(partial(file.read, 2**16), b"")
            text.writelines(webencodings.iter_decode(chunks, "utf-8", "strict")[0])
        except UnicodeError:
            raise CommandError('The file is not in UTF-8. Save it as "CSV UTF-8".') from None
        text.seek(0)
        lines, number = _lines(text), 0
        for line in islice(lines, HEADER_WITHIN):
            # Excel obeys a line such as "sep=;", and does not show it.
            number += not line.lower().startswith(("sep=", '"sep='))
            splits = {
                it: next(csv.reader([line], delimiter=it, skipinitialspace=True))
                for it in delimiters
            }
            delimiter = max(splits, key=lambda it: is_header(splits[it]) * len(splits[it]))
            if is_header(splits[delimiter]):
                if splits[delimiter][-1].endswith(("\r", "\n")):
                    raise CommandError(f"Row {number}: a heading has a line break. Take it out.")
                yield number, splits[delimiter]
                yield from _rows_below(number, splits[delimiter], lines, delimiter)
                return


def _lines(text: IO[str]) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_LINE + 1), ""), 1):
        if len(line) > MAX_LINE:
            raise CommandError(f"Line {number} has over {MAX_LINE:,} characters. Is this a CSV?")
        yield line


def _rows_below(
    row: int, header: list[str], lines: Iterator[str], delimiter: str
) -> Iterator[Record]:
    last_line = ""
    noted = (last_line := line for line in lines)
    reader = csv.reader(noted, delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(row + 1):
        try:
            cells = next(reader, None)
        except csv.Error:
            raise CommandError(
                f"Row {number} has a quotation mark that is not closed at the end of its cell."
            ) from None
        if cells is None:
            return
        # A row may leave out its last cells. If it also lacks a line break, the file was cut off.
        if any(cells) and any(header[len(cells) :]) and not last_line.endswith(("\r", "\n")):
            raise CommandError(
                f"The file ends in the middle of row {number}. Was it cut off? "
                "If that row is whole, put a line break after it."
            )
        yield number, cells
