"""The statements that lock a player and select a seat. `read.py` runs them."""

from casino.database import bulk, plain_sql
from casino.operators.models import Operator
from casino.players.accounts import PLAYER
from casino.players.models import PlaySession
from games.models import Build, NextSeed, Round, RuleSet, Table, TierLimit
from wallets.sql import CURRENCY, WALLET

OPERATOR = plain_sql.Columns(
    Operator,
    "o",
    """slug name tables currencies closed_tables min_round_seconds max_boxes reminder_minutes
    idle_minutes session_limits_required free_bets""",
)
SESSION = plain_sql.Columns(
    PlaySession,
    "ps",
    """player started_at active_at reminded_at reminder_minutes openings
    limit_minutes limit_currency limit_loss""",
)
TABLE = plain_sql.Columns(Table, "t", "id slug")
TABLE_OFFER = plain_sql.Columns(Table, "t", "id slug vip_only min_deal_interval time_limit")
RULE_SET = plain_sql.Columns(RuleSet, "rs", "id game rules", immutable=True)
OFFER = plain_sql.Columns(RuleSet, "rs", "id game rules edges", immutable=True)  # Edges name spots.
LIMIT = plain_sql.Columns(TierLimit, "tl", "id minimum maximum side_maximum")
SEED = plain_sql.Columns(NextSeed, "s", "player key_id salt commitment dealt")
BUILD = plain_sql.Columns(Build, "b", "id digest", immutable=True)
ROUND = plain_sql.Columns(
    Round,
    "r",
    """id player key_id salt commitment client_seed server_seed state choices decisions
    free_bet build request_hash created_at expires_at ended_at""",
)

# "BETWEEN x AND x" means "= x", but makes PostgreSQL use the index that starts with that column.
# With "=", it may walk back through everyone's rounds by id until it meets one of this player's.
LAST_ROUND = "player_id BETWEEN :player AND :player ORDER BY player_id DESC, id DESC LIMIT 1"
LAST = "last.id AS last_round, last.created_at AS last_dealt_at, last.decisions AS last_decisions"
JOIN_SESSION = f"""
    LEFT JOIN players_playsession ps ON ps.player_id = :player
    LEFT JOIN (
        SELECT id, created_at, decisions, table_id, currency_id, free_bet FROM games_round
        WHERE {LAST_ROUND}) last ON TRUE"""

# All that most deals need. PostgreSQL sets up every part of a statement, even one that it does not
# run, so what only a limit or a rebet needs is read apart.
SEAT = bulk.select(
    f"""
    SELECT {PLAYER}, {OPERATOR}, {TABLE_OFFER}, {OFFER}, {CURRENCY}, {WALLET}, {SEED}, {LIMIT},
        {BUILD}, {SESSION}, {LAST},
        last.table_id = t.id AND last.currency_id = :currency AND last.free_bet IS NULL
            AS last_was_here,
        NOT t.open OR EXISTS (SELECT 1 FROM games_closure WHERE game IN ('', rs.game)) AS closed,
        EXISTS (SELECT 1 FROM wallets_limit WHERE player_id = :player AND currency_id = :currency)
            AS has_limits,
        (SELECT id FROM games_round WHERE player_id = :player AND idempotency_key = :key)
            AS round_with_key,
        (SELECT id FROM games_round
            WHERE player_id = :player AND ended_at IS NULL
                AND (table_id = t.id OR o.one_round_at_a_time) LIMIT 1) AS open_round
    FROM games_table t
    JOIN games_ruleset rs ON rs.id = t.rule_set_id
    JOIN players_player p ON p.id = :player
    JOIN players_operator o ON o.slug = p.operator_id
    JOIN wallets_currency c ON c.code = :currency
    JOIN wallets_wallet w ON w.player_id = :player AND w.currency_id = :currency
    JOIN games_nextseed s ON s.player_id = :player
    JOIN games_build b ON b.digest = :build
    LEFT JOIN games_tierlimit tl ON tl.tier_id = t.tier_id AND tl.currency_id = :currency
    {JOIN_SESSION}
    WHERE t.slug = :table""",
    player="uuid",
    table="text",
    currency="text",
    key="text",
    build="text",
)

ONLY_SESSION = f"""
    SELECT {PLAYER}, {OPERATOR}, {SESSION}, {LAST}
    FROM players_player p JOIN players_operator o ON o.slug = p.operator_id {JOIN_SESSION}
    WHERE p.id = :player"""

LAST_BETS = f"""
    SELECT box, spot, stake FROM games_bet WHERE round_id = (
        SELECT id FROM games_round
        WHERE table_id = :table AND currency_id = :currency AND (free_bet IS NULL) = :is_paid
            AND {LAST_ROUND})"""

DEALT = bulk.select(
    f"""
    SELECT {ROUND}, {TABLE}, {RULE_SET}, {CURRENCY}, {WALLET}, {BUILD},
        s.commitment AS next_commitment, v.round_id IS NOT NULL AS void,
        r.id = (SELECT id FROM games_round WHERE {LAST_ROUND}) AS is_latest
    FROM games_round r
    JOIN games_table t ON t.id = r.table_id
    JOIN games_ruleset rs ON rs.id = r.rule_set_id
    JOIN wallets_currency c ON c.code = r.currency_id
    JOIN wallets_wallet w ON w.player_id = r.player_id AND w.currency_id = r.currency_id
    JOIN games_nextseed s ON s.player_id = r.player_id
    LEFT JOIN games_build b ON b.id = r.build_id
    LEFT JOIN games_void v ON v.round_id = r.id
    WHERE r.id = :round""",
    player="uuid",
    round="uuid",
)

BETS = bulk.select(
    """
    SELECT box, spot, stake, result, COALESCE(payout, 0) AS payout, COALESCE(bonus, 0) AS bonus
    FROM games_bet WHERE round_id = :round""",
    round="uuid",
)

LOCK = "SELECT 1 FROM players_player WHERE id = :player FOR NO KEY UPDATE"
WAIT_FOR_LOCK = bulk.select(LOCK, player="uuid")
LOCK_IF_FREE = bulk.select(f"{LOCK} SKIP LOCKED", player="uuid")
