"""Dates, times and periods, as a query gives them."""

import re
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from rest_framework.exceptions import ValidationError

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
FOREVER = datetime(9999, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)
EXAMPLE = "a date such as 2027-01-31, or a time such as 2027-01-31T18:00"
DATE = re.compile(r"[\dW-]{,10}")


@cache
def zones() -> dict[str, str]:
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


def zone_named(name: str) -> tzinfo:
    if name not in zones():
        raise ValidationError("Give a time zone's name, such as Europe/London or UTC.")
    return ZoneInfo(zones()[name])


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


def floor(moment: datetime, step: timedelta) -> datetime:
    """The start of the UTC day, or of the part of one, that the moment is in."""
    return moment.astimezone(UTC) - (moment - BEGINNING) % step


def whole_days(start: datetime, end: datetime) -> tuple[datetime, datetime]:
    """Where the whole UTC days of a period begin and end. If it has none, the two are equal."""
    first = min(floor(start + DAY - timedelta.resolution, DAY), end)
    return first, max(first, floor(end, DAY))


def period(query: dict[str, Any]) -> dict[str, datetime]:
    """A query's `from` and `to`, read in its `time_zone`. One that is left out sets no bound."""
    ends = {
        name: moment(query[name], query["time_zone"], name) if name in query else default
        for name, default in (("from", BEGINNING), ("to", FOREVER))
    }
    if ends["from"] >= ends["to"]:
        detail = "The end must come after the start. For one day, give the next day here."
        raise ValidationError({"to": detail})
    return ends
