"""Reads amounts and dates, which countries write in different ways. A file keeps to one way."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from casino.api.times import FOREVER
from spreadsheets.cell_text import Typed
from wallets import money
from wallets.form_amounts import LOOKALIKES
from wallets.models import Currency

T = TypeVar("T")

MARKS = {".": "a decimal point", ",": "a decimal comma"}
AMOUNT = re.compile(r"(?P<before>[^\d.,]*)(?P<number>[\d.,].*?)(?P<after>[^\d.,]*)", re.ASCII)
NUMBERS = {
    mark: re.compile(
        rf"""(?P<whole> \d* | [1-9]\d{{0,2}} (?P<gap>[ '{other}]) (\d{{3}}(?P=gap))* \d{{3}}
                | [1-9]\d? [{other}] (\d\d[{other}])+ \d{{3}} )  # The last is India's way.
            ([{mark}] (?P<fraction>\d*))? (?P<power>E[+-]?\d\d?)?""",
        re.ASCII | re.VERBOSE,
    )
    for mark, other in (".,", ",.")
}
SYMBOLS = {
    "$": "USD USDT USDC ARS AUD CAD CLP COP HKD MXN NZD SGD",
    "US$": "USD",
    "R$": "BRL",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY CNY",
    "₹": "INR",
    "₩": "KRW",
    "₺": "TRY",
    "₿": "BTC",
    "KR": "DKK ISK NOK SEK",
    "ZŁ": "PLN",
}

ISO = re.compile(r"(\d{4}-\d\d-\d\d|\d{8})(?P<clock>[T ].+)?")
CLOCK_FOLLOWS = re.compile(r",? (?=\d\d?:\d\d)")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4})\b", re.ASCII)
DATES = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")


class Convention:
    """Which of two ways a file writes something. The first cell with only one reading decides."""

    def __init__(self, advice: str) -> None:
        self.advice, self.way, self.source = advice, "", ""

    def learn(self, readings: Mapping[str, object], source: str) -> None:
        if not self.way and len(readings) == 1:
            (self.way,), self.source = readings, source

    def choose(self, readings: Mapping[str, T]) -> T:
        if self.way in readings:
            return readings[self.way]
        if self.way:
            other = next(iter(readings))
            raise ValueError(f"It has {other}, but {self.source} has {self.way}. Keep to one.")
        if len(values := sorted({*map(str, readings.values())})) > 1:
            raise ValueError(f"This could mean {' or '.join(values)}. {self.advice}")
        return next(iter(readings.values()))


class Notation:
    """A file's decimal mark and its order of day and month.

    Call `learn` for every row first. The other methods raise ValueError, with advice.
    """

    def __init__(self, decimal_mark: str | None = None) -> None:
        self.mark = Convention("Say which is the decimal mark, with --decimal-mark . or ,")
        self.order = Convention("Write it in that form, with the year first.")
        if decimal_mark:
            self.mark.learn({MARKS[decimal_mark]: None}, "--decimal-mark")

    def learn(self, row: int, amount: str, moment: str) -> None:
        if not self.mark.way and not isinstance(amount, Typed):
            self.mark.learn(_amount_readings(amount)[1], f"row {row}")
        if not self.order.way:
            self.order.learn(_date_readings(moment), f"row {row}")

    def number(self, text: str, code: str) -> Decimal:
        """A signed amount. The text may have this currency's code or symbol too."""
        if isinstance(text, Typed) and NUMBERS["."].fullmatch(text.removeprefix("-")):
            return Decimal(text)
        unit, readings = _amount_readings(text)
        if not readings:
            raise ValueError("Write an amount, such as 1250.50.")
        if unit and code and code not in (unit, *SYMBOLS.get(unit, "").split()):
            raise ValueError(f"The currency is {code}. Write the amount with nothing beside it.")
        number = self.mark.choose(readings)
        # A spreadsheet shows a wide number as 1.23457E+11, and saves it so, with digits lost.
        if (shown := re.search(r"[.,](\d{2,})E\+(\d\d)", text)) and len(shown[1]) < int(shown[2]):
            raise ValueError("A spreadsheet may have rounded this. Export it with all its digits.")
        return number

    def units(self, text: str, currency: Currency) -> int:
        """A signed amount, in minor units."""
        number = self.number(text, currency.code)
        try:
            units = money.minor_units(number.copy_abs(), currency.digits) if number else 0
        except money.AmountError as fault:
            raise ValueError(str(fault).replace("Send", "Write")) from None
        return -units if number < 0 else units

    def moment(self, text: str, *, day_ends: bool = False) -> datetime:
        """A time with no offset is in UTC. A date is the start of that day, or its end."""
        text = " ".join(text.upper().split()).removesuffix(" UTC")
        found = self._day_or_time(text)
        if not isinstance(found, datetime):
            day = min(found, FOREVER.date()) + timedelta(days=day_ends)
            found = datetime.combine(day, time())
        return min(found if found.tzinfo else found.replace(tzinfo=UTC), FOREVER)

    def _day_or_time(self, text: str) -> date:
        if iso := ISO.fullmatch(text):  # `fromisoformat` alone takes some long numbers as dates.
            with suppress(ValueError):
                return (datetime if iso["clock"] else date).fromisoformat(text)
        if re.fullmatch(r"\d+([.,]\d+)?", text):
            raise ValueError("This is a number. Export it as a date, such as 2027-12-31.")
        written, _, clock = CLOCK_FOLLOWS.sub("\n", text).partition("\n")
        if YEAR_LAST.fullmatch(written) and (days := _date_readings(written)):
            day = self.order.choose(days)
        else:
            day = _parse(re.sub(r"[-/., ]+", " ", written), DATES).date()
        return datetime.combine(day, _parse(clock, CLOCKS).time()) if clock else day


@lru_cache(maxsize=10_000)  # Amounts often repeat, and parsing is slow.
def _amount_readings(text: str) -> tuple[str, dict[str, Decimal]]:
    """The currency's code or symbol, and the number under each decimal mark that fits it."""
    # NFKC would turn a footnote's superscript into a digit.
    if any(unicodedata.category(it) == "No" for it in text):
        return "", {}
    text = unicodedata.normalize("NFKC", text).translate(LOOKALIKES).upper()
    if re.fullmatch(r"[^\w.,-]*-[^\w.,-]*", text):
        text = text.replace("-", "0")  # Accountants write a dash for zero.
    text = re.sub(r"(?<=\d[.,])-+(?!\d)", "00", text)  # 100,- is 100,00.
    if len(text) > 100 or not (parts := AMOUNT.fullmatch(text)):
        return "", {}
    if parts["before"][-1:].isalpha() and parts["number"][0] == ".":
        return "", {}  # The point of kr.100 is no decimal mark.
    around = f"{parts['before']}#{parts['after']}"
    signs, readings = re.sub(r"[^-+()#]", "", around), {}
    if signs in ("#", "+#", "-#", "#-", "(#)"):
        for mark, pattern in NUMBERS.items():
            if (it := pattern.fullmatch(parts["number"])) and (it["whole"] or it["fraction"]):
                sign, whole = "-" * (signs not in "+#"), re.sub(r"\D", "", it["whole"])
                plain = f"{sign}{whole}.{it['fraction'] or ''}{it['power'] or ''}"
                readings[MARKS[mark]] = Decimal(plain)
    return re.sub(r"[-+()#\s]", "", around), readings


def _date_readings(text: str) -> dict[str, date]:
    """The possible readings of a date such as 03/04/2027 at the start of the text."""
    readings = {}
    if parts := YEAR_LAST.match(text):
        one, other, year = map(int, parts.groups())
        for way, month, day in (("the day first", other, one), ("the month first", one, other)):
            with suppress(ValueError):
                readings[way] = date(year, month, day)
    return readings


def _parse(text: str, formats: tuple[str, ...]) -> datetime:
    for each in formats:
        with suppress(ValueError):
            return datetime.strptime(text, each).replace(tzinfo=UTC)
    raise ValueError("Write a date such as 2027-12-31, 2027-12-31T18:00Z, or indefinite.")
