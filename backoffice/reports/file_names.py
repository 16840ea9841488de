"""The name of a report's CSV file, which tells it from those of other periods."""

import re
from datetime import datetime, time, tzinfo
from typing import Any

from django.utils import timezone

from casino.api.times import BEGINNING, FOREVER
from casino.operators import isolation
from casino.operators.models import HOUSE
from wallets.totals import TestPlayers

SUFFIXES = {TestPlayers.EXCLUDE: "without-test-players", TestPlayers.ONLY: "only-test-players"}


def file_name(slug: str, query: dict[str, Any]) -> str:
    """Such as close_USD_2027-01-01_to_2027-02-01_Europe-London.csv."""
    zone = query["time_zone"]
    scope = [query[name].pk for name in ("player", "currency") if name in query]
    if isolation.current() not in (None, HOUSE):
        scope.insert(0, isolation.current())
    scope += [query[name] for name in ("game", "table") if name in query]
    if "base" in query:
        scope += ["in", query["base"]]
    if query.get("test_players") in SUFFIXES:
        scope.append(SUFFIXES[query["test_players"]])
    if "reconciliation" in query:
        return f"{slug}_{query['reconciliation'].pk}.csv"
    if "at" in query:
        period = ["at", _moment(query["at"], zone)]
    else:
        start, end = query.get("from", BEGINNING), query.get("to", FOREVER)
        period = [_moment(start, zone), "to", _moment(end, zone)]
    name = "_".join(map(str, [slug, *scope, *period, zone]))
    # What is left is safe in a header, and on any file system.
    return re.sub(r"[^A-Za-z0-9_+-]", "-", name) + ".csv"


def _moment(moment: datetime, zone: tzinfo) -> str:
    if moment == BEGINNING:
        return "start"
    local = (timezone.now() if moment == FOREVER else moment).astimezone(zone)
    return f"{local:%Y-%m-%d}" if local.time() == time() else f"{local:%Y-%m-%dT%H%M%S}"
