"""What a player can ask for at a table: a deal, or decisions in a round."""

import hashlib
import json
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from games.engine.game import Bet


class Chips(NamedTuple):
    """A bet as the request gave it, before its amount is converted to minor units."""

    box: int
    spot: str
    amount: Decimal


class Deal(NamedTuple):
    table: str
    currency: str
    chips: Sequence[Chips]  # A deal with no chips is a rebet.
    client_seed: str = ""
    commitment: str | None = None
    idempotency_key: str | None = None
    rule_set: int | None = None  # The rules that the player was shown.
    free_bet: UUID | None = None  # The grant that is to stake it.
    round_id: UUID | None = None  # Set once an operator's wallet has been told the round's id.

    def hash(self, bets: Sequence[Bet]) -> str:
        """Hash the deal, to tell a retry from a different deal that reuses its idempotency key.

        Rounds store this hash, so never change how it is computed.
        """
        stakes = sorted((bet.box, bet.spot, bet.stake) for bet in bets)
        fields = [self.table, self.currency, stakes, self.client_seed, self.commitment]
        if self.free_bet:
            fields.append(str(self.free_bet))
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


class Decision(NamedTuple):
    action: str
    box: int | None = None  # It may be left out if only one box was dealt.
    step: int | None = None  # How many decisions come before it. In a list, one more than the last.


class Decisions(NamedTuple):
    """All are taken in their order, or none. One that has been taken already is skipped."""

    round_id: UUID
    decisions: Sequence[Decision]
    commitment: str | None = None


Order = Deal | Decisions


class Request(NamedTuple):
    player_id: UUID
    order: Order
    with_account: bool = False  # Whether its seat needs the account at an operator's wallet.
