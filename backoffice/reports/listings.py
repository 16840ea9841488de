"""The reports that list rows, oldest first. Each batch is a query of its own, so that a long
export holds no transaction or cursor open.

A batch's related rows come from `in_bulk`. On SQLite, `prefetch_related` writes an OR for each, and
a thousand of those are more than a statement may have.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Max, Min, Q, QuerySet

from backoffice.reports.cells import Amount, Figure
from backoffice.reports.dated import Dated
from backoffice.reports.queries import Params, bad_cursor
from casino.api.times import BEGINNING, FOREVER
from casino.event_log.events import staff_named
from casino.event_log.models import Event
from casino.players.models import Player
from wallets.models import Currency, Entry, Wallet
from wallets.models.books import PASSING
from wallets.sealer import day_of

BATCH = 1000


def _batches(rows: QuerySet[Any], query: Params) -> Iterator[list[Any]]:
    """Yield batches of the rows, in order of time and then id."""
    rows = rows.filter(created_at__lt=query["to"]).order_by("created_at", "id")
    last = _last_seen(rows, query)
    while True:
        rest = rows.filter(created_at__gte=last.created_at if last else query["from"])
        if last:
            rest = rest.exclude(created_at=last.created_at, id__lte=last.id)
        batch = list(rest[:BATCH])
        yield batch
        if len(batch) < BATCH:
            return
        last = batch[-1]


def _batches_of_wallet(wallet: Wallet | None, query: Params) -> Iterator[list[Entry]]:
    """Yield batches of a wallet's entries by number, an order that no clock change upsets."""
    entries = Entry.objects.filter(wallet=wallet) if wallet else Entry.objects.none()
    first, last = 1, wallet.number if wallet else 0
    if (query["from"], query["to"]) != (BEGINNING, FOREVER):
        dated = entries.filter(created_at__gte=query["from"], created_at__lt=query["to"])
        # Adding zero keeps the database off the index on numbers, which it would otherwise scan
        # from each end to find the MIN and the MAX.
        number = F("number") + 0
        ends = dated.aggregate(first=Min(number, default=1), last=Max(number, default=0))
        first, last = ends["first"], ends["last"]
    if seen := _last_seen(entries, query):
        first = seen.number + 1
    for start in range(first, last + 1, BATCH):
        batch = entries.filter(number__range=(start, min(start + BATCH - 1, last)))
        yield [
            it for it in batch.order_by("number") if query["from"] <= it.created_at < query["to"]
        ]


def _last_seen(rows: QuerySet[Any], query: Params) -> Any:
    """The row whose id is the cursor, if there is a cursor."""
    if not (cursor := query.get("cursor")):
        return None
    if cursor.isdecimal() and (row := rows.filter(id=cursor).first()):
        return row
    raise bad_cursor()


def _moved(entry: Entry) -> Dated:
    return Dated({day_of(entry.created_at): entry.amount})


class CashierRow(NamedTuple):
    id: int
    time: datetime
    player: UUID
    username: str
    currency: str
    kind: str
    amount: Amount
    reference: str
    by: str
    reason: str
    test: bool
    operator: str


def cashier(query: Params) -> Iterator[CashierRow]:
    payments = Entry.objects.filter(reference__isnull=False).exclude(kind__in=PASSING)
    payments = query["test_players"].among(payments)
    for batch in _batches(payments, query):
        wallets = Wallet.objects.select_related("player", "currency").in_bulk(
            {entry.wallet_id for entry in batch}
        )
        logged = Event.objects.filter(subject__in={entry.reference for entry in batch})
        # Two operators may use one reference, so an event is matched by its player too.
        facts = logged.values_list("player", "subject", "action", "actor", "reason")
        who_and_why = {row[:3]: row[3:] for row in facts}
        for entry in batch:
            entry.wallet = wallets[entry.wallet_id]
            if query.get("currency", entry.currency) == entry.currency:
                player = entry.wallet.player
                by, reason = who_and_why.get((player.id, entry.reference, entry.kind), ("", ""))
                yield CashierRow(
                    entry.id,
                    entry.created_at.astimezone(query["time_zone"]),
                    player.id,
                    player.username,
                    entry.currency.code,
                    entry.kind,
                    Amount.of(_moved(entry), entry.currency),
                    entry.reference,
                    by,
                    reason,
                    player.test,
                    player.operator_id,
                )


class StatementRow(NamedTuple):
    id: int
    time: datetime
    currency: str
    kind: str
    amount: Amount
    balance: Figure
    house_account: str
    round: UUID | None
    box: int | None
    spot: str | None
    reference: str | None


def statement(query: Params) -> Iterator[StatementRow]:
    currency: Currency = query["currency"]
    wallet = Wallet.objects.filter(player=query["player"], currency=currency).first()
    for batch in _batches_of_wallet(wallet, query):
        for entry in batch:
            yield StatementRow(
                entry.id,
                entry.created_at.astimezone(query["time_zone"]),
                currency.code,
                entry.kind,
                Amount.of(_moved(entry), currency),
                Figure.of(entry.balance, currency),
                entry.house_account,
                entry.round,
                entry.box,
                entry.spot,
                entry.reference,
            )


class EventRow(NamedTuple):
    id: int
    time: datetime
    action: str
    by: str
    player: UUID | None
    username: str | None
    subject: str
    reason: str
    before: Any
    after: Any
    position: int | None
    operator: str


def events(query: Params) -> Iterator[EventRow]:
    chosen: Params = {name: query[name] for name in ("player", "action") if name in query}
    if "staff" in query:
        chosen["actor"] = staff_named(query["staff"])
    logged = Event.objects.filter(query.get("visible_events", Q()), **chosen)
    for batch in _batches(logged, query):
        players = Player.objects.in_bulk({event.player_id for event in batch} - {None})
        for event in batch:
            player = players.get(event.player_id)
            yield EventRow(
                event.id,
                event.created_at.astimezone(query["time_zone"]),
                event.action,
                event.actor,
                event.player_id,
                player.username if player else None,
                event.subject,
                event.reason,
                event.before,
                event.after,
                event.position,
                event.operator_id,
            )
