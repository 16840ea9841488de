"""Reads one cell. Each reader raises ValueError, with advice, for text that it cannot take."""

from collections.abc import Mapping
from datetime import datetime

from rest_framework.exceptions import ValidationError

from casino.api.fields import Text
from casino.api.times import FOREVER
from casino.players import external_ids
from casino.players.api.serializers import Username
from casino.players.models import Player
from spreadsheets.cell_text import LOST, MANGLED, Typed
from spreadsheets.notation import Notation
from wallets.models import Currency

# A spreadsheet saves TRUE and FALSE in its own language.
YES = ("true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar")
NO = ("false", "no", "n", "f", "0", "falsch", "faux", "falso", "onwaar")

INDEFINITE = ("indefinite", "indefinitely", "infinity", "permanent", "forever")

EXTERNAL_ID, USERNAME = Text(max_length=external_ids.MAX_LENGTH), Username()


def external_id(text: str) -> str:
    if MANGLED.fullmatch(text) or (isinstance(text, Typed) and not text.isdecimal()):
        raise ValueError("A spreadsheet has changed this id. Export it again, as text.")
    if not text.isprintable():
        raise ValueError("Invisible characters are not allowed.")
    return _validated(EXTERNAL_ID, text)


def username(text: str) -> str:
    return _validated(USERNAME, text)


def _validated(field: Text, text: str) -> str:
    if LOST.search(text):
        raise ValueError("A spreadsheet has lost what was here. Export it again.")
    try:
        return str(field.run_validation(text))
    except ValidationError as fault:
        raise ValueError(*list(fault.detail)[:1]) from None


def yes_or_no(text: str) -> bool:
    word = text.lower().removesuffix(".0")  # pandas writes 1.0 in a column that has gaps.
    if word not in YES + NO:
        raise ValueError("Write true or false.")
    return word in YES


def status(text: str) -> str:
    if text.lower() not in Player.Status.values:
        raise ValueError(f"Write {' or '.join(Player.Status.values)}.")
    return text.lower()


def currency(text: str, offered: Mapping[str, Currency]) -> Currency:
    if text.upper() not in offered:
        raise ValueError(f"The operator's currencies are: {', '.join(offered) or 'none'}.")
    return offered[text.upper()]


def balance(text: str, currency: Currency, notation: Notation) -> int:
    units = notation.units(text, currency)
    if units < 0:
        raise ValueError("A balance cannot be below zero.")
    return units


def excluded_until(text: str, notation: Notation) -> datetime:
    return FOREVER if text.lower() in INDEFINITE else notation.moment(text, day_ends=True)
