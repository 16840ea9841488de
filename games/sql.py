"""The SQL of a deal, a decision and a player's totals."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any, NamedTuple
from uuid import UUID

from casino.database import plain_sql
from casino.operators.models import Operator
from casino.players.accounts import PLAYER
from casino.players.models import Player
from casino.refusals import NotFound
from games.engine.game import Bet
from games.models import NextSeed, Round, RuleSet, Table, TierLimit
from wallets import limits
from wallets.models import Wallet
from wallets.sql import CURRENCY, WALLET, read_wallet

OPERATOR = plain_sql.Columns(Operator, "o", "slug name tables currencies")
TABLE = plain_sql.Columns(Table, "t", "id slug")
TABLE_TERMS = plain_sql.Columns(Table, "t", "id slug vip_only min_deal_interval time_limit")
RULE_SET = plain_sql.Columns(RuleSet, "rs", "id game rules")
OFFER = plain_sql.Columns(RuleSet, "rs", "id game rules edges")  # The edges name its spots.
LIMIT = plain_sql.Columns(TierLimit, "tl", "id minimum maximum")
SEED = plain_sql.Columns(NextSeed, "s", "player key_id salt commitment dealt")
ROUND = plain_sql.Columns(
    Round,
    "r",
    """id player key_id salt commitment client_seed server_seed state choices decisions
    request_hash created_at expires_at ended_at""",
)

# TAKEN_BACK sums the payouts that were made before a loss limit's period and voided during it. A
# void's reversals are the last entries of its round, so MAX(number) shows whether the void came
# after `lim.number`, the last entry before the period. A void with no player could be anyone's, so
# it is checked for every player.
TAKEN_BACK = """
    SELECT SUM((
        SELECT CASE WHEN MAX(number) > lim.number THEN SUM(CASE
            WHEN wallet_id = :wallet AND kind = 'payout' AND number <= lim.number
            THEN amount END) END
        FROM wallets_entry WHERE round = v.round_id))
    FROM games_void v
    WHERE (v.player_id = :player OR v.player_id IS NULL) AND v.created_at > lim.start"""

# An idempotency key has up to four spellings (see `games.idempotency`), and each gets a query of
# its own. Given a list of them, PostgreSQL may read all the player's rounds.
WITH_KEY = "SELECT id FROM games_round WHERE player_id = :player AND idempotency_key ="

# "BETWEEN x AND x" means "= x", but makes PostgreSQL use the index that starts with that column.
# With "=", it may walk back through everyone's rounds by id until it meets one of this player's.
LAST_ROUND = "player_id BETWEEN :player AND :player ORDER BY player_id DESC, id DESC LIMIT 1"

# All that most deals need. PostgreSQL sets up every part of a statement, even one that it does not
# run, so what only a limit or a rebet needs is read apart.
SEAT = f"""
    SELECT {PLAYER}, {OPERATOR}, {TABLE_TERMS}, {OFFER}, {CURRENCY}, {WALLET}, {SEED}, {LIMIT},
        NOT t.open OR EXISTS (SELECT 1 FROM games_closure WHERE game IN ('', rs.game)) AS closed,
        EXISTS (SELECT 1 FROM wallets_limit WHERE player_id = :player AND currency_id = :currency)
            AS has_limits,
        COALESCE(({WITH_KEY} :key), ({WITH_KEY} :key2), ({WITH_KEY} :key3), ({WITH_KEY} :key4))
            AS round_with_key,
        (SELECT id FROM games_round
            WHERE player_id = :player AND table_id = t.id AND ended_at IS NULL) AS open_round,
        last.id AS last_round, last.created_at AS last_dealt_at
    FROM games_table t
    JOIN games_ruleset rs ON rs.id = t.rule_set_id
    JOIN players_player p ON p.id = :player
    JOIN players_operator o ON o.slug = p.operator_id
    JOIN wallets_currency c ON c.code = :currency
    JOIN wallets_wallet w ON w.player_id = :player AND w.currency_id = :currency
    JOIN games_nextseed s ON s.player_id = :player
    LEFT JOIN games_tierlimit tl ON tl.tier_id = t.tier_id AND tl.currency_id = :currency
    LEFT JOIN (SELECT id, created_at FROM games_round WHERE {LAST_ROUND}) last ON TRUE
    WHERE t.slug = :table"""

# A row for each of the player's wager and loss limits.
WINDOWS = f"""
    SELECT {limits.WINDOW},
        (SELECT SUM(r.to_come - (
            SELECT COALESCE(SUM(amount), 0) FROM wallets_entry
            WHERE round = r.id AND kind = 'stake' AND created_at <= lim.start))
        FROM games_round r
        WHERE r.player_id = :player AND r.currency_id = :currency AND r.ended_at IS NULL
        ) AS in_open_rounds,
        CASE WHEN lim.kind = 'loss' THEN ({TAKEN_BACK}) END AS taken_back
    FROM ({limits.WINDOWS}) lim WHERE lim.kind <> 'deposit'"""

LAST_BETS = f"""
    SELECT box, spot, stake FROM games_bet WHERE round_id = (
        SELECT id FROM games_round
        WHERE table_id = :table AND currency_id = :currency AND {LAST_ROUND})"""

DEALT = f"""
    SELECT {ROUND}, {TABLE}, {RULE_SET}, {CURRENCY}, {WALLET},
        s.commitment AS next_commitment, v.round_id IS NOT NULL AS void
    FROM games_round r
    JOIN games_table t ON t.id = r.table_id
    JOIN games_ruleset rs ON rs.id = r.rule_set_id
    JOIN wallets_currency c ON c.code = r.currency_id
    JOIN wallets_wallet w ON w.player_id = r.player_id AND w.currency_id = r.currency_id
    JOIN games_nextseed s ON s.player_id = r.player_id
    LEFT JOIN games_void v ON v.round_id = r.id
    WHERE r.id = :round"""

BETS = """
    SELECT box, spot, stake, result, COALESCE(payout, 0) AS payout, COALESCE(bonus, 0) AS bonus
    FROM games_bet WHERE round_id = :round"""

# A row for each of the player's voids, and one with no currency for another's that names no player.
# With joins in place of the subqueries, the database might start from all the player's rounds.
VOIDED = """
    SELECT (SELECT currency_id FROM games_round WHERE id = v.round_id AND player_id = :player)
            AS currency,
        (SELECT SUM(stake) FROM games_bet WHERE round_id = v.round_id) AS staked
    FROM games_void v WHERE v.player_id = :player OR v.player_id IS NULL"""

INSERT_BETS = """INSERT INTO games_bet (
    round_id, box, spot, stake, result, payout, bonus, settled_at) VALUES :rows"""


class Seat(NamedTuple):
    """What is read from the database to decide whether a player gets a deal."""

    player: Player
    operator: Operator
    table: Table
    wallet: Wallet
    seed: NextSeed
    limit: TierLimit | None
    closed: bool
    has_limits: bool
    round_with_key: UUID | None
    open_round: UUID | None
    last_round: UUID | None
    last_dealt_at: datetime | None


class Played(NamedTuple):
    """A round with its bets, the wallet and the next commitment, as the API answers with them."""

    round: Round
    bets: Sequence[Bet]
    wallet: Wallet
    next_commitment: str
    replayed: bool = False  # The request was a retry, and changed nothing.
    void: bool = False

    @property
    def status(self) -> Round.Status:
        """The same as `round.status`, but without the query that looks for a void."""
        if self.round.ended_at is None:
            return Round.Status.OPEN
        return Round.Status.VOID if self.void else Round.Status.SETTLED


def read_seat(player_id: UUID, table: str, currency: str, *, keys: Sequence[str]) -> Seat | None:
    """Return None if the table, the wallet or the player's next seed does not exist."""
    spellings = dict(zip_longest(("key", "key2", "key3", "key4"), keys))
    rows = plain_sql.run(
        SEAT, player=plain_sql.uuid(player_id), table=table, currency=currency, **spellings
    )
    if not rows:
        return None
    row = rows[0]
    found = TABLE_TERMS.read(row)
    found.rule_set = OFFER.read(row)
    return Seat(
        player=PLAYER.read(row),
        operator=OPERATOR.read(row),
        table=found,
        wallet=read_wallet(row),
        seed=SEED.read(row),
        limit=LIMIT.read_or_none(row),
        closed=bool(row["closed"]),
        has_limits=bool(row["has_limits"]),
        round_with_key=plain_sql.uuid(row["round_with_key"]),
        open_round=plain_sql.uuid(row["open_round"]),
        last_round=plain_sql.uuid(row["last_round"]),
        last_dealt_at=plain_sql.time(row["last_dealt_at"]),
    )


