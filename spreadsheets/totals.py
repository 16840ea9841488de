"""Tells a row of totals from a player's: it has a label for an id, and the sum of other rows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from casino.players.external_ids import GUID
from spreadsheets.sheet import Row, Sheet

# These only settle what the sums leave open.
WORDS = re.compile(
    r"""((grand|sub)[ -]?)?(tota+l|totals|totale|totalt|totaux|sum|summ[ae]|gesamt
        |gesamtsumme|zwischensumme|razem|celkem|toplam|yhteensä|итого|всего|[合总總][计計]|합계)
        ([ :(\uff08].*|[-_]?20\d\d)?""",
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
        self.largest: dict[str, tuple[Decimal, bool, Row]] = {}
        self.ends: dict[str, tuple[int, int]] = {}  # A currency's first row and its last.
        self.labels = self.others = 0  # How many players have an id of each kind.
        self.numbers = 0  # How many of the others are numbers or GUIDs, which no person chose.
        self.funded_labels: list[Row] = []

    def catches(self, row: Row) -> bool:
        """Leave out a row that is surely a total, and refuse one that may be."""
        label, (code, amount) = row.cells.get("external_id", ""), self._money(row)
        if label and (is_label(label) or WORDS.fullmatch(label)):
            sums = self.sums[code], self.since_a_total[code], self.sums[""]
            equal = [it for it in sums if it.rows and it.amount == amount]
            is_named, is_bare = WORDS.fullmatch(label), _says_nothing_else(row)
            if is_named and any(is_bare or it.terms > 1 for it in equal):
                self.sheet.leave_out(row)
                self.since_a_total[code] = Sum()
                return True
            is_note = len(row.cells) == 1 and (" " in label or not any(map(str.isalnum, label)))
            if " " in label:
                is_sum = any(self._is_telling(it.terms, self.labels) for it in equal)
            else:  # Early in a file, names often have a balance that is the sum so far.
                is_sum = not self.labels and any(it.terms > 1 for it in equal)
            if is_bare and (is_named or is_note or is_sum):
                self.sheet.refuse(row, "external_id", DOUBT)
                self.since_a_total[code] = Sum()
                return True
        self.labels += is_label(label)
        self.others += not is_label(label)
        self.numbers += label.isdecimal() or bool(GUID.match(label))
        if amount and label and is_label(label) and len(self.funded_labels) < 1000:
            self.funded_labels.append(row)
        if amount is not None:
            self.ends[code] = self.ends.get(code, (row.number,))[0], row.number
            entry = amount, is_label(label), row
            for key in {code, ""}:
                self.largest[key] = max(self.largest.get(key, entry), entry)
                self.sums[key].add(amount)
                self.since_a_total[key].add(amount)
        return False

    def check_whole_file(self) -> None:
        """Refuse the rows that only the rest of the file puts in doubt."""
        doubted = list(self._halves())
        # Among numbers, a word with money may be a subtotal or an average, whatever it adds up to.
        if self.numbers == self.others > self.labels:
            doubted += self.funded_labels
        for row in {it.number: it for it in doubted if _says_nothing_else(it)}.values():
            self.sheet.refuse(row, "external_id", DOUBT)

    def _halves(self) -> Iterator[Row]:
        """Wherever it stands and however it is rounded, a total is about half of everything."""
        for code, (amount, has_label, row) in self.largest.items():
            whole = self.sums[code]
            is_sum = whole.rows > 1 and abs(whole.amount - 2 * amount) <= min(
                Decimal(1), amount / 20
            )
            terms, labels = whole.terms - 1, self.labels - max(1, len(self.largest) - 1)
            at_an_end = terms > 2 and row.number in self.ends.get(code, ())
            if is_sum and (self._is_telling(terms, labels) if has_label else at_an_end):
                yield row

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
