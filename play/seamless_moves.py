"""A deal or a decision, for a player whose money the operator holds.

1. Under the player's lock, check the move and commit the bet as pending.
2. Call the wallet, holding no lock and no transaction.
3. Under the lock, check again, and make the move. The bet is done, and any win is owed.
4. Send what is owed.

If the process dies before step 3 commits, the job rolls the bet back. If it dies after, the job
sends what is owed. A move with no stake begins at step 3, and so does any of a free round.
"""

import time
from uuid import UUID

from django.utils import timezone

from casino.api.pausing import Steps
from casino.players import accounts
from casino.players.models import Token
from casino.refusals import Conflict, Forbidden, Invalid, Meta, Refusal, Unavailable
from play.decide import checks, outcome
from play.decide.checks import Move
from play.funding import FreeBet, OperatorWallet, held_here
from play.orders import Decisions, Order
from play.read import read_seat
from play.seats import Played
from play.write import write
from seamless import balances, books, calling, protocol, sql, transfers
from seamless.models import OWING, Kind, State, Transfer
from seamless.protocol import Outcome, Reply
from seamless.refusals import WalletUnavailable
from seamless.sql import Account
from seamless.transfers import Exchange

DEBIT_TRIES = 3
CATCH_UP_SECONDS = 2  # For what is owed and does not stop the move. The debit needs the rest.


def make(token: Token, order: Order) -> Steps[Played]:
    until, session = calling.deadline(), str(token.session)
    has_caught_up = False
    while True:
        with accounts.locked(token.player_id) as player:
            move = checks.check(read_seat(player.id, order))
            round, wallet = move.before.round, move.before.wallet
            if not wallet.clearing:  # Play money is always held here.
                write(rows := outcome.rows(move, held_here(move)))
                return rows.answer
            account, funding = sql.read_account(player.id), OperatorWallet(player, session, until)
            if round.free_bet:
                free = FreeBet(wallet, is_deal=bool(move.opening_bets), until=until)
                write(rows := outcome.rows(move, free))
                break
            pending = _debit_in_the_way(account, move)
            if pending and pending.is_due(timezone.now()):
                books.abandon(pending)  # Its request has died.
                continue
            if not pending and not move.stake:
                played = _book(move, funding)
                break
            if not pending and (has_caught_up or not account.unsettled):
                _require_wallet(account, move, until)
                funding.debit = books.begin_debit(player, round, move.stake, session, until)
                break
        if not pending:
            # What the player is owed may be what they are about to stake.
            soon = min(until, time.monotonic() + CATCH_UP_SECONDS)
            yield from _send(account, account.unsettled, until if _owed(account, move) else soon)
            has_caught_up = True
        elif calling.has_time(until):
            yield calling.pause()
        else:  # That debit may be for this very move, so the wallet cannot be said to have failed.
            raise Unavailable("server_busy", "Another stake is under way. Try again shortly.")

    if round.free_bet:
        return (yield from _after_free_move(account, free, rows.answer, session))
    if funding.debit:
        order = order._replace(round_id=round.id)
        played = yield from _stake(account, funding, funding.debit, order)
    owed, earlier = funding.owed, [it for it in account.unsettled if it.round == round.id]
    yield from _send(account, [*earlier, owed] if owed else earlier, until, new=owed)
    last = owed or (None if earlier else funding.debit)
    if isinstance(order, Decisions) and not (last or earlier or played.round.ended_at):
        # No money has moved, so the wallet is not asked, unless it left its last balance in doubt.
        last = balances.last_transfer(played.wallet)
    played.wallet.at_operator = yield from _balance(account, last, played, session, until)
    return played


def _after_free_move(
    account: Account, free: FreeBet, played: Played, session: str
) -> Steps[Played]:
    """Send the total, if the move has ended its grant. No free round needs the wallet to answer."""
    yield from _send(account, [free.owed] if free.owed else [], free.until, new=free.owed)
    soon = min(free.until, time.monotonic() + CATCH_UP_SECONDS)
    played.wallet.at_operator = yield from _balance(account, free.owed, played, session, soon)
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


def _stake(account: Account, funding: OperatorWallet, bet: Transfer, order: Order) -> Steps[Played]:
    """Steps 2 and 3. Whatever is refused here leaves the player's money as it was."""
    until, request = funding.until, protocol.request_for(bet, account.id)
    called = calling.start(account.wallet, Kind.BET, request, until=until, tries=DEBIT_TRIES)
    yield called
    exchange = called.result()
    if exchange.outcome == Outcome.REFUSED:
        transfers.move(bet, State.REFUSED, exchange)
        raise _refusal(bet, exchange.reply)

    try:
        if exchange.outcome == Outcome.UNKNOWN:
            raise WalletUnavailable
        balance = exchange.reply.balance
        if exchange.was_repeated:  # Then the answer may have the balance of the first time.
            balance = yield from balances.ask(account, bet.currency, bet.game, bet.session, until)
        if balance is None:
            raise WalletUnavailable
        return _make(funding, bet, order, exchange, balance)
    except Refusal:
        bet.refresh_from_db()  # What `_make` changed was not committed.
        with accounts.locked(bet.player_id):
            rollback = books.abandon(bet, exchange, until=until)
        earlier = [it for it in account.unsettled if it.round == bet.round]
        yield from _send(account, [*earlier, rollback] if rollback else [], until, new=rollback)
        raise


def _make(
    funding: OperatorWallet, bet: Transfer, order: Order, exchange: Exchange, balance: int
) -> Played:
    with accounts.locked_lazily(bet.player_id):
        move = checks.check(read_seat(bet.player_id, order))
        if move.stake != -bet.amount:
            raise WalletUnavailable("The bets changed while the operator's wallet was asked.")
        if not transfers.move(bet, State.DONE, exchange, booked=True, balance=balance):
            raise WalletUnavailable("The stake took too long, so it has been given back.")
        return _book(move, funding)


def _book(move: Move, funding: OperatorWallet) -> Played:
    move.before.wallet.player = funding.player  # The ledger needs its operator: this saves a query.
    rows = outcome.rows(move, funding)
    write(rows)
    return rows.answer


def _send(
    account: Account, owed: list[Transfer], until: float, *, new: Transfer | None = None
) -> Steps[None]:
    """Try each once, and leave the rest to the job. A round's transfers go in order."""
    held_up: set[UUID] = set()
    for transfer in owed:
        if transfer is not new:
            transfer.refresh_from_db()  # Staff or a void may have settled it during a call.
        is_next = transfer.state == State.OWED and transfer.round not in held_up
        if is_next and calling.may_start(account, transfer.kind, until):
            is_first = transfer is new and not transfer.is_due(timezone.now())
            request = protocol.request_for(transfer, account.id)
            yield (called := calling.start(account.wallet, transfer.kind, request, until=until))
            transfers.note_delivery(
                transfer, called.result(), is_first=is_first, is_extra=transfer is not new
            )
        if transfer.state in OWING:
            held_up.add(transfer.round)


def _balance(
    account: Account, last: Transfer | None, played: Played, session: str, until: float
) -> Steps[int]:
    """The move has been made, so a wallet that will not tell is no cause to refuse."""
    if last and last.balance is not None:
        return last.balance
    currency = played.wallet.currency
    told = yield from balances.ask(account, currency, played.round.table.slug, session, until)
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