def read_windows(wallet: Wallet, now: datetime) -> list[tuple[limits.Window, int]]:
    """Each limit's window, with the amount that open rounds have committed against it."""
    whose = {"player": wallet.player_id, "currency": wallet.currency_id, "wallet": wallet.id}
    return [
        (limits.window(it, taken_back=int(it["taken_back"] or 0)), int(it["in_open_rounds"] or 0))
        for it in plain_sql.run(WINDOWS, **whose, **limits.starts(now))
    ]


def read_last_bets(seat: Seat) -> list[Bet]:
    """The bets of the player's last round at this table, in this currency."""
    which = {"player": seat.player.id, "table": seat.table.id, "currency": seat.wallet.currency_id}
    return sorted(Bet(**row) for row in plain_sql.run(LAST_BETS, **which))


def read_round(player_id: UUID, round_id: UUID) -> Played:
    rows, bets = plain_sql.read_each(DEALT, BETS, round=plain_sql.uuid(round_id))
    if not rows or plain_sql.uuid(rows[0]["r_player_id"]) != plain_sql.uuid(player_id):
        raise NotFound("round")
    row = rows[0]
    round, wallet = ROUND.read(row), read_wallet(row)
    round.table, round.rule_set = TABLE.read(row), RULE_SET.read(row)
    round.currency = wallet.currency
    return Played(
        round, [Bet(**it) for it in bets], wallet, row["next_commitment"], void=bool(row["void"])
    )


