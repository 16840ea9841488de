"""How each entry follows from the one before it in its wallet. The audit uses it too."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

_encode = json.JSONEncoder(separators=(",", ":")).encode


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
    """Where a wallet stands after an entry, or before its first."""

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
        """`owner` is the player and the currency. Stored hashes depend on this: never change it."""
        kind, amount, house_account, round, *cause = movement
        # A void lowers `paid` by the payouts it takes back. The stakes it returns are not added to
        # `paid`, since that would give the player more room under a loss limit.
        taken_back = kind == "reversal" and round and amount < 0
        figures = (
            self.number + 1,
            self.balance + amount,
            self.staked - (amount if kind == "stake" else 0),
            self.paid + (amount if kind == "payout" or taken_back else 0),
            self.deposited + (amount if kind == "deposit" else 0),
        )
        time = at.astimezone(UTC).isoformat(timespec="microseconds")
        link = [self.hash, str(owner[0]), owner[1], *figures]
        link += [kind, amount, house_account, round and str(round), *cause, time]
        return WalletState(*figures, hashlib.sha256(_encode(link).encode()).hexdigest())


Standing = WalletState  # Its name in release 1.
