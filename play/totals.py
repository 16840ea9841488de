"""A player's totals in each wallet, cheap enough for an open page to ask every few seconds.

The cost does not grow with the rounds played, and no operator's wallet is called.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from casino.database import plain_sql
from seamless import balances
from wallets import grants
from wallets.models import Currency, Wallet

# A row for each of the player's voids. A free round's has no currency. With joins in place of the
# subqueries, the database might start from all the player's rounds.
VOIDED = """
    SELECT
        (SELECT currency_id FROM games_round WHERE id = v.round_id AND free_bet IS NULL)
            AS currency,
        (SELECT SUM(stake) FROM games_bet WHERE round_id = v.round_id) AS staked
    FROM games_void v WHERE v.player_id = :player"""

FREE_BETS_LEFT = """
    SELECT currency_id AS currency, SUM(count - played) AS bets FROM free_bets_grant
    WHERE player_id = :player AND ended_at IS NULL AND cancelled_at IS NULL AND expires_at > :now
    GROUP BY currency_id"""


class Totals(NamedTuple):
    currency: Currency
    balance: int | None
    in_play: int
    entries: int
    net: int
    owed: int
    refill: int
    free_bets: int


def of(player_id: UUID, wallets: Sequence[Wallet]) -> list[Totals]:
    """Call this in the snapshot that read the wallets, or a void could be half counted."""
    voided: Counter[str] = Counter()
    for row in plain_sql.run(VOIDED, player=player_id):
        voided[row["currency"]] += int(row["staked"])
    owed: Counter[str] = Counter()
    if any(it.clearing for it in wallets):
        owed = balances.owed_wins(player_id)
    left = plain_sql.run(FREE_BETS_LEFT, player=player_id, now=timezone.now())
    free_bets = {it["currency"]: int(it["bets"]) for it in left}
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
            free_bets=free_bets.get(it.currency_id, 0),
        )
        for it in wallets
    ]
