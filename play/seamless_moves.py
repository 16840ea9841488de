"""A deal or a decision, for a player whose money the operator holds.

1. Under the player's lock, check the move and commit the bet as pending.
2. Call the wallet, holding no lock and no transaction.
3. Under the lock, check again, and make the move. The bet is done, and any win is owed.
4. Send what is owed.

If the process dies before step 3 commits, the job rolls the bet back. If it dies after, the job
sends what is owed. A move with no stake begins at step 3, and so does any of a free round.
"""

import time
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.utils import timezone

from casino import pausing
from casino.players import accounts
from casino.players.models import Token
from casino.refusals import Conflict, Forbidden, Invalid, Meta, Refusal, Unavailable
from play import transaction
from play.decide import checks, outcome
from play.decide.checks import Move
from play.decide.outcome import Rows
from play.funding import FreeBet, OperatorWallet, held_here
from play.orders import Decisions, Order, Request
from play.seats import Played, Seat
from seamless import balances, books, calling, protocol, transfers
from seamless.models import OWING, Kind, State, Transfer
from seamless.protocol import Outcome, Reply
from seamless.refusals import WalletUnavailable
from seamless.sql import Account
from seamless.transfers import Exchange

DEBIT_TRIES = 3
CATCH_UP_SECONDS = 2  # For what is owed and does not stop the move. The debit needs the rest.


@dataclass
class NotYet(Exception):
    """The move must wait for a debit that is under way, or else for what the player is owed."""

    account: Account
    pending: Transfer | None
    is_stopped: bool = False  # What is owed stops this move until it has been sent.


def make(token: Token, order: Order) -> Played:
    until, session = calling.deadline(), str(token.session)
    seat, rows = _begin(Request(token.player_id, order, with_account=True), session, until)
    account, funding, played = seat.account, rows.funding, rows.answer
    if not (account and played.wallet.clearing):  # Play money is always held here.
        return played
    if isinstance(funding, FreeBet):
        return _after_free_move(account, funding, played, session)

    if debit := rows.begun_debit:
        request = Request(token.player_id, order._replace(round_id=debit.round))
        rows = _stake(account, debit, request, until)
    played, owed = rows.answer, rows.funding.owed
    earlier = [it for it in account.unsettled if it.round == played.round.id]
    _send(account, [*earlier, owed] if owed else earlier, until, new=owed)
    last = owed or (None if earlier else debit)
    known = last.balance if last else None
    if isinstance(order, Decisions) and not (last or earlier or played.round.ended_at):
        # No money has moved, so the wallet is not asked, unless it left its last balance in doubt.
        known = balances.after_last_transfer(played.wallet)
    played.wallet.at_operator = _balance(account, known, played, session, until)
    return played


def _begin(request: Request, session: str, until: float) -> transaction.Decided:
    """Step 1, once nothing is in its way."""
    has_caught_up = False
    while True:
        try:
            decide = partial(_decide_first, session, until, has_caught_up=has_caught_up)
            return transaction.run(request, decide)
        except NotYet as delay:
            account, pending, is_stopped = delay.account, delay.pending, delay.is_stopped
        if not pending:
            # What the player is owed may be what they are about to stake.
            soon = min(until, time.monotonic() + CATCH_UP_SECONDS)
            _send(account, account.unsettled, until if is_stopped else soon)
            has_caught_up = True
        elif pending.is_due(timezone.now()):
            _abandon(pending)  # Its request has died.
        elif calling.has_time(until):
            calling.pause()
        else:  # That debit may be for this very move, so the wallet cannot be said to have failed.
            raise Unavailable("server_busy", "Another stake is under way. Try again shortly.")


def _decide_first(session: str, until: float, seat: Seat, *, has_caught_up: bool) -> Rows:
    """Make the move if it needs no debit, or else begin one."""
    move, account = checks.check(seat), seat.account
    round, wallet = move.before.round, move.before.wallet
    if not (account and wallet.clearing):
        return outcome.rows(move, held_here(move))
    if round.free_bet:
        return outcome.rows(move, FreeBet(wallet, is_deal=bool(move.opening_bets), until=until))
    if pending := _debit_in_the_way(account, move):
        raise NotYet(account, pending)
    funding = OperatorWallet(account.player, session, until)
    if not move.stake:
        return _booked(move, funding)
    if account.unsettled and not has_caught_up:
        raise NotYet(account, None, is_stopped=bool(_owed(account, move)))
    _require_wallet(account, move, until)
    debit = books.begin_debit(account.player, round, move.stake, session, until)
    return Rows(move.before, move.now, funding, begun_debit=debit)


def _after_free_move(account: Account, free: FreeBet, played: Played, session: str) -> Played:
    """Send the total, if the move has ended its grant. No free round needs the wallet to answer."""
    _send(account, [free.owed] if free.owed else [], free.until, new=free.owed)
    soon = min(free.until, time.monotonic() + CATCH_UP_SECONDS)
    known = free.owed.balance if free.owed else None
    played.wallet.at_operator = _balance(account, known, played, session, soon)
    return played


