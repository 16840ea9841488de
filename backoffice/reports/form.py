"""A report's form in the admin: the inputs of its query, in staff's words."""

import re
from typing import NamedTuple

from django.http import QueryDict

from backoffice.reports import queries, summaries
from casino.event_log import actions
from games.models.tables import Table, game_names
from wallets.totals import TestPlayers

# Each input's label and hint, in the form's order.
LABELS = {
    "from": ("Start", "The first day. A time is optional."),
    "to": ("End, not included", "The day after the last: 1 February for all of January."),
    "at": ("Just before", "A day, and a time if you wish. Now, if it is left empty."),
    "time_zone": ("Time zone", "Such as Europe/London. UTC, if it is left empty."),
    "player": ("Player", "A username, an external id or an id."),
    "currency": ("Currency", ""),
    "base": ("Base currency", "Such as EUR, to add the amounts up at your exchange rates."),
    "game": ("Game", ""),
    "table": ("Table", ""),
    "test_players": ("Test players", ""),
    "reconciliation": ("Reconciliation", ""),
    "staff": ("Member of staff", ""),
    "action": ("Action", ""),
}
MOMENTS = ("from", "to", "at")


class Field(NamedTuple):
    name: str
    label: str
    hint: str
    value: str
    choices: list[tuple[str, str]]
    time: str | None  # What the time picker holds, in a field that has date and time pickers.


def label(name: str) -> str:
    return LABELS[name][0] if name in LABELS else name


def as_query(sent: QueryDict) -> dict[str, str]:
    """What was filled in, with each date joined to its time."""
    query = {name: sent.get(name, "") for name in sent}
    for name in MOMENTS:
        if time := query.pop(f"{name}_time", ""):
            query[name] = f"{query.get(name, '')}T{time}"
    return {name: value for name, value in query.items() if value}


def fields(query: queries.Query, sent: QueryDict) -> list[Field]:
    return [_field(query, name, sent) for name in LABELS if name in query.fields]


def _field(query: queries.Query, name: str, sent: QueryDict) -> Field:
    value, choices, time = sent.get(name, ""), _choices(query, name), None
    # A URL may hold what a picker or a list cannot. Show it, or the next search would drop it.
    if name in MOMENTS and re.fullmatch(r"(\d{4}-\d\d-\d\d)?", value):
        time = sent.get(f"{name}_time", "")
    if name == "test_players":
        choices, value = dict(TestPlayers.choices), value or TestPlayers.INCLUDE
    elif choices:
        choices = {"": "Choose one" if query.fields[name].required else "All"} | choices
    if choices:
        choices.setdefault(value, value)
    return Field(name, *LABELS[name], value, list(choices.items()), time)


def _choices(query: queries.Query, name: str) -> dict[str, str]:
    if name == "currency":
        return {it.code: it.code for it in summaries.currencies()}
    if name == "game":
        return game_names()
    if name == "table":
        return dict(Table.objects.order_by("id").values_list("slug", "slug"))
    if name == "staff":
        return dict(query.known_staff().values_list("username", "username"))
    return dict(actions.choices()) if name == "action" else {}
