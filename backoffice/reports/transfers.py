"""What moved at operators' own wallets. It adds up one day at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Q

from backoffice.reports import sums
from backoffice.reports.cells import Amount
from backoffice.reports.queries import Params, bad_cursor
from casino import database
from casino.api.times import BEGINNING, FOREVER
from seamless import periods
from seamless.models import OF_GRANTS, UNSETTLED, Kind, State, Transfer
from wallets.models import Currency

KEYS = "operator", "currency", "kind", "state", "booked", "is_credit"


class TransferRow(NamedTuple):
    day: date
    operator: str
    currency: str
    bet_count: int
    bets: Amount
    win_count: int
    wins: Amount
    rollback_count: int
    bets_rolled_back: Amount
    wins_rolled_back: Amount
    net: Amount  # What the operator gains.
    owed: Amount  # This and the next are signed as what players gain.
    settled_by_hand: Amount
    confirmed_net: Amount
    given_up_count: int
    given_up_bets: Amount
    unsettled_count: int
    free_bets: Amount  # Their totals, with corrections. `net` is less by this.


def cursor_of(row: TransferRow) -> str:
    return f"{row.day}_{row.operator}_{row.currency}"


def transfers(query: Params) -> Iterator[TransferRow]:
    start, end, zone = query["from"], query["to"], query["time_zone"]
    if cursor := query.get("cursor", ""):
        start = max(start, _midnight(_day_of(cursor), query))
    if not Transfer.objects.exists():
        return
    while first := periods.first_time(start, end):
        day = first.astimezone(zone).date()
        start = min(_midnight(day + timedelta(days=1), query), end)
        rows = sorted(_rows(day, first, start, query), key=cursor_of)
        yield from (row for row in rows if cursor_of(row) > cursor)


def _day_of(cursor: str) -> date:
    try:
        day = date.fromisoformat(cursor.partition("_")[0])
    except ValueError:
        raise bad_cursor() from None
    return min(max(day, BEGINNING.date()), FOREVER.date())


def _midnight(day: date, query: Params) -> datetime:
    return datetime.combine(day, time(), query["time_zone"]).astimezone(UTC)


@database.snapshot()
def _rows(day: date, start: datetime, end: datetime, query: Params) -> list[TransferRow]:
    made = periods.made_between(start, end).exclude(Q(kind=Kind.FINISH) | Q(state=State.REFUSED))
    if "currency" in query:
        made = made.filter(currency=query["currency"])
    made = query["test_players"].of_players(made).annotate(is_credit=Q(amount__gt=0))
    amounts = sums.add_up_by_day(made, "amount", *KEYS)

    totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for *key, count in made.values_list(*KEYS).annotate(count=Count("*")):
        operator, code, kind, state, booked, _ = key
        totals[operator, code].update(_shares(kind, state, booked, amounts[tuple(key)], count))
    currencies = Currency.objects.in_bulk()
    return [_row(day, it[0], currencies[it[1]], total) for it, total in totals.items()]


def _shares(kind: str, state: str, booked: bool, amount: int, count: int) -> dict[str, int]:
    """What a group of like transfers adds to each column."""
    shares = {"unsettled_count": count} if state in UNSETTLED else {}
    if not booked:
        is_given_up = state == State.ROLLED_BACK
        return {"given_up_count": count, "given_up_bets": -amount} if is_given_up else shares

    rolled_back = "bets_rolled_back" if amount > 0 else "wins_rolled_back"
    if kind in OF_GRANTS:
        shares["free_bets"] = amount
    else:
        shares[rolled_back if kind == Kind.ROLLBACK else f"{kind}s"] = max(amount, -amount)
    shares |= {f"{kind}_count": count, "net": -amount}
    if state in UNSETTLED:
        return shares | {"owed": amount}
    if state == State.SETTLED_BY_HAND:
        return shares | {"settled_by_hand": amount}
    return shares | {"confirmed_net": -amount}


def _row(day: date, operator: str, currency: Currency, total: Counter[str]) -> TransferRow:
    figures: list[Any] = [
        total[name] if name.endswith("_count") else Amount.of(total[name], currency)
        for name in TransferRow._fields[3:]
    ]
    return TransferRow(day, operator, currency.code, *figures)