def _debit_in_the_way(account: Account, move: Move) -> Transfer | None:
    """A player has one debit under way at a time, so a retry waits and finds the round.

    A free decision waits for a debit of its own round, which must not end before that is settled.
    """
    round = move.before.round
    pending = (it for it in account.unsettled if it.state == State.PENDING)
    return next((it for it in pending if move.stake or it.round == round.id), None)


def _owed(account: Account, move: Move) -> int:
    """The wins that stop this move. They never stop a decision, so an open round can end."""
    wins = (it for it in account.unsettled if move.opening_bets and it.kind == Kind.WIN)
    return sum(it.amount for it in wins if it.currency_id == move.before.wallet.currency_id)


def _require_wallet(account: Account, move: Move, until: float) -> None:
    if owed := _owed(account, move):
        currency = move.before.wallet.currency
        win = currency.format_with_code(owed)
        detail = f"A win of {win} has yet to reach your wallet. It is not lost."
        raise WalletUnavailable(detail, meta={"owed": currency.format(owed)})
    if not calling.may_start(account, Kind.BET, until):
        raise WalletUnavailable


def _stake(account: Account, bet: Transfer, request: Request, until: float) -> Rows:
    """Steps 2 and 3. Whatever is refused here leaves the player's money as it was."""
    call = protocol.request_for(bet, account.id)
    called = calling.start(account.wallet, Kind.BET, call, until=until, tries=DEBIT_TRIES)
    exchange = pausing.wait(called)
    if exchange.outcome == Outcome.REFUSED:
        transfers.move(bet, State.REFUSED, exchange)
        raise _refusal(bet, exchange.reply)

    try:
        if exchange.outcome == Outcome.UNKNOWN:
            raise WalletUnavailable
        balance = exchange.reply.balance
        if exchange.was_repeated:  # Then the answer may have the balance of the first time.
            balance = balances.ask(account, bet.currency, bet.game, bet.session, until)
        if balance is None:
            raise WalletUnavailable
        decide = partial(_decide_again, account, bet, exchange, balance, until)
        _, rows = transaction.run(request, decide)
    except Refusal:
        rollback = _abandon(bet, exchange, until)
        earlier = [it for it in account.unsettled if it.round == bet.round]
        _send(account, [*earlier, rollback] if rollback else [], until, new=rollback)
        raise
    bet.balance = balance
    return rows


def _decide_again(
    account: Account, bet: Transfer, exchange: Exchange, balance: int, until: float, seat: Seat
) -> Rows:
    move = checks.check(seat)
    if move.stake != -bet.amount:
        raise WalletUnavailable("The bets changed while the operator's wallet was asked.")
    funding = OperatorWallet(account.player, bet.session, until, debit=bet)
    done = transfers.change(bet, State.DONE, exchange, booked=True, balance=balance)
    return _booked(move, funding)._replace(booked_debit=done)


def _booked(move: Move, funding: OperatorWallet) -> Rows:
    move.before.wallet.player = funding.player  # The ledger needs its operator: this saves a query.
    return outcome.rows(move, funding)


def _abandon(bet: Transfer, exchange: Exchange | None = None, until: float = 0) -> Transfer | None:
    def under_lock() -> Transfer | None:
        with accounts.locked(bet.player_id):
            return books.abandon(bet, exchange, until=until)

    return pausing.alone(under_lock)


def _send(
    account: Account, owed: list[Transfer], until: float, *, new: Transfer | None = None
) -> None:
    """Try each once, and leave the rest to the job. A round's transfers go in order."""
    held_up: set[UUID] = set()
    for transfer in owed:
        if transfer is not new:
            transfer.refresh_from_db()  # Staff or a void may have settled it during a call.
        is_next = transfer.state == State.OWED and transfer.round not in held_up
        if is_next and calling.may_start(account, transfer.kind, until):
            is_first = transfer is new and not transfer.is_due(timezone.now())
            request = protocol.request_for(transfer, account.id)
            called = calling.start(account.wallet, transfer.kind, request, until=until)
            transfers.note_delivery(
                transfer, pausing.wait(called), is_first=is_first, is_extra=transfer is not new
            )
        if transfer.state in OWING:
            held_up.add(transfer.round)


def _balance(
    account: Account, known: int | None, played: Played, session: str, until: float
) -> int:
    """The move has been made, so a wallet that will not tell is no cause to refuse."""
    if known is not None:
        return known
    currency = played.wallet.currency
    told = balances.ask(account, currency, played.round.table.slug, session, until)
    return balances.last_known(played.wallet) if told is None else told


def _refusal(bet: Transfer, reply: Reply) -> Refusal:
    detail = (
        f"Your wallet did not give {bet.currency.format_with_code(-bet.amount)}. {reply.detail}"
    )
    match reply.api_code:
        case "100":
            short = 0 if reply.balance is None else -bet.amount - reply.balance
            meta: Meta = {"shortfall": bet.currency.format(short)} if short > 0 else {}
            return Conflict("insufficient_funds", detail, meta=meta)
        case "105" | "106":
            return Forbidden("limit_reached", detail)
        case "101" | "107" | "110" | "153":
            return Forbidden("player_blocked", detail)
        case protocol.WRONG_CURRENCY:
            return Invalid("currency_not_offered", detail, "currency")
    return WalletUnavailable("The operator's wallet would not take the stake.")
