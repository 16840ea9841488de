import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.text import capfirst

from backoffice.reports.cells import Figure, Percent
from casino.admin.rendering import url_of
from casino.event_log import actions
from games.models import Round
from wallets.models import Currency

register = template.Library()
register.filter("url", url_of)
register.filter("action_in_words", actions.in_words)

# A report's columns that are shown right after the one that is their sum.
PARTS = {"reversals": ("reversed_deposits", "reversed_withdrawals")}
RANKS = {"T": "10"}
SUITS = {
    "c": ("\N{BLACK CLUB SUIT}", "clubs"),
    "d": ("\N{BLACK DIAMOND SUIT}", "diamonds"),
    "h": ("\N{BLACK HEART SUIT}", "hearts"),
    "s": ("\N{BLACK SPADE SUIT}", "spades"),
}


@register.filter
def format_with_code(units: int | None, currency: Currency) -> str:
    return "-" if units is None else currency.format_with_code(units)


@register.filter
def words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(words, value))
    return str(value).replace("_", " ")


@register.filter
def total(round: Round, column: str) -> str:
    return format_with_code(
        sum(getattr(bet, column) or 0 for bet in round.bets.all()), round.currency
    )


@register.filter
def card(code: str) -> str:
    rank, (pip, suit) = RANKS.get(code[0], code[0]), SUITS[code[1]]
    return format_html(
        '<span class="card {suit}" role="img" aria-label="{rank} of {suit}">{rank}<b>{pip}</b></span>',  # noqa: E501
        rank=rank,
        suit=suit,
        pip=pip,
    )


@register.inclusion_tag("backoffice/rows.html")
def table_of(rows: list[Any], sideways: bool = False) -> dict[str, Any]:
    """Lay out a report's rows. `sideways` swaps rows and columns, to suit a few wide rows."""
    rows = [row if isinstance(row, dict) else row._asdict() for row in rows]
    columns = _columns(rows[0] if rows else ())
    if rows and rows[0].get("active_players") is None:  # They are counted only for a period.
        columns.pop("active_players", None)
    lines = [[row[name] for name in columns] for row in rows]
    headings = list(columns.values())
    if sideways:
        headings, *lines = map(list, zip(headings, *lines, strict=True))
    numbers = [any(map(_is_number, column)) for column in zip(*lines, strict=True)]
    return {
        "headings": zip(headings, numbers, strict=True),
        "rows": [zip(map(_shown, line), numbers, strict=True) for line in lines],
    }


def _is_number(value: Any) -> bool:
    return isinstance(value, int | Figure) and not isinstance(value, bool)


def _columns(fields: Iterable[str]) -> dict[str, str]:
    """The fields to show, in order, with their headings."""
    columns: dict[str, str] = {}
    for name in fields:
        columns.setdefault(name, capfirst(words(name)))
        columns |= {part: f"Of which {words(part)}" for part in PARTS.get(name, ())}
    columns.pop("player", None)  # It is only an id, and the row has the username too.
    return columns


def _shown(value: Any) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, Percent):
        return f"{value}%"
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else words(value) if isinstance(value, bool) else str(value)
