"""Reads one cell. Each reader raises ValueError, with advice, for text that it cannot take."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from rest_framework.exceptions import ValidationError

from casino.api.fields import Text
from casino.players.api.serializers import Username
from casino.players.models import FOREVER, Player
from wallets import form_amounts
from wallets.models import Currency

# A spreadsheet saves TRUE and FALSE in its own language.
YES = ("true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
NO = ("false", "no", "n", "f", "0", "falsch", "faux", "falso", "onwaar")

# What is left of a long number, a whole number or a formula: 1.23E+11, 1001.0, 1,001 and #N/A.
MANGLED = re.compile(
    r"\d([.,]\d+)?E\+\d+ | \d[.,]\d+E\d+ | \d+\.0+ | \d{1,3}(,\d{3})+ | \#(N/A|[A-Z/0]+[!?]|\#+)",
    re.VERBOSE | re.IGNORECASE,
)
DATE_AND_CLOCK = re.compile(r"(.+?)(?:,? (\d\d?:\d\d.*))?")
DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
CLOCKS = ("%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p")

EXTERNAL_ID, USERNAME = Text(max_length=128), Username()


def external_id(text: str) -> str:
    if MANGLED.fullmatch(text):
        raise ValueError("A spreadsheet has changed this id. Export it again, as text.")
    if not text.isprintable():
        raise ValueError("Invisible characters are not allowed.")
    return _as_the_api_would(EXTERNAL_ID, text)


def username(text: str) -> str:
    return _as_the_api_would(USERNAME, text)


def _as_the_api_would(field: Text, text: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise ValueError('A letter is not in UTF-8. Save the file as "CSV UTF-8".')
    try:
        return str(field.run_validation(text))
    except ValidationError as fault:
        raise ValueError(*list(fault.detail)[:1]) from None


def yes_or_no(text: str) -> bool:
    if text.lower() not in YES + NO:
        raise ValueError("Write true or false.")
    return text.lower() in YES


def status(text: str) -> str:
    if text.lower() not in Player.Status.values:
        raise ValueError(f"Write {' or '.join(Player.Status.values)}.")
    return text.lower()


def currency(text: str, offered: Mapping[str, Currency]) -> Currency:
    if text.upper() not in offered:
        raise ValueError(f"The operator's currencies are: {', '.join(offered) or 'none'}.")
    return offered[text.upper()]


def amount(text: str, currency: Currency) -> int:
    # A column has one format for all its currencies, so 5.0000 is ordinary. 5.000 may be thousands.
    if not re.search(r"[.,]\d{3}$", text):
        text = re.sub(rf"(?<=\d)([.,]\d{{{currency.digits}}})0+$", r"\1", text)
    return form_amounts.minor_units(text, currency.digits)


def balance(text: str, currency: Currency) -> int:
    units = amount(text, currency)
    if units < 0:
        raise ValueError("A balance cannot be below zero.")
    return units


def excluded_until(text: str) -> datetime:
    return FOREVER if text.lower() in ("indefinite", "indefinitely") else moment(text)


def moment(text: str) -> datetime:
    """As in the API, a time with no offset is in UTC, and a date is the start of that day."""
    try:
        time = datetime.fromisoformat(text.upper().removesuffix(" UTC"))
    except ValueError:
        time = _local_time(text)
    return min(time if time.tzinfo else time.replace(tzinfo=UTC), FOREVER)


def _local_time(text: str) -> datetime:
    """A date as some country writes it, provided that no other would read it differently."""
    parts = DATE_AND_CLOCK.fullmatch(" ".join(text.split()))
    assert parts
    days = _readings(re.sub(r"[-/., ]+", " ", parts[1]), DATES)
    clocks = _readings(parts[2] or "0:00", CLOCKS)
    if not days or not clocks:
        raise ValueError("Write a date such as 2027-12-31, 2027-12-31T18:00Z, or indefinite.")
    if len(days) > 1:
        either = " or ".join(f"{it:%Y-%m-%d}" for it in days)
        raise ValueError(f"This could mean {either}. Write it in that form, with the year first.")
    return datetime.combine(days[0], clocks[0].timetz())


def _readings(text: str, formats: tuple[str, ...]) -> list[datetime]:
    found = set()
    for each in formats:
        with suppress(ValueError):
            found.add(datetime.strptime(text, each).replace(tzinfo=UTC))
    return sorted(found)


# The columns that describe the player, and so must agree in all of a player's rows.
DETAILS: dict[str, Callable[[str], Any]] = {
    "username": username,
    "vip": yes_or_no,
    "status": status,
    "excluded_until": excluded_until,
    "test": yes_or_no,
}
