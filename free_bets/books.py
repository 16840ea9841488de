"""Follows a grant's money, from the house and back. All that writes needs the player's lock.

Each move's stakes come from the account FREE_BETS just before they are placed, and its payouts go
back just after. Only the move that ends a round leaves anything behind: what the round has won.

A seamless operator is sent one total for a whole grant. Until then, its player's winnings wait in
the account FREE_BETS_HELD, because a clearing wallet keeps nothing.
"""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from casino import outbox
from free_bets.models import Grant
from games.models import Round
from seamless import books as seamless_books
from seamless.models import Transfer
from wallets import ledger
from wallets.chain import FREE_BETS, FREE_BETS_HELD, Movement
from wallets.models import Kind, Wallet


def with_house_money(
    round: Round, movements: list[Movement], *, won: int, is_held: bool
) -> list[Movement]:
    def entry(amount: int, account: str) -> list[Movement]:
        return [Movement(Kind.FREE_BET, amount, account, round.id)] if amount else []

    staked = -sum(it.amount for it in movements if it.kind == Kind.STAKE)
    paid = sum(it.amount for it in movements if it.kind == Kind.PAYOUT)
    held = entry(-won, FREE_BETS_HELD) if is_held else []
    return entry(staked, FREE_BETS) + movements + entry(won - paid, FREE_BETS) + held


def note_move(
    round: Round, movements: Sequence[Movement], *, is_deal: bool, until: float
) -> Transfer | None:
    """Count a move that has been written. Return any total that is now owed, as `save` does."""
    if not (is_deal or round.ended_at):
        return None
    grant = _after(round, movements)
    grant.played += is_deal
    return save(grant, timezone.now(), until=until)


def note_void(round: Round, reversals: Sequence[Movement]) -> None:
    """Give the bet back. A grant that is over all the same ends again, with its new total."""
    grant = _after(round, reversals)
    grant.played, grant.ended_at = grant.played - 1, None
    save(grant, timezone.now())


def save(grant: Grant, now: datetime, *, until: float = 0) -> Transfer | None:
    """Save a grant, and end it if it is over. Return what that leaves owed to an operator's wallet.

    The job leaves that to the caller `until` then.
    """
    status = grant.status_at(now)
    if not grant.ended_at and status != Grant.Status.ACTIVE and not _has_open_round(grant):
        grant.ended_at = now
        _announce_end(grant, status)
    # Less than nothing is held once a void takes back winnings that have gone on.
    owed = _release(grant, now, until) if grant.ended_at or grant.held < 0 else None
    grant.save(update_fields=["played", "won", "held", "forfeited", "cancelled_at", "ended_at"])
    return owed


def overdue(now: datetime) -> QuerySet[Grant]:
    """The grants that have expired, and can be ended. An open round ends its grant by itself."""
    in_play = Round.objects.filter(free_bet=OuterRef("id"), ended_at=None)
    return Grant.objects.filter(~Exists(in_play), ended_at=None, expires_at__lte=now)


def is_total_owed_or_sent(grant: Grant) -> bool:
    total = seamless_books.total_id(grant.operator_id, grant.reference)
    return Transfer.objects.filter(id_provider=total).exists()


def _after(round: Round, movements: Sequence[Movement]) -> Grant:
    grant = Grant.objects.select_related("currency").get(id=str(round.free_bet))
    grant.won += sum(it.amount for it in movements if it.house_account == FREE_BETS)
    grant.held -= sum(it.amount for it in movements if it.house_account == FREE_BETS_HELD)
    return grant


def _has_open_round(grant: Grant) -> bool:
    return Round.objects.filter(player=grant.player_id, ended_at=None, free_bet=grant.id).exists()


def _announce_end(grant: Grant, status: str) -> None:
    outbox.publish(
        outbox.Type.FREE_BETS_ENDED,
        grant.player_id,
        free_bet=grant.id,
        reference=grant.reference,
        currency=grant.currency_id,
        status=status,
        played=grant.played,
        won=grant.currency.format(grant.won),
        forfeited=grant.forfeited,
    )


def _release(grant: Grant, now: datetime, until: float) -> Transfer | None:
    """Pass on what is held: to the operator's wallet or, if it is forfeited, back to the house."""
    wallets = Wallet.objects.filter(player=grant.player_id, currency=grant.currency_id)
    wallet = wallets.filter(clearing=True).first() if grant.played or grant.held else None
    if wallet is None:
        return None
    amount, grant.held, owed = grant.held, 0, None
    released = Movement(Kind.FREE_BET, amount, FREE_BETS_HELD, reference=str(grant.id))
    issue = wallet, grant.id, grant.reference, amount
    if grant.forfeited:
        pair = [released, released._replace(amount=-amount, house_account=FREE_BETS)]
        movements = sorted(pair, key=lambda it: it.amount, reverse=True)
    elif not is_total_owed_or_sent(grant):
        owed = seamless_books.owe_total(*issue, until=until)
        movements = seamless_books.with_transfer_entries([released], {owed.id_provider: amount})
    elif amount:
        by_hand = seamless_books.correct_total(*issue)
        movements = seamless_books.with_transfer_entries([released], {by_hand.id_provider: amount})
    if amount:
        ledger.post(wallet, movements, now=now)
    return owed
