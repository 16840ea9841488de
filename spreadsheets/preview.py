"""The top of a file, to show how its columns would be read."""

import io
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import webencodings
from django.core.management import CommandError

from spreadsheets import workbook
from spreadsheets.cell_text import is_label
from spreadsheets.header import Header, Layout
from spreadsheets.sheet import records_of

ROWS = 3
MOST_COLUMNS, LONGEST_HEADING, LONGEST_CELL = 200, 200, 80
ENOUGH_OF_CSV = 2**19  # It holds as many of the longest lines as may come before the rows.


class Preview(NamedTuple):
    headings: list[str]
    rows: list[list[str]]
    columns: dict[str, str]  # The heading that each of our columns seems to have.


def preview(layout: Layout, parts: Iterator[bytes]) -> Preview:
    """Raise CommandError if the file has no table. Of a CSV, only the start is read."""
    file = io.BytesIO()
    for part in parts:
        file.write(part)
        is_workbook = file.getbuffer()[: len(workbook.MAGIC)] == workbook.MAGIC
        if not is_workbook and file.tell() > ENOUGH_OF_CSV:
            # The cut may split a letter. The whole file is decoded strictly when it is read.
            text, _ = webencodings.decode(file.getvalue()[:ENOUGH_OF_CSV], "utf-8", "replace")
            file = io.BytesIO(text.encode())
            break
        if file.tell() > workbook.MAX_UNPACKED:
            raise CommandError(f"The workbook is too large. {workbook.ADVICE}")

    header, least = Header(layout, {}), len(layout.required)

    def could_be_headings(cells: list[str]) -> bool:
        filled = [it for it in cells if it.strip()]
        return len(filled) >= least and all(len(it) <= LONGEST_HEADING for it in filled)

    def has_a_required_column(cells: list[str]) -> bool:
        return not header.guess(cells[:MOST_COLUMNS]).keys().isdisjoint(layout.required)

    def has_only_words(cells: list[str]) -> bool:
        return all(map(is_label, cells))

    for is_header in (header.is_in, has_a_required_column, has_only_words):
        if found := _top(file, [could_be_headings, is_header]):
            headings, *rows = (cells[:MOST_COLUMNS] for cells in found)
            headings = [it.strip() for it in headings]
            shown = [[it[:LONGEST_CELL] for it in cells] for cells in rows]
            return Preview(headings, shown, header.guess(headings))
    raise CommandError(
        f"No row near the top has {least} headings or more, of up to {LONGEST_HEADING} characters. "
        'The file must be "CSV UTF-8" or .xlsx.'
    )


def _top(file: io.BytesIO, tests: list[Callable[[list[str]], bool]]) -> list[list[str]]:
    """The first row that passes the tests, and a few below it."""

    def is_header(cells: list[str]) -> bool:
        return all(passes(cells) for passes in tests)

    records = (cells for _, cells in records_of(file, is_header, []) if any(cells))
    # PostgreSQL cannot store a NUL.
    return [[it.replace("\0", " ") for it in cells] for cells in islice(records, 1 + ROWS)]
