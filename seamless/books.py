"""Makes transfers, and the ledger entries that go with them. All of it needs the player's lock."""

import time
from datetime import datetime, timedelta
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid5

from django.utils import timezone

from casino.players.models import Player
from games.models import Round
from seamless import sql, transfers
from seamless.models import Kind, State, Transfer
from seamless.transfers import Exchange
from wallets import ledger, models
from wallets.chain import Movement

# A request has a transfer to itself `until` its calls must end, and then the job takes it up. Money
# is safe however short that is: whichever of the two settles it first, the other finds that it has.
BOOKING_SECONDS = 3  # A debit that is confirmed at the last moment has yet to be booked.


def begin_debit(player: Player, round: Round, stake: int, session: str, until: float) -> Transfer:
    """Unsaved. Commit it before the wallet is called, so that no debit can be forgotten."""
    until += BOOKING_SECONDS
    return _new(player, round, session, until, kind=Kind.BET, amount=-stake, state=State.PENDING)


def owe(id: UUID, player: Player, round: Round, won: int, session: str, until: float) -> Transfer:
    """What a move leaves to be sent, unsaved: its win, or the news that its round has ended."""
    return _new(
        player,
        round,
        session,
        until,
        id_provider=id,
        kind=Kind.WIN if won else Kind.FINISH,
        amount=won,
        finished=round.ended_at is not None,
        state=State.OWED,
        booked=bool(won),
    )


def total_id(operator: str, issue_id: str) -> UUID:
    """A wallet knows a grant's total only by `issue_id`. Never change this: transfers hold it."""
    return uuid5(NAMESPACE_URL, f"casino:free-bets:{operator}:{issue_id}")


def owe_total(
    wallet: models.Wallet, grant: UUID, issue_id: str, won: int, *, until: float
) -> Transfer:
    id = total_id(wallet.player.operator_id, issue_id)
    fields = {"id_provider": id, "kind": Kind.FREE_BETS, "state": State.OWED}
    return _of_grant(wallet, grant, issue_id, won, until, **fields)


def correct_total(wallet: models.Wallet, grant: UUID, issue_id: str, amount: int) -> Transfer:
    """A wallet takes one total for a grant, and gives none back. So this is for staff to settle."""
    return _of_grant(wallet, grant, issue_id, amount, 0, kind=Kind.CORRECTION, state=State.STUCK)


def last_session(round: Round) -> str:
    return max(Transfer.objects.filter(round=round.id), key=lambda it: it.id).session


def roll_back_round(round: Round) -> dict[UUID, int]:
    """For a void. Return each rollback's amount, by its id.

    Stakes go back first, because a wallet takes back a win only down to zero.
    """
    booked = Transfer.objects.filter(round=round.id, booked=True).select_related("currency")
    originals = sorted(booked, key=lambda it: (it.kind == Kind.WIN, it.id))
    amounts = {}
    for original in originals:
        # A win that is still owed may or may not have arrived. Its rollback is right for both.
        transfers.move(original, State.ROLLED_BACK)
        # What staff paid by hand, staff must take back by hand.
        state = State.STUCK if original.state == State.SETTLED_BY_HAND else State.OWED
        rollback = _roll_back(original, state=state, finished=original is originals[-1])
        amounts[rollback.id_provider] = rollback.amount
    return amounts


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


def abandon_pending_debits(round: Round) -> None:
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


def _new(player: Player, round: Round, session: str, until: float, **fields: Any) -> Transfer:
    now = timezone.now()
    return Transfer(
        operator_id=player.operator_id,
        player_id=player.id,
        currency=round.currency,
        game=round.table.slug,
        round=round.id,
        session=session,
        created_at=now,
        due_at=_due_at(now, until),
        **fields,
    )


def _of_grant(
    wallet: models.Wallet, grant: UUID, issue_id: str, amount: int, until: float, **fields: Any
) -> Transfer:
    now = timezone.now()
    transfer = Transfer(
        operator_id=wallet.player.operator_id,
        player_id=wallet.player_id,
        currency=wallet.currency,
        round=grant,
        round_operator=issue_id,
        amount=amount,
        booked=bool(amount),
        created_at=now,
        due_at=_due_at(now, until),
        **fields,
    )
    return sql.insert(transfer)


def _due_at(now: datetime, until: float) -> datetime:
    return now + timedelta(seconds=max(until - time.monotonic(), 0))


def with_transfer_entries(movements: list[Movement], amounts: dict[UUID, int]) -> list[Movement]:
    """Add an entry for each transfer's amount, by its id: money in before, and money out after."""
    entries = [
        Movement(models.Kind.TRANSFER, -amount, ledger.SEAMLESS, reference=str(id))
        for id, amount in amounts.items()
    ]
    coming_in = [it for it in entries if it.amount > 0]
    return coming_in + movements + [it for it in entries if it.amount < 0]
