"""A seat is an order with all that is needed to decide it, the time and any chance included."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from casino.operators.models import Operator
from casino.players.models import Player, PlaySession
from free_bets.models import Grant
from games.engine.game import Bet
from games.models import Build, NextSeed, Round, Table, TierLimit
from play.limit_windows import Held
from play.orders import Deal, Decisions
from seamless.sql import Account
from wallets.models import Wallet


class Played(NamedTuple):
    """A round with its bets, the wallet and the next commitment, as the API answers with them."""

    round: Round
    bets: Sequence[Bet]
    wallet: Wallet
    next_commitment: str
    replayed: bool = False  # The request was a retry, and changed nothing.
    void: bool = False
    is_latest: bool = True  # Of the player's rounds, at any table.

    @property
    def status(self) -> Round.Status:
        """The same as `round.status`, but without the query that looks for a void."""
        if self.round.ended_at is None:
            return Round.Status.OPEN
        return Round.Status.VOID if self.void else Round.Status.SETTLED


class DealSeat(NamedTuple):
    order: Deal
    now: datetime
    player: Player
    operator: Operator  # With its policy.
    session: PlaySession  # The one that goes on, or else the one that this deal would begin.
    table: Table
    table_limit: TierLimit | None
    closed: bool
    wallet: Wallet
    limit_windows: Sequence[Held]  # Empty for a free bet, which counts against no limit.
    open_round: UUID | None  # At this table, or at any if the policy allows one round at a time.
    last_dealt_at: datetime | None
    is_overtaken: bool  # A later round was dealt after this one got its id.
    last_bets: Sequence[Bet]  # Read only for a rebet.
    grant: Grant | None  # Read only for a free bet. None if the player has no such grant.
    round_with_key: Played | None
    round_id: UUID
    build: Build
    seed: NextSeed
    following_seed: NextSeed  # It takes the place of `seed`, once that has been dealt.
    account: Account | None = None  # Read only for a player whose money an operator may hold.


class DecisionSeat(NamedTuple):
    order: Decisions
    now: datetime
    played: Played
    session: PlaySession | None  # Read only if it has to be told of this decision.
    account: Account | None = None


class SessionSeat(NamedTuple):
    session: PlaySession | None  # None between sessions.
    player: Player
    last_dealt_at: datetime | None
    now: datetime


Seat = DealSeat | DecisionSeat
