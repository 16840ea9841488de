"""Reads a list of external ids, as people paste or save one. Each fault is a ValueError."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator

from django.core.management import CommandError

from casino.players.external_ids import canonical
from integrations.importing import cells
from spreadsheets import csv_file, workbook
from spreadsheets.cell_text import plain
from spreadsheets.csv_file import Record
from spreadsheets.faults import quoted

MAX_IDS = 50_000
WHICH_COLUMN = "has several cells. Put one id on each line, or head their column external_id."


def read(content: bytes) -> list[str]:
    """The ids in their order, each once."""
    found: dict[str, str] = {}
    try:
        for row, text in _cells(content):
            id = _checked(row, text)
            found.setdefault(canonical(id), id)
            if len(found) > MAX_IDS:
                raise ValueError(f"A list holds {MAX_IDS:,} ids at most. Split it.")
    except CommandError as fault:
        raise ValueError(str(fault)) from None
    return list(found.values())


def as_text(ids: Iterable[str]) -> str:
    """A list that `read` gives back as it is."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([it] for it in ["external_id", *ids])
    return text.getvalue()


def _cells(content: bytes) -> Iterator[tuple[int, str]]:
    """The cells under the heading. With no heading, the list must be one column or one row."""
    records = _records(content, lambda row: any(map(_is_heading, row)), csv_file.DELIMITERS)
    if header := next(records, None):
        at = [*map(_is_heading, header[1])].index(True)
        yield from ((row, it) for row, texts in records for it in _filled(texts[at : at + 1]))
        return
    # Here a bar is no delimiter, since some ids have one.
    rows = ((row, _filled(texts)) for row, texts in _records(content, any, ",;\t"))
    wide_row = None
    for count, (row, texts) in enumerate(it for it in rows if it[1]):
        wide_row = wide_row or (row if len(texts) > 1 else None)
        if count and wide_row:
            raise ValueError(f"Row {wide_row} {WHICH_COLUMN}")
        yield from ((row, it) for it in texts)


def _records(
    content: bytes, is_first: Callable[[list[str]], bool], delimiters: str
) -> Iterator[Record]:
    if content.startswith(workbook.MAGIC):
        return workbook.records(io.BytesIO(content), is_first, [])
    return csv_file.records(io.BytesIO(content), is_first, delimiters)


def _is_heading(cell: str) -> bool:
    return bool(re.fullmatch(r"external[ _-]?ids?", cell.strip(), re.IGNORECASE))


def _filled(row: list[str]) -> list[str]:
    return [text for it in row if (text := plain(it))]


def _checked(row: int, text: str) -> str:
    try:
        return cells.external_id(text)
    except ValueError as fault:
        raise ValueError(f"Row {row}, {quoted(text)}: {fault}") from None
