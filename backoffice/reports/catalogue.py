"""Every report, and the two ways to take one: a page at a time, or whole as CSV."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.http import HttpRequest, StreamingHttpResponse

from backoffice.reports import cells, free_bets, listings, players, queries, summaries, transfers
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

    def page(self, request: HttpRequest, query: dict[str, Any]) -> tuple[list[Any], str | None]:
        """The rows, and the path of the next page if there is one."""
        if "limit" not in query:
            return list(self.rows(query)), None
        return take_page(request, self.rows(query), query["limit"], self.cursor_of)

    def csv(self, query: dict[str, Any], *, prefix: str = "") -> StreamingHttpResponse:
        rows = iter(self.rows(query))
        # Read one row first, so that any refusal is raised before the response starts to stream.
        first = list(islice(rows, 1))
        name = file_name(self.slug, query)
        return StreamingHttpResponse(
            chain(prefix, cells.as_csv(self.row._fields, chain(first, rows))),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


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
    *(queries.PagedRangeQuery, players.PlayerRow, players.players),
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
    "By rule set, over all its rounds so far. Luck keeps payouts within the band, either side "
    "of what the odds expect.",
    *(queries.Query, summaries.ReturnRow, summaries.returns),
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
