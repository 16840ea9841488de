"""Reads how much of each limit a deal finds used: the rolling limits, and a play session's."""

from datetime import datetime

from casino.database import plain_sql
from casino.players.models import Opening, PlaySession
from wallets import limits
from wallets.chain import FREE_BETS
from wallets.models import Limit, Wallet

# A limit's window, and the amount that open rounds have committed against it.
Held = tuple[limits.Window, int]

# This sums the payouts that were made before a loss limit's period and voided during it. A void's
# reversals are the last entries of its round, so MAX(number) shows whether the void came after
# `lim.number`, the last entry before the period.
TAKEN_BACK = f"""
    SELECT SUM((
        SELECT CASE WHEN MAX(number) > lim.number THEN SUM(CASE
            WHEN wallet_id = :wallet AND kind = 'payout' AND number <= lim.number
                AND house_account <> '{FREE_BETS}'
            THEN amount END) END
        FROM wallets_entry WHERE round = v.round_id))
    FROM games_void v WHERE v.player_id = :player"""

# What open rounds may still stake, and what they staked before the period.
IN_OPEN_ROUNDS = """
    SELECT SUM(r.max_further_stake - (
        SELECT COALESCE(SUM(amount), 0) FROM wallets_entry
        WHERE round = r.id AND kind = 'stake' AND {before_period}))
    FROM games_round r
    WHERE r.player_id = :player AND r.currency_id = :currency AND r.ended_at IS NULL
        AND r.free_bet IS NULL"""

# A row for each of the player's wager and loss limits.
ROLLING = f"""
    SELECT {limits.WINDOW},
        ({IN_OPEN_ROUNDS.format(before_period="created_at <= lim.start")}) AS in_open_rounds,
        CASE WHEN lim.kind = 'loss' THEN ({TAKEN_BACK} AND v.created_at > lim.start) END
            AS taken_back
    FROM ({limits.WINDOWS}) lim WHERE lim.kind <> 'deposit'"""

# A session goes by the entries' numbers, so no change of the clock hides a stake from it.
OF_SESSION = f"""
    SELECT ({IN_OPEN_ROUNDS.format(before_period="number <= lim.number")}) AS in_open_rounds,
        ({TAKEN_BACK}) AS taken_back
    FROM (SELECT CAST(:number AS BIGINT) AS number) lim"""


def rolling(wallet: Wallet, now: datetime) -> list[Held]:
    return [
        (limits.window(it, taken_back=int(it["taken_back"] or 0)), int(it["in_open_rounds"] or 0))
        for it in plain_sql.run(ROLLING, **_whose(wallet), **limits.starts(now))
    ]


def of_session(session: PlaySession, wallet: Wallet) -> list[Held]:
    """The session's loss limit, if it has one in this wallet's currency."""
    if not session.limit_loss or session.limit_currency != wallet.currency_id:
        return []
    number, staked, paid = session.openings.get(wallet.currency_id) or Opening.of(wallet)
    (row,) = plain_sql.run(OF_SESSION, **_whose(wallet), number=number)
    limit = Limit(kind=Limit.Kind.LOSS.value, period="session", amount=session.limit_loss)
    window = limits.Window(limit, staked, paid - int(row["taken_back"] or 0), deposited=0)
    return [(window, int(row["in_open_rounds"] or 0))]


def _whose(wallet: Wallet) -> dict[str, object]:
    return {"player": wallet.player_id, "currency": wallet.currency_id, "wallet": wallet.id}
