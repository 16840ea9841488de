"""Makes transfers, and the ledger entries that go with them. All of it needs the player's lock.

A stake is booked into the clearing wallet and a payout out of it, in the same `ledger.post` as the
bet's own entries. So the wallet's balance is 0 at every commit.
"""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid5

from django.utils import timezone

from casino.players import accounts
from casino.players.models import Player
from games.models import Round
from seamless import sql, transfers
from seamless.models import Kind, State, Transfer
from seamless.transfers import Exchange
from wallets import ledger, models
from wallets.chain import Movement
from wallets.models import Wallet

# A request has a transfer to itself `until` its calls must end, and then the job takes it up. Money
# is safe however short that is: whichever of the two settles it first, the other finds that it has.
BOOKING_SECONDS = 3  # A debit that is confirmed at the last moment has yet to be booked.


def intend(player: Player, round: Round, stake: int, session: str, until: float) -> Transfer:
    until += BOOKING_SECONDS
    return _new(player, round, session, until, kind=Kind.BET, amount=-stake, state=State.PENDING)


@dataclass
class Step:
    """Clears one deal or decision. `bet` is the debit that the wallet has confirmed for it."""

    player: Player
    session: str
    until: float = 0
    bet: Transfer | None = None
    owed: Transfer | None = None  # What the step leaves to be sent.

    def clear(self, round: Round, wallet: Wallet, movements: list[Movement]) -> list[Movement]:
        wallet.player = self.player  # The ledger needs its operator, and this saves a query.
        debits = [self.bet] if self.bet else []
        stakes = sum(it.amount for it in movements if it.amount < 0)
        if stakes != sum(it.amount for it in debits):
            raise RuntimeError(f"The stakes of round {round.id} are not what the wallet gave.")

        won, finished = sum(it.amount for it in movements if it.amount > 0), not round.choices
        if won or finished:
            self.owed = _new(
                self.player,
                round,
                self.session,
                self.until,
                kind=Kind.WIN if won else Kind.FINISH,
                amount=won,
                finished=finished,
                state=State.OWED,
                booked=bool(won),
            )
        return _around(movements, [*debits, self.owed] if won and self.owed else debits)


def clear(round: Round, wallet: Wallet, movements: list[Movement]) -> list[Movement]:
    """For a step that no request is waiting for, such as a time-out. The job sends it."""
    _abandon_raise(round)
    latest = max(Transfer.objects.filter(round=round.id), key=lambda it: it.id)
    return Step(wallet.player, latest.session).clear(round, wallet, movements)


def undo(round: Round, wallet: Wallet, reversals: list[Movement]) -> list[Movement]:
    """For a void. Stakes go back first, because a wallet takes back a win only down to zero."""
    accounts.require_not_erased(wallet.player)  # The wallet knows the player by the external id.
    _abandon_raise(round)
    booked = Transfer.objects.filter(round=round.id, booked=True).select_related("currency")
    originals = sorted(booked, key=lambda it: (it.kind == Kind.WIN, it.id))
    rollbacks = []
    for original in originals:
        # A win that is still owed may or may not have arrived. Its rollback is right for both.
        transfers.move(original, State.ROLLED_BACK)
        # What staff paid by hand, staff must take back by hand.
        state = State.STUCK if original.state == State.SETTLED_BY_HAND else State.OWED
        is_last = original is originals[-1]
        rollbacks.append(_roll_back(original, state=state, finished=is_last))
    return _around(reversals, rollbacks)


def abandon(
    bet: Transfer, exchange: Exchange | None = None, *, until: float = 0
) -> Transfer | None:
    """Give up a debit for which nothing was dealt. Return its rollback, unless it is settled."""
    if not transfers.move(bet, State.ROLLED_BACK, exchange):
        return None
    is_open = Round.objects.filter(id=bet.round, ended_at=None).exists()
    return _roll_back(bet, state=State.OWED, finished=not is_open, until=until)


def rollback_id(original: UUID) -> UUID:
    """A second id would refund twice. This one is the same even after a restore from backup."""
    return uuid5(original, "rollback")


def _abandon_raise(round: Round) -> None:
    """A debit under way goes back first, since a wallet may take no call for a finished round."""
    for bet in Transfer.objects.filter(round=round.id, state=State.PENDING):
        if transfers.move(bet, State.ROLLED_BACK):
            _roll_back(bet, state=State.OWED, finished=False)


def _roll_back(original: Transfer, *, state: State, finished: bool, until: float = 0) -> Transfer:
    now = timezone.now()
    rollback = Transfer(
        id_provider=rollback_id(original.id_provider),
        original_id_provider=original.id_provider,
        operator_id=original.operator_id,
        player_id=original.player_id,
        currency=original.currency,
        game=original.game,
        round=original.round,
        session=original.session,
        kind=Kind.ROLLBACK,
        amount=-original.amount,
        finished=finished,
        state=state,
        booked=original.booked,
        created_at=now,
        due_at=_due_at(now, until),
    )
    return sql.insert(rollback)


def _new(player: Player, round: Round, session: str, until: float, **terms: Any) -> Transfer:
    now = timezone.now()
    transfer = Transfer(
        operator_id=player.operator_id,
        player_id=player.id,
        currency=round.currency,
        game=round.table.slug,
        round=round.id,
        session=session,
        created_at=now,
        due_at=_due_at(now, until),
        **terms,
    )
    return sql.insert(transfer)


def _due_at(now: datetime, until: float) -> datetime:
    return now + timedelta(seconds=max(until - time.monotonic(), 0))


def _around(movements: list[Movement], booked: list[Transfer]) -> list[Movement]:
    """Money comes in before the movements, and goes out after them."""
    entries = [
        Movement(models.Kind.TRANSFER, -it.amount, ledger.SEAMLESS, reference=str(it.id_provider))
        for it in booked
    ]
    coming_in = [it for it in entries if it.amount > 0]
    return coming_in + movements + [it for it in entries if it.amount < 0]
