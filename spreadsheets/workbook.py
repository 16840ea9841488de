"""Reads the records of an .xlsx workbook."""

import re
import warnings
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from django.core.management import CommandError

from spreadsheets.cell_text import Typed
from spreadsheets.csv_file import HEADER_WITHIN, Record

MAGIC = b"PK\x03\x04"
MAX_UNPACKED = 64 * 2**20  # openpyxl holds all of a workbook's text in memory.
MAX_ROWS = 2**20  # Excel's own limit.
ADVICE = 'Save it as "CSV UTF-8".'


def records(
    file: IO[bytes], is_header: Callable[[list[str]], bool], left_out: list[str]
) -> Iterator[Record]:
    """The header and the rows below it, from the one sheet that has a header.

    The names of other sheets that hold anything are added to `left_out`.
    """
    try:
        if sum(it.file_size for it in ZipFile(file).infolist()) > MAX_UNPACKED:
            raise CommandError(f"The workbook unpacks to over {MAX_UNPACKED >> 20} MiB. {ADVICE}")
        found = None
        for sheet in _open(file, results=False).worksheets:
            rows = _records(sheet, file)
            if header := next((it for it in islice(rows, HEADER_WITHIN) if is_header(it[1])), None):
                if found:
                    both = f"The sheets {found!r} and {sheet.title!r} both have the header."
                    raise CommandError(f"{both} Save each as a file of its own.")
                found = sheet.title
                yield header
                yield from rows
            elif next(_rows(sheet), None):
                left_out.append(sheet.title)
    except CommandError:
        raise
    except Exception as fault:  # For a damaged file, openpyxl may raise any exception.
        raise CommandError(f"The file is damaged, or is not an .xlsx workbook. {ADVICE}") from fault


def _open(file: IO[bytes], *, results: bool) -> Any:
    import openpyxl  # It is slow to load, and most files are CSV.

    # It warns of features that it could not save again, and we never save.
    warnings.filterwarnings("ignore", module="openpyxl")
    return openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state too small a size, which would lose rows.
    return enumerate(sheet.iter_rows(), 1)


def _records(sheet: Any, file: IO[bytes]) -> Iterator[Record]:
    """Read formulas as well as results, or a formula never calculated would pass as empty."""
    results = None
    for number, row in _rows(sheet):
        if number > MAX_ROWS:
            raise CommandError(f"The sheet {sheet.title!r} has over {MAX_ROWS:,} rows. {ADVICE}")
        if formulas := [index for index, it in enumerate(row) if it.data_type == "f"]:
            results = results or _rows(_open(file, results=True)[sheet.title])
            row = next(cells for at, cells in results if at == number)
            for cell in (row[it] for it in formulas):
                if cell.value is None and cell.data_type == "n":
                    raise CommandError(
                        f"Cell {cell.coordinate} of {sheet.title!r} has a formula with no result. "
                        "Open the workbook in a spreadsheet, and save it."
                    )
        yield number, [_text(it) for it in row]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        # An h in the format means hours, unless it is quoted or in a locale such as [$-de-CH].
        shown = re.sub(r'\[.*?]|".*?"', "", cell.number_format)
        is_day = value.time() == datetime.min.time() and "h" not in shown.lower()
        return Typed((value.date() if is_day else value).isoformat())
    if type(value) in (int, float):
        # A spreadsheet keeps 15 digits, which is enough for any amount. The rest is binary noise.
        text = f"{value:.15G}"
        padded = re.fullmatch("0+", cell.number_format)
        return Typed(text.zfill(len(padded[0])) if padded else text)
    return "" if value is None else str(value)
