"""The reports that add things up. Each reads the books at one moment."""

from collections import Counter
from typing import NamedTuple

from backoffice.reports import sums
from backoffice.reports.cells import Amount
from backoffice.reports.dated import Dated
from backoffice.reports.queries import Params
from casino import database
from casino.operators import isolation
from casino.operators.models import Operator
from games.models import Round, Table, Void
from wallets import ledger
from wallets.chain import FREE_ACCOUNTS
from wallets.models import Currency, Kind, Wallet


def currencies() -> list[Currency]:
    """All of them or, for one operator, those that it offers or that its players have used."""
    every = list(Currency.objects.order_by("play_money", "code"))
    if isolation.current() is None:
        return every
    operator, used = Operator.objects.get(), Wallet.objects.filter(number__gt=0)
    return [
        it for it in every if operator.offers_currency(it.code) or used.filter(currency=it).exists()
    ]


def chosen_currencies(query: Params) -> list[Currency]:
    return [query["currency"]] if "currency" in query else currencies()


class GameRow(NamedTuple):
    currency: str
    play_money: bool
    table: str
    rounds: int
    stakes: Amount
    payouts: Amount
    voids: int
    voided: Amount
    revenue: Amount


@database.snapshot()
def games(query: Params) -> list[GameRow]:
    start, end, test_players = query["from"], query["to"], query["test_players"]
    amounts = sums.between(start, end, test_players)
    dealt = test_players.among(Round.objects.all())
    undone = test_players.among(Void.objects.filter(round__free_bet=None))
    rounds = sums.count_paid(dealt, start, end, "currency", "table")
    voids = sums.count(undone, start, end, "round__currency", "round__table")
    rows, tables = [], Table.objects.order_by("id")
    for currency in chosen_currencies(query):
        for table in tables:
            staked, paid, voided = (
                amounts[currency.code, table.house_account, kind]
                for kind in (Kind.STAKE, Kind.PAYOUT, Kind.REVERSAL)
            )
            key = currency.code, table.id
            if rounds[key] or voids[key] or staked or paid:
                row = GameRow(
                    currency.code,
                    currency.play_money,
                    table.slug,
                    rounds=rounds[key],
                    stakes=Amount.of(-staked, currency),
                    payouts=Amount.of(paid, currency),
                    voids=voids[key],
                    voided=Amount.of(voided, currency),
                    revenue=Amount.of(-staked - paid - voided, currency),
                )
                rows.append(row)
    return rows


class LiabilityRow(NamedTuple):
    currency: str
    play_money: bool
    balances: Amount
    in_play: Amount
    total: Amount
    in_transit: Amount  # Part of the total. It is last for programs that read the CSV by position.


@database.snapshot()
def liability(query: Params) -> list[LiabilityRow]:
    at, test_players = query["at"], query["test_players"]
    balances, in_play = sums.balances(at, test_players), sums.in_play(at, test_players)
    in_transit = sums.in_transit(at, test_players)
    rows = []
    for it in chosen_currencies(query):
        parts = {
            "balances": balances[it.code],
            "in_play": in_play[it.code],
            "in_transit": in_transit[it.code],
        }
        parts["total"] = sum(parts.values())
        amounts = {name: Amount.of(Dated.held(units, at), it) for name, units in parts.items()}
        rows.append(LiabilityRow(it.code, it.play_money, **amounts))
    return rows


class CloseRow(NamedTuple):
    currency: str
    play_money: bool
    opening_balances: Amount
    grants: Amount
    deposits: Amount
    withdrawals: Amount
    reversals: Amount
    adjustments: Amount
    stakes: Amount
    payouts: Amount
    voids: Amount
    closing_balances: Amount
    opening_in_play: Amount
    closing_in_play: Amount
    # The rest come last, for programs that read the CSV by position. These two make `reversals`.
    reversed_deposits: Amount
    reversed_withdrawals: Amount
    transfers: Amount  # From operators' own wallets, less what went back to them.
    free_bets: Amount  # What they left in players' wallets. No other column has their rounds.


@database.snapshot()
def close(query: Params) -> list[CloseRow]:
    start, end, test_players = query["from"], query["to"], query["test_players"]
    opening = sums.balances(start, test_players)
    columns = {
        "opening_balances": opening,
        "closing_balances": opening.copy(),
        "opening_in_play": sums.in_play(start, test_players),
        "closing_in_play": sums.in_play(end, test_players),
    }
    columns["reversed_deposits"], columns["reversed_withdrawals"] = sums.reversed_payments(
        start, end, test_players
    )
    for (code, account, kind), amount in sums.between(start, end, test_players).items():
        column = "voids" if kind == Kind.REVERSAL and account != ledger.CASHIER else f"{kind}s"
        column = "free_bets" if account in FREE_ACCOUNTS else column
        columns.setdefault(column, Counter())[code] += amount
        columns["closing_balances"][code] += int(amount)
    for name, held in columns.items():
        if moment := {"opening": start, "closing": end}.get(name.partition("_")[0]):
            columns[name] = Counter({code: Dated.held(it, moment) for code, it in held.items()})
    return [
        CloseRow(
            it.code,
            it.play_money,
            *(
                Amount.of(columns.get(name, Counter())[it.code], it)
                for name in CloseRow._fields[2:]
            ),
        )
        for it in chosen_currencies(query)
    ]


def exchange_difference(close: dict[str, int]) -> int:
    """What the balances gained as rates changed. With it, a converted close adds up."""
    moved = sum(
        units
        for name, units in close.items()
        if not name.startswith(("opening", "closing", "reversed"))
    )
    return close["closing_balances"] - close["opening_balances"] - moved
