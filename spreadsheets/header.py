"""Finds which heading of a file stands for which of our columns."""

import re
import unicodedata
from argparse import ArgumentParser
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from django.core.management import CommandError

from spreadsheets.faults import quoted
from spreadsheets.notation import MARKS

IGNORED = "-"  # In place of a column's name.


class Layout(NamedTuple):
    """The columns of a kind of file. Its header is the row that has the first of them."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    amount: str  # The columns that show the file's notation.
    moment: str
    max_bytes: int
    # Patterns for headings that are not left out unasked: in place of a column, and even beside it.
    instead_of: Mapping[str, str] = {}
    as_well_as: Mapping[str, str] = {}

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional

    def add_arguments(self, parser: ArgumentParser) -> None:
        columns = f"{', '.join(self.required)}, and any of {', '.join(self.optional)}"
        parser.add_argument("file", metavar="FILE", help=f"CSV or .xlsx, with columns {columns}")
        parser.add_argument(
            "--column", action="append", metavar="NAME=HEADING", help="which column is which"
        )
        parser.add_argument(
            "--ignore-column", action="append", metavar="HEADING", help="one to leave out"
        )
        parser.add_argument(
            "--decimal-mark", choices=MARKS, metavar="MARK", help=". or , if no amount shows which"
        )


class Header:
    def __init__(self, layout: Layout, options: Mapping[str, Any]) -> None:
        self.layout, self.unknown = layout, list[str]()
        ours = {_letters(it): it for it in layout.columns}
        self.chosen = {_letters(it): IGNORED for it in options["ignore_column"] or ()}
        for choice in options["column"] or ():
            name, _, heading = choice.partition("=")
            if _letters(name) not in ours or not heading.strip():
                names = ", ".join(layout.columns)
                raise CommandError(f"For --column, give NAME=HEADING. The names are: {names}.")
            self.chosen[_letters(heading)] = ours[_letters(name)]
        self.names = {k: it for k, it in ours.items() if it not in self.chosen.values()}
        self.names |= self.chosen

    def is_in(self, cells: list[str]) -> bool:
        return any(self.names.get(_letters(it)) == self.layout.required[0] for it in cells)

    def columns(self, row: int, headings: list[str]) -> list[str]:
        """For each heading, its column or IGNORED, or "" if it is empty."""
        columns = [self.names.get(_letters(it), IGNORED) if it.strip() else "" for it in headings]
        if twice := [it for it in self.layout.columns if columns.count(it) > 1]:
            raise CommandError(f"Row {row}: the column {twice[0]} is there twice.")
        for name in (*self.layout.required, *self.chosen.values()):
            if name not in (*columns, IGNORED):
                raise CommandError(f"Row {row}: the header needs a column for {name}. {hint(name)}")
        self.unknown = [it.strip() for it in headings if _letters(it) not in (*self.names, "")]
        for heading in self.unknown:
            if like := self._resembled(heading, columns):
                raise CommandError(
                    f"Row {row}: the column {quoted(heading)} looks like {like}. {hint(like)} "
                    "To leave it out, give --ignore-column HEADING."
                )
        return columns

    def _resembled(self, heading: str, present: list[str]) -> str | None:
        theirs = _letters(heading)
        for name in self.layout.columns:
            patterns, ours = [self.layout.as_well_as.get(name)], _letters(name)
            if name not in present:
                patterns.append(self.layout.instead_of.get(name))
                is_close = SequenceMatcher(None, ours, theirs).ratio() > 0.8
                if is_close or sorted(ours) == sorted(theirs):
                    return name
            if any(it and re.search(it, theirs) for it in patterns):
                return name
        return None


def hint(name: str) -> str:
    return f'Say which it is, with --column "{name}=HEADING".'


def _letters(heading: str) -> str:
    """The same in any case or spacing. A heading such as "#" is kept whole."""
    heading = unicodedata.normalize("NFKC", heading).casefold().strip()
    return re.sub(r"[\W_]", "", heading) or heading
