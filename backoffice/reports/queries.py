"""What a report can be asked, in the API and in the admin alike."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from rest_framework.exceptions import ValidationError

from backoffice.reports.sums import BEGINNING
from casino.api.fields import Input, Name, OneOf, Text
from casino.api.paging import PageQuery
from casino.players import accounts
from casino.players.actions import ACTIONS
from casino.players.models import FOREVER, Player, Staff
from wallets.models import Currency

EXAMPLE = "a date such as 2027-01-31, or a time such as 2027-01-31T18:00"
DATE = re.compile(r"[\dW-]{,10}")


@cache
def zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def moment(text: str, zone: tzinfo, attr: str) -> datetime:
    """Parse a date or a time, and return it in UTC. A time with no offset is read in `zone`."""
    # The plus of an offset arrives as a space, unless it was percent-encoded.
    text = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", text.upper())
    try:
        read = datetime.fromisoformat(text)
        local = read if read.tzinfo else read.replace(tzinfo=zone)
        found = local.astimezone(UTC)
    except (OverflowError, ValueError):
        raise ValidationError({attr: f"Give {EXAMPLE}."}) from None
    # A date means the start of that day, even if the clocks skip or repeat its midnight.
    if not DATE.fullmatch(text) and local.replace(fold=1).utcoffset() != local.utcoffset():
        detail = "The clocks change at this time. Give it in UTC, or with its offset: +01:00."
        raise ValidationError({attr: detail})
    return min(max(found, BEGINNING), FOREVER)


class Query(Input):
    time_zone = Name(default="utc", help_text="Such as Europe/London. UTC by default.")
    currency = Name(required=False, help_text="All by default.")
    format = OneOf(["json", "csv"], required=False, help_text="CSV has every row, unpaged.")

    def validate_time_zone(self, name: str) -> tzinfo:
        if name not in zones():
            raise ValidationError("Give a time zone's name, such as Europe/London or UTC.")
        return ZoneInfo(zones()[name])

    def validate_currency(self, code: str) -> Currency:
        return Currency.named(code)

    def validate_player(self, text: str) -> Player:
        players = accounts.named(text)
        if len(players) != 1:
            detail = (
                "Two players go by this. Give the id." if players else "No player goes by this."
            )
            raise ValidationError(detail, "does_not_exist")
        return players[0]


class MomentQuery(Query):
    at = Text(required=False, max_length=40, help_text=f"Just before {EXAMPLE}. Now by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        at = moment(attrs["at"], attrs["time_zone"], "at") if "at" in attrs else FOREVER
        return attrs | {"at": at}


class RangeQuery(Query):
    def get_fields(self) -> dict[str, Any]:
        return {  # `from` is a keyword.
            "from": Text(required=False, max_length=40, help_text=f"Included: {EXAMPLE}."),
            "to": Text(required=False, max_length=40, help_text="Not included."),
        } | super().get_fields()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name, default in (("from", BEGINNING), ("to", FOREVER)):
            attrs[name] = (
                moment(attrs[name], attrs["time_zone"], name) if name in attrs else default
            )
        if attrs["from"] >= attrs["to"]:
            detail = "The end must come after the start. For one day, give the next day here."
            raise ValidationError({"to": detail})
        return attrs


class CashierQuery(RangeQuery, PageQuery):
    pass


class StatementQuery(RangeQuery, PageQuery):
    player = Text(max_length=150, help_text="An id, a username or an external id.")
    currency = Name()


class EventQuery(RangeQuery, PageQuery):
    currency = None  # type: ignore[assignment]
    player = Text(required=False, max_length=150, help_text="An id, a username or an external id.")
    staff = Text(required=False, max_length=150, help_text="The username of who did it.")
    # Any text is taken, since a program that builds on the casino may record actions of its own.
    action = Name(
        required=False,
        help_text="The casino records these:\n\n"
        + "\n".join(f"- `{action}`: {meaning}." for action, meaning in ACTIONS.items()),
    )

    def validate_staff(self, name: str) -> str:
        if not Staff.objects.filter(username=name).exists():
            raise ValidationError("No member of staff has this username.", "does_not_exist")
        return name
