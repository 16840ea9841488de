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

IGNORED = "-"  # Stands for a column that is left out.


class Layout(NamedTuple):
    """The columns of one kind of file. The header is the row with the first required column."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    amount: str  # The column from which the decimal mark is learnt.
    moment: str  # The column from which the order of day and month is learnt.
    max_bytes: int
    # An unknown heading is ignored, but one that matches a column's pattern here is refused.
    suspect_if_missing: Mapping[str, str] = {}
    always_suspect: Mapping[str, str] = {}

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
        ours = {_normalized(it): it for it in layout.columns}
        self.chosen = {_normalized(it): IGNORED for it in options.get("ignore_column") or ()}
        for choice in options.get("column") or ():
            name, _, heading = choice.partition("=")
            if _normalized(name) not in ours or not heading.strip():
                names = ", ".join(layout.columns)
                raise CommandError(f"For --column, give NAME=HEADING. The names are: {names}.")
            self.chosen[_normalized(heading)] = ours[_normalized(name)]
        self.names = {k: it for k, it in ours.items() if it not in self.chosen.values()}
        self.names |= self.chosen

    def is_in(self, cells: list[str]) -> bool:
        return any(self.names.get(_normalized(it)) == self.layout.required[0] for it in cells)

    def columns(self, row: int, headings: list[str]) -> list[str]:
        """For each heading, its column or IGNORED, or "" if it is empty."""
        columns = [
            self.names.get(_normalized(it), IGNORED) if it.strip() else "" for it in headings
        ]
        if twice := [it for it in self.layout.columns if columns.count(it) > 1]:
            both = (
                quoted(it) for it, name in zip(headings, columns, strict=True) if name == twice[0]
            )
            advice = f"Rename one of {' and '.join(both)}."
            raise CommandError(f"Row {row}: the column {twice[0]} is there twice. {advice}")
        for name in (*self.layout.required, *self.chosen.values()):
            if name not in (*columns, IGNORED):
                raise CommandError(f"Row {row}: the header needs a column for {name}. {hint(name)}")
        self.unknown = [it.strip() for it in headings if _normalized(it) not in (*self.names, "")]
        for heading in self.unknown:
            if like := self._similar_column(heading, columns):
                raise CommandError(
                    f"Row {row}: the column {quoted(heading)} looks like {like}. {hint(like)} "
                    "To leave it out, give --ignore-column HEADING."
                )
        return columns

    def guess(self, headings: list[str]) -> dict[str, str]:
        """The heading that each column probably has, for someone to check."""
        known = {self.names.get(_normalized(it)): it for it in reversed(headings)}
        found = {name: known[name] for name in self.layout.columns if name in known}
        others = [it for it in headings if it.strip() and it not in found.values()]
        likes = [self._similar_column(it, [*found]) for it in others]
        # Where two look alike, someone must choose.
        return {it: others[likes.index(it)] for it in likes if it and likes.count(it) == 1} | found

    def unsure(self, headings: list[str]) -> list[str]:
        """The columns that several headings look like."""
        found = self.guess(headings)
        likes = {self._similar_column(it, [*found]) for it in headings if it not in found.values()}
        return [it for it in self.layout.columns if it in likes and it not in found]

    def _similar_column(self, heading: str, present: list[str]) -> str | None:
        theirs = _normalized(heading)
        for name in self.layout.columns:
            patterns, ours = [self.layout.always_suspect.get(name)], _normalized(name)
            if name not in present:
                patterns.append(self.layout.suspect_if_missing.get(name))
                is_close = SequenceMatcher(None, ours, theirs).ratio() > 0.8
                if is_close or sorted(ours) == sorted(theirs):
                    return name
            if any(it and re.search(it, theirs) for it in patterns):
                return name
        return None


def hint(name: str) -> str:
    return f'Say which it is, with --column "{name}=HEADING".'


def _normalized(heading: str) -> str:
    """Drop case, spaces and punctuation. A heading such as "#" is kept whole."""
    heading = unicodedata.normalize("NFKC", heading).casefold().strip()
    return re.sub(r"[\W_]", "", heading) or heading
