"""Tells a row of totals from a player's: it has a label for an id, and the sum of other rows."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from operators.importing.sheet import Row, Sheet

# These only settle what the sums leave open.
WORDS = re.compile(
    r"""((grand|sub)[ -]?)?(tota+l|totals|totale|totalt|totaux|sum|summ[ae]|gesamt
        |gesamtsumme|zwischensumme|razem|celkem|toplam|yhteensä|итого|всего|[合总總][计計]|합계)
        ([ :(].*)?""",
    re.IGNORECASE | re.VERBOSE,
)
DOUBT = "This looks like a total or a note. Delete the row or, if it is a player, give a status."


def is_label(text: str) -> bool:
    """Whether it could be words. An id that is a name is one too."""
    return " " in text or not any(map(str.isdigit, text))


@dataclass
class Sum:
    amount: Decimal = Decimal(0)
    rows: int = 0
    terms: int = 0  # The rows that are not zero.

    def add(self, amount: Decimal) -> None:
        self.amount += amount
        self.rows += 1
        self.terms += bool(amount)


class Totals:
    """Sums are by currency. The one for "" has them all, as a spreadsheet would add them."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.sums: dict[str, Sum] = defaultdict(Sum)
        self.since_a_total: dict[str, Sum] = defaultdict(Sum)
        self.firsts: dict[str, tuple[Row, Decimal]] = {}
        self.labels = self.others = 0  # How many players have an id of each kind.

    def catches(self, row: Row) -> bool:
        """Leave out a row that is surely a total, and refuse one that may be."""
        label, (code, amount) = row.cells.get("external_id", ""), self._money(row)
        if label and is_label(label):
            sums = self.sums[code], self.since_a_total[code], self.sums[""]
            equal = [it for it in sums if it.rows and it.amount == amount]
            is_named, is_bare = WORDS.fullmatch(label), _says_nothing_else(row)
            if is_named and any(is_bare or it.terms > 1 for it in equal):
                self.sheet.leave_out(row)
                self.since_a_total[code] = Sum()
                return True
            is_note = len(row.cells) == 1 and (" " in label or not any(map(str.isalnum, label)))
            is_sum = any(self._is_telling(it.terms, self.labels) for it in equal)
            if is_bare and (is_named or is_note or is_sum):
                self.sheet.refuse(row, "external_id", DOUBT)
                self.since_a_total[code] = Sum()
                return True
        self.labels += is_label(label)
        self.others += not is_label(label)
        if amount is not None:
            self.firsts.setdefault(code, (row, amount))
            for key in {code, ""}:
                self.sums[key].add(amount)
                self.since_a_total[key].add(amount)
        return False

    def check_first_rows(self) -> None:
        """A total may also stand above its rows."""
        for code, (row, amount) in self.firsts.items():
            whole, label = self.sums[code], row.cells.get("external_id", "0")
            is_sum = amount and whole.amount == 2 * amount
            is_telling = self._is_telling(whole.terms - 1, self.labels - len(self.firsts))
            if is_sum and is_telling and is_label(label) and _says_nothing_else(row):
                self.sheet.refuse(row, "external_id", DOUBT)

    def _is_telling(self, terms: int, other_labels: int) -> bool:
        """Among ids that are names, two equal balances are no sign of a total."""
        return terms > 1 or (self.others > 0 and other_labels <= 0)

    def _money(self, row: Row) -> tuple[str, Decimal | None]:
        code = row.cells.get("currency", "").upper()
        with suppress(KeyError, ValueError):
            if len(self.sums) < 1000:  # A wrong column could have any number of currencies.
                return code, self.sheet.notation.number(row.cells["balance"], code)
        return "", None


def _says_nothing_else(row: Row) -> bool:
    return not {"status", "excluded_until"} & row.cells.keys()
