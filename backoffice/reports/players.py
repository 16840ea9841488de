"""The report of revenue by player. It takes a batch of wallets at a time, so that a long
export holds no transaction open, and only that batch in memory.

The books are only ever added to. Every batch and page ends the period at the query's `as_of`,
so together they show one moment.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.lookups import IsNull

from backoffice.reports import sums
from backoffice.reports.cells import Amount
from backoffice.reports.queries import Params, bad_cursor
from casino import database
from casino.api.paging import MAX_LIMIT
from casino.ids import as_id
from games.models import Round, Table, Void
from wallets.chain import FREE_ACCOUNTS
from wallets.models import Entry, Kind, Wallet

BATCH = MAX_LIMIT + 1  # The longest page, and the row that shows whether there is another.
NARROWED_BY = {"game": "rule_set__game", "table": "slug"}


class PlayerRow(NamedTuple):
    player: UUID
    external_id: str | None
    username: str
    currency: str
    play_money: bool
    rounds: int
    stakes: Amount
    payouts: Amount
    voids: int
    voided: Amount
    revenue: Amount
    test: bool
    operator: str


def cursor_of(row: PlayerRow) -> str:
    return f"{row.player}_{row.currency}"


def players(query: Params) -> Iterator[PlayerRow]:
    query = query | {"to": min(query["to"], query["as_of"])}
    cursor = query.get("cursor")
    size = BATCH if query.get("format") == "csv" else query["limit"] + 1
    while True:
        rows = _batch(query, cursor, size)
        yield from rows
        if len(rows) < size:
            return
        cursor = cursor_of(rows[-1])
        # Only an export gets this far. For a short period, PostgreSQL reads everyone's entries
        # for each batch, so few large batches are quicker. A long period's could time out.
        size = 10 * BATCH if query["to"] - query["from"] < timedelta(days=2) else BATCH


@database.snapshot()
def _batch(query: Params, cursor: str | None, size: int) -> list[PlayerRow]:
    start, end = query["from"], query["to"]
    # A wallet's running totals would not do: they follow its order, which a clock that was set
    # back makes differ from the order of time, and the games report goes by time.
    play = Entry.objects.filter(created_at__gte=start, created_at__lt=end, round__isnull=False)
    play = play.exclude(house_account__in=FREE_ACCOUNTS)
    dealt, undone = Round.objects.all(), Void.objects.filter(round__free_bet=None)
    if chosen := {path: query[name] for name, path in NARROWED_BY.items() if name in query}:
        tables = list(Table.objects.filter(**chosen))
        play = play.filter(house_account__in=[it.house_account for it in tables])
        dealt, undone = dealt.filter(table__in=tables), undone.filter(round__table__in=tables)
    # With EXISTS, PostgreSQL would read everyone's entries of the period again for each batch.
    some_play = Subquery(play.filter(wallet=OuterRef("id")).values("wallet")[:1])
    active = _wallets_after(cursor, query).filter(IsNull(some_play, False))
    wallets = list(active.select_related("player", "currency")[:size])

    add_up = sums.add_up_by_day if "base" in query else sums.add_up
    amounts = add_up(play.filter(wallet__in=wallets), "amount", "wallet", "kind")
    owners = {wallet.player_id for wallet in wallets}
    dealt, undone = dealt.filter(player__in=owners), undone.filter(round__player__in=owners)
    rounds = sums.count_paid(dealt, start, end, "player", "currency")
    voids = sums.count(undone, start, end, "round__player", "round__currency")

    rows = []
    for wallet in wallets:
        player, currency = wallet.player, wallet.currency
        staked, paid, voided = (
            amounts[wallet.id, kind] for kind in (Kind.STAKE, Kind.PAYOUT, Kind.REVERSAL)
        )
        row = PlayerRow(
            player.id,
            player.external_id,
            player.username,
            currency.code,
            currency.play_money,
            rounds=rounds[player.id, currency.code],
            stakes=Amount.of(-staked, currency),
            payouts=Amount.of(paid, currency),
            voids=voids[player.id, currency.code],
            voided=Amount.of(voided, currency),
            revenue=Amount.of(-staked - paid - voided, currency),
            test=player.test,
            operator=player.operator_id,
        )
        rows.append(row)
    return rows


def _wallets_after(cursor: str | None, query: Params) -> QuerySet[Wallet]:
    wallets: QuerySet[Wallet] = query["test_players"].among(Wallet.objects.all())
    if "currency" in query:
        wallets = wallets.filter(currency=query["currency"])
    if cursor:
        player, _, currency = cursor.partition("_")
        if not (player_id := as_id(player)) or not currency:
            raise bad_cursor()
        wallets = wallets.filter(player__gte=player_id)
        wallets = wallets.exclude(player=player_id, currency__lte=currency)
    return wallets.order_by("player_id", "currency_id")