def read_voided_stakes(player_id: UUID) -> Counter[str]:
    """All the stakes that voids have given back to the player, by currency."""
    stakes: Counter[str] = Counter()
    for row in plain_sql.run(VOIDED, player=player_id):
        if row["currency"]:
            stakes[row["currency"]] += int(row["staked"])
    return stakes


def insert_round(round: Round) -> None:
    plain_sql.write(
        """INSERT INTO games_round (
            id, player_id, table_id, rule_set_id, currency_id, key_id, salt, commitment,
            client_seed, idempotency_key, request_hash, created_at, expires_at,
            state, choices, decisions, to_come, server_seed, ended_at
        ) VALUES (
            :id, :player_id, :table_id, :rule_set_id, :currency_id, :key_id, :salt, :commitment,
            :client_seed, :idempotency_key, :request_hash, :created_at, :expires_at,
            :state, :choices, :decisions, :to_come, :server_seed, :ended_at)""",
        **_values(round),
    )


def update_round(round: Round) -> None:
    plain_sql.write(
        """UPDATE games_round SET state = :state, choices = :choices, decisions = :decisions,
            to_come = :to_come, server_seed = :server_seed, ended_at = :ended_at
        WHERE id = :id""",
        **_values(round),
    )


def update_seed(seed: NextSeed) -> None:
    plain_sql.write(
        """UPDATE games_nextseed
        SET key_id = :key_id, salt = :salt, commitment = :commitment, dealt = :dealt
        WHERE player_id = :player_id""",
        **vars(seed),
    )


def insert_bets(round_id: UUID, bets: Sequence[Bet], now: datetime) -> None:
    unsettled = None, None, None, None
    plain_sql.write(
        INSERT_BETS,
        [(round_id, *bet, now) if bet.result else (round_id, *bet[:3], *unsettled) for bet in bets],
    )


def settle_bets(round_id: UUID, bets: Sequence[Bet], now: datetime) -> None:
    plain_sql.write(
        """UPDATE games_bet SET result = it.column3, settled_at = :now,
            payout = CAST(it.column4 AS BIGINT), bonus = CAST(it.column5 AS BIGINT)
        FROM (VALUES :rows) AS it
        WHERE round_id = :round AND box = CAST(it.column1 AS INTEGER) AND spot = it.column2""",
        [(bet.box, bet.spot, bet.result, bet.payout, bet.bonus) for bet in bets],
        round=round_id,
        now=now,
    )


def _values(round: Round) -> dict[str, Any]:
    fields = vars(round)
    return fields | {name: json.dumps(fields[name]) for name in ("state", "choices", "decisions")}
