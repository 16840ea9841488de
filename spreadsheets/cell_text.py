"""What spreadsheets and exports do to the text of a cell."""

import re

# How databases and their tools write an empty cell.
NULLS = {"NULL", "null", r"\N", "(null)", "<null>", "[NULL]"}
# Exports write ="007" to keep the zeros, and '+1555 so that no formula is run.
ESCAPED = re.compile(r'="(.*)"|\'([-+=@\d\uff0b\uff0d\uff1d\uff20].*)')
# An id that a spreadsheet has reformatted as a number: 1.23E+11, 1001.0 or 1,001.
MANGLED = re.compile(r"\d([.,]\d+)?E\+\d+|\d[.,]\d+E\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.I)
# An error value such as #N/A, or the character that stands for a letter that was lost.
LOST = re.compile(r"^#(N/A|[A-Z/0]+[!?]|#+)$|\ufffd", re.I)
# The label of a row of totals, in some common languages.
TOTAL = re.compile(
    r"""((grand|sub)[ -]?)?(tota+l|totals|totale|totalt|totaux|sum|summ[ae]|gesamt
        |gesamtsumme|zwischensumme|razem|celkem|toplam|yhteensä|итого|всего|[合总總][计計]|합계)
        ([ :(\uff08].*|[-_]?20\d\d)?""",
    re.IGNORECASE | re.VERBOSE,
)


class Typed(str):
    """A cell that a workbook stores as a number or a date, so no country's notation applies."""


def plain(cell: str) -> str:
    """The cell without the padding, escapes and NULLs that an export adds."""
    if isinstance(cell, Typed):
        return cell
    text = cell.strip()
    if escaped := ESCAPED.fullmatch(text):
        return escaped[1] or escaped[2] or ""
    return "" if text in NULLS else text


def is_label(text: str) -> bool:
    """Whether the text could be words. That is also true of an id that is a person's name."""
    return " " in text or not any(map(str.isdigit, text))
