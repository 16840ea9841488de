"""Runs a checked move through its game's engine, and works out the rows that record it."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime
from typing import NamedTuple

from casino.players.models import PlaySession
from games import seeds
from games.engine.game import Bet, Decision, Position
from games.engine.replay import PLAYER, TIME_LIMIT, replay
from games.models import NextSeed, Round
from play.decide.checks import Move
from play.funding import Funding
from play.seats import Played
from seamless.models import Transfer
from seamless.sql import Change
from wallets import ledger
from wallets.chain import Movement
from wallets.sql import Posting


class Rows(NamedTuple):
    """The answer to a move, and what must be written before it is given."""

    answer: Played  # Its round is a row to write too.
    now: datetime
    funding: Funding
    new_bets: Sequence[Bet] = ()
    settled_bets: Sequence[Bet] = ()  # Those that an earlier move placed.
    posting: Posting | None = None  # A retry has none, and makes no move.
    following_seed: NextSeed | None = None  # Only a deal has one.
    session: PlaySession | None = None
    # At an operator's wallet: the debit that must come first, and later its confirmation.
    begun_debit: Transfer | None = None
    booked_debit: Change | None = None

    @property
    def movements(self) -> list[Movement]:
        return [movement for movement, _ in self.posting.entries] if self.posting else []


def rows(move: Move, funding: Funding) -> Rows:
    before, now = move.before, move.now
    funding.require_funds(before.wallet, move.stake)
    if move.is_retry:
        return Rows(before._replace(replayed=True), now, funding)

    round, position = _replay(move)
    placed = {(bet.box, bet.spot): bet for bet in before.bets}
    new = [bet for bet in position.bets if (bet.box, bet.spot) not in placed]
    decided = {key for key, bet in placed.items() if bet.result}
    settled = [bet for bet in position.bets if bet.result and (bet.box, bet.spot) not in decided]

    movements = funding.with_transfers(round, position.bets, _movements(round, new, settled))
    in_play = sum(bet.stake for bet in new) - sum(bet.stake for bet in settled)
    # A free stake is not the player's to lose.
    posting = ledger.prepare(
        before.wallet, movements, now=now, in_play=0 if round.free_bet else in_play
    )
    return Rows(
        answer=Played(round, position.bets, posting.wallet, before.next_commitment),
        now=now,
        funding=funding,
        new_bets=new,
        settled_bets=[bet for bet in settled if (bet.box, bet.spot) in placed],
        posting=posting,
        following_seed=move.following_seed,
        session=move.session,
    )


def _replay(move: Move) -> tuple[Round, Position]:
    """Play the round from its seeds, through its decisions and then this move's."""
    round = copy(move.before.round)
    server_seed = seeds.server_seed(round)
    played = replay(
        round.rule_set.engine,
        round.rule_set.rules,
        server_seed=server_seed,
        client_seed=round.client_seed,
        bets=move.opening_bets or move.before.bets,
        decisions=round.decisions,
    )
    round.decisions = list(round.decisions)

    def take(decision: Decision, by: str) -> None:
        played.decide(decision, by)
        round.decisions.append(decision._asdict() | {"by": by, "at": move.now.isoformat()})

    for choice in move.choices:
        take(Decision(choice.action, choice.box), PLAYER)
    while move.is_time_out and (decision := played.time_out()):
        take(decision, TIME_LIMIT)

    position = played.position
    round.state = position.state
    round.choices = [choice.as_stored() for choice in position.choices]
    round.max_further_stake = position.max_further_stake
    if not position.choices:
        round.server_seed, round.ended_at = server_seed, move.now
    return round, position


def _movements(round: Round, new: Sequence[Bet], settled: Sequence[Bet]) -> list[Movement]:
    account = round.house_account
    deal_hash = round.rule_set.deal_hash(round.commitment, round.client_seed)
    stakes = [
        Movement("stake", -bet.stake, account, round.id, bet.box, bet.spot, deal_hash)
        for bet in new
    ]
    payouts = [
        Movement("payout", bet.payout, account, round.id, bet.box, bet.spot)
        for bet in settled
        if bet.payout
    ]
    return stakes + payouts
