"""A player's totals in each wallet, cheap enough for an open page to ask every few seconds.

The cost does not grow with the rounds played, and no operator's wallet is called.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from casino.database import plain_sql
from seamless import balances
from wallets import grants
from wallets.models import Currency, Wallet

# A row for each of the player's voids. With joins in place of the subqueries, the database might
# start from all the player's rounds.
VOIDED = """
    SELECT (SELECT currency_id FROM games_round WHERE id = v.round_id) AS currency,
        (SELECT SUM(stake) FROM games_bet WHERE round_id = v.round_id) AS staked
    FROM games_void v WHERE v.player_id = :player"""


class Totals(NamedTuple):
    currency: Currency
    balance: int | None
    in_play: int
    entries: int
    net: int
    owed: int
    refill: int


def of(player_id: UUID, wallets: Sequence[Wallet]) -> list[Totals]:
    """Call this in the snapshot that read the wallets, or a void could be half counted."""
    voided: Counter[str] = Counter()
    for row in plain_sql.run(VOIDED, player=player_id):
        voided[row["currency"]] += int(row["staked"])
    owed: Counter[str] = Counter()
    if any(it.clearing for it in wallets):
        owed = balances.owed_wins(player_id)
    return [
        Totals(
            currency=it.currency,
            balance=None if it.clearing else it.balance,
            in_play=it.in_play,
            entries=it.number,
            # A void takes its payouts off `paid`, but leaves its stakes in `staked`.
            net=it.paid - (it.staked - voided[it.currency_id] - it.in_play),
            owed=owed[it.currency_id],
            refill=grants.shortfall(it),
        )
        for it in wallets
    ]
