"""Every report, and the two ways to take one: a page at a time, or whole as CSV."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import HttpRequest, StreamingHttpResponse

from backoffice.reports import (
    cells,
    conversion,
    differences,
    free_bets,
    listings,
    players,
    queries,
    returns,
    summaries,
    transfers,
)
from backoffice.reports.file_names import file_name
from casino.api.paging import take_page


class Report(NamedTuple):
    slug: str
    title: str
    explanation: str
    query: type[queries.Query]
    row: Any
    rows: Callable[[dict[str, Any]], Iterable[Any]]
    permission: str = "backoffice.view_reports"
    cursor_of: Callable[[Any], object] = attrgetter("id")
    derived: conversion.Derived = {}
    needs_a_job: bool = False  # It is refused until the job has done its part.

    def page(self, request: HttpRequest, query: dict[str, Any]) -> tuple[list[Any], str | None]:
        """The rows, and the path of the next page if there is one."""
        if "limit" not in query:
            return list(self.rows(query)), None
        as_of = f"{queries.AS_OF}{cells.plain(query['as_of'])}" if "as_of" in query else ""
        rows, limit = self.rows(query), query["limit"]
        return take_page(request, rows, limit, lambda row: f"{self.cursor_of(row)}{as_of}")

    def converter(self, query: dict[str, Any]) -> conversion.Converter | None:
        if "base" not in query:
            return None
        return conversion.Converter(
            query["base"], rates_of=query["rates_of"], row=self.row, derived=self.derived
        )

    def csv(self, query: dict[str, Any], *, prefix: str = "") -> StreamingHttpResponse:
        rows, columns = iter(self.rows(query)), self.row._fields
        if converter := self.converter(query):
            rows = (_with_conversion(row, converter) for row in rows)
            columns = (*columns, "base", *(f"{it}_in_base" for it in converter.columns), "rates")
        # Read one row first, so that any refusal is raised before the response starts to stream.
        first = list(islice(rows, 1))
        name = file_name(self.slug, query)
        return StreamingHttpResponse(
            chain(prefix, cells.as_csv(columns, chain(first, rows))),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


def _with_conversion(row: Any, converter: conversion.Converter) -> list[Any]:
    if not (converted := converter.convert(row)):
        return [*row, None, *[None] * len(converter.columns), None]
    rates = [f"{it.value} from {it.day}" for it in converted.rates]
    notes = "; ".join([*map(str, converted.missing), *rates])
    return [*row, converter.base.code, *converted.figures.values(), notes]


GAMES = Report(
    "games",
    "Game performance",
    "By table. Revenue is stakes, less payouts, less the net that voids gave back. "
    "A void counts when it is made, not when its round was dealt.",
    *(queries.RangeQuery, summaries.GameRow, summaries.games),
)
PLAYERS = Report(
    "players",
    "Revenue by player",
    "Each player who played or had a round voided in the period, with a row for each currency. "
    "The rows add up to those of Game performance.",
    *(queries.PlayersQuery, players.PlayerRow, players.players),
    cursor_of=players.cursor_of,
)
FREE_BETS = Report(
    "free-bets",
    "Free bets",
    "What was granted, played and won in the period, and what was outstanding at its end. "
    "Won is their whole cost. No figure of stakes, payouts or revenue includes them.",
    *(queries.RangeQuery, free_bets.FreeBetRow, free_bets.free_bets),
)
RETURNS = Report(
    "returns",
    "Actual against expected",
    "By game, for the finished rounds that were dealt in a period. With no period and no base "
    "currency, it is by rule set, over all time. Returns are percentages of the stakes. The "
    "theoretical one is what the odds expect of the decisions that players made, so poor play "
    "lowers it. Luck keeps the actual one within the band, either side of that.",
    *(queries.RangeQuery, returns.ReturnRow, returns.returns),
    needs_a_job=True,
)
LIABILITY = Report(
    "liability",
    "Liability",
    "What was owed to players at a given time: their balances, their stakes in play, and the wins "
    "and refunds in transit to an operator's own wallet. A balance in that wallet is not counted.",
    *(queries.MomentQuery, summaries.LiabilityRow, summaries.liability),
)
CLOSE = Report(
    "close",
    "Period close",
    "Opening balances plus each movement, signed as players see it, make the closing balances. "
    "Reversed deposits and reversed withdrawals are the two parts of the reversals. "
    "Transfers are movements too: what came from operators' own wallets, less what went back.",
    *(queries.RangeQuery, summaries.CloseRow, summaries.close),
    derived={"exchange_difference": summaries.exchange_difference},
)
CASHIER = Report(
    "cashier",
    "Cashier movements",
    "Deposits, withdrawals, their reversals and adjustments, with who made each and why.",
    *(queries.PagedRangeQuery, listings.CashierRow, listings.cashier),
)
TRANSFERS = Report(
    "transfers",
    "Transfers",
    "What moved at operators' own wallets, by day. "
    "Net is bets less wins and free bets, after rollbacks. "
    "Add what players are owed and what was settled by hand, and it is the confirmed net, "
    "which the operator's books should show. Bets that were given up count in neither.",
    *(queries.PagedRangeQuery, transfers.TransferRow, transfers.transfers),
    cursor_of=transfers.cursor_of,
)
STATEMENT = Report(
    "statement",
    "Player statement",
    "Every entry of one wallet, with the balance after it.",
    *(queries.StatementQuery, listings.StatementRow, listings.statement),
    permission="wallets.view_entry",
)
EVENTS = Report(
    "events",
    "Events",
    "The event log: who, when, why, before and after.",
    *(queries.EventQuery, listings.EventRow, listings.events),
    permission="players.view_event",
)
# It is not among the others, since it opens from its reconciliation.
DIFFERENCES = Report(
    "differences",
    "Differences",
    "What a reconciliation found, or the faults of a file that could not be compared.",
    *(queries.DifferenceQuery, differences.DifferenceRow, differences.differences),
    permission="seamless.view_reconciliation",
    needs_a_job=True,
)
REPORTS = (
    GAMES,
    PLAYERS,
    FREE_BETS,
    RETURNS,
    LIABILITY,
    CLOSE,
    CASHIER,
    TRANSFERS,
    STATEMENT,
    EVENTS,
)
