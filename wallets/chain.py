"""A wallet's hash chain: how each entry's totals and hash follow from the entry before.

The ledger writes entries with this code, and the audit checks them with it.
"""

import hashlib
import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

# The house's accounts for free bets. What moves against them is in no total that a limit reads.
FREE_BETS, FREE_BETS_HELD = FREE_ACCOUNTS = "free_bets", "free_bets:held"

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Movement(NamedTuple):
    """An entry that is yet to be written. The amount is signed as the player sees it."""

    kind: str
    amount: int
    house_account: str
    round: UUID | None = None
    box: int | None = None
    spot: str | None = None
    terms: str | None = None
    reference: str | None = None
    reverses_id: int | None = None


class WalletState(NamedTuple):
    """A wallet's running totals and hash after an entry. The defaults are an empty wallet's."""

    number: int = 0
    balance: int = 0
    staked: int = 0
    paid: int = 0
    deposited: int = 0
    hash: str = ""

    @classmethod
    def of(cls, row: Any) -> "WalletState":
        return cls(row.number, row.balance, row.staked, row.paid, row.deposited, row.hash)

    def copy_to(self, row: Any) -> None:
        row.number, row.balance, row.staked, row.paid, row.deposited, row.hash = self

    def after(self, movement: Movement, owner: tuple[UUID, str], at: datetime) -> "WalletState":
        """Return the state after one more entry. `owner` is the player's id and currency code."""
        kind, amount = movement.kind, movement.amount
        # A void lowers `paid` by the payouts it takes back. The stakes it returns are not added to
        # `paid`, since that would give the player more room under a loss limit.
        taken_back = kind == "reversal" and movement.round and amount < 0
        own = 0 if movement.house_account in FREE_ACCOUNTS else amount
        figures = (
            self.number + 1,
            self.balance + amount,
            self.staked - (own if kind == "stake" else 0),
            self.paid + (own if kind == "payout" or taken_back else 0),
            self.deposited + (amount if kind == "deposit" else 0),
        )
        link = preimage(self.hash, owner, figures, movement, at)
        return WalletState(*figures, hashlib.sha256(link).hexdigest())


# The names of the items in a preimage, in order.
PREIMAGE = (
    *("previous", "player", "currency", "number", "balance", "staked", "paid", "deposited"),
    *("kind", "amount", "house_account", "round", "box", "spot", "terms", "reference", "reverses"),
    "created_at",
)


def preimage(
    previous: str, owner: tuple[UUID, str], figures: Sequence[int], movement: Movement, at: datetime
) -> bytes:
    """The JSON array that an entry's hash is taken of.

    Never change what is in it or how it is written: every stored hash would then fail the audit.
    """
    player, round, time = _as_text(owner[0], movement.round, at)
    link = (previous, player, owner[1], *figures, *movement[:3], round, *movement[4:], time)
    return _encode(link).encode()


@lru_cache(maxsize=64)  # The entries of one move share all three, and they are slow to write.
def _as_text(player: UUID, round: UUID | None, at: datetime) -> tuple[Any, ...]:
    return str(player), round and str(round), at.astimezone(UTC).isoformat(timespec="microseconds")
