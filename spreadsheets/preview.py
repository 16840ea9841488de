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
MOST_COLUMNS, LONGEST_CELL = 200, 80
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

    header = Header(layout, {"column": None, "ignore_column": None})

    def has_only_words(cells: list[str]) -> bool:
        filled = [it for it in cells if it.strip()]
        return len(filled) >= len(layout.required) and all(map(is_label, filled))

    def has_a_required_column(cells: list[str]) -> bool:
        return len(cells) > 1 and not header.guess(cells[:MOST_COLUMNS]).keys().isdisjoint(
            layout.required
        )

    for is_header in (header.is_in, has_a_required_column, has_only_words):
        if found := _top(file, is_header):
            headings, *rows = (cells[:MOST_COLUMNS] for cells in found)
            headings = [it.strip() for it in headings]
            shown = [[it[:LONGEST_CELL] for it in cells] for cells in rows]
            return Preview(headings, shown, header.guess(headings))
    raise CommandError('No row near the top has headings. The file must be "CSV UTF-8" or .xlsx.')


def _top(file: io.BytesIO, is_header: Callable[[list[str]], bool]) -> list[list[str]]:
    records = (cells for _, cells in records_of(file, is_header, []) if any(cells))
    # PostgreSQL cannot store a NUL.
    return [[it.replace("\0", " ") for it in cells] for cells in islice(records, 1 + ROWS)]
