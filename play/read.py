"""Reads a seat. A plain deal or a decision takes one round trip, which also takes the lock."""

from datetime import datetime
from functools import partial
from uuid import UUID

from django.utils import timezone

from casino.database import plain_sql
from casino.ids import uuid7
from casino.operators.models import Operator
from casino.players import accounts
from casino.players.accounts import PLAYER
from casino.refusals import NotFound
from games import seeds
from games.engine.game import Bet
from games.lookup import table_named
from games.models import NextSeed, Round, RuleSet, Table, TierLimit
from play.orders import Deal, Decisions, Order
from play.seats import DealSeat, DecisionSeat, Played, Seat
from wallets import ledger, limits
from wallets.models import Currency, Wallet
from wallets.sql import CURRENCY, WALLET, read_wallet

OPERATOR = plain_sql.Columns(Operator, "o", "slug name tables currencies")
TABLE = plain_sql.Columns(Table, "t", "id slug")
TABLE_OFFER = plain_sql.Columns(Table, "t", "id slug vip_only min_deal_interval time_limit")
RULE_SET = plain_sql.Columns(RuleSet, "rs", "id game rules")
OFFER = plain_sql.Columns(RuleSet, "rs", "id game rules edges")  # The edges name its spots.
LIMIT = plain_sql.Columns(TierLimit, "tl", "id minimum maximum side_maximum")
SEED = plain_sql.Columns(NextSeed, "s", "player key_id salt commitment dealt")
ROUND = plain_sql.Columns(
    Round,
    "r",
    """id player key_id salt commitment client_seed server_seed state choices decisions
    request_hash created_at expires_at ended_at""",
)

# TAKEN_BACK sums the payouts that were made before a loss limit's period and voided during it. A
# void's reversals are the last entries of its round, so MAX(number) shows whether the void came
# after `lim.number`, the last entry before the period.
TAKEN_BACK = """
    SELECT SUM((
        SELECT CASE WHEN MAX(number) > lim.number THEN SUM(CASE
            WHEN wallet_id = :wallet AND kind = 'payout' AND number <= lim.number
            THEN amount END) END
        FROM wallets_entry WHERE round = v.round_id))
    FROM games_void v
    WHERE v.player_id = :player AND v.created_at > lim.start"""

# "BETWEEN x AND x" means "= x", but makes PostgreSQL use the index that starts with that column.
# With "=", it may walk back through everyone's rounds by id until it meets one of this player's.
LAST_ROUND = "player_id BETWEEN :player AND :player ORDER BY player_id DESC, id DESC LIMIT 1"

# All that most deals need. PostgreSQL sets up every part of a statement, even one that it does not
# run, so what only a limit or a rebet needs is read apart.
SEAT = f"""
    SELECT {PLAYER}, {OPERATOR}, {TABLE_OFFER}, {OFFER}, {CURRENCY}, {WALLET}, {SEED}, {LIMIT},
        NOT t.open OR EXISTS (SELECT 1 FROM games_closure WHERE game IN ('', rs.game)) AS closed,
        EXISTS (SELECT 1 FROM wallets_limit WHERE player_id = :player AND currency_id = :currency)
            AS has_limits,
        (SELECT id FROM games_round WHERE player_id = :player AND idempotency_key = :key)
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
        (SELECT SUM(r.max_further_stake - (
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


def read_seat(player_id: UUID, order: Order) -> Seat:
    """The clock is read after the first statement, which is the one that waits for the lock."""
    if isinstance(order, Decisions):
        played = read_round(player_id, order.round_id)
        return DecisionSeat(order, timezone.now(), played)

    row, now = _seat_row(player_id, order), timezone.now()
    table, wallet, seed = TABLE_OFFER.read(row), read_wallet(row), SEED.read(row)
    table.rule_set = OFFER.read(row)
    with_key = plain_sql.uuid(row["round_with_key"])
    return DealSeat(
        # A retry may write the names in another letter case, and must get the same hash.
        order=order._replace(table=table.slug, currency=wallet.currency_id),
        now=now,
        player=PLAYER.read(row),
        operator=OPERATOR.read(row),
        table=table,
        table_limit=LIMIT.read_or_none(row),
        closed=bool(row["closed"]),
        wallet=wallet,
        limit_windows=read_windows(wallet, now) if row["has_limits"] else (),
        open_round=plain_sql.uuid(row["open_round"]),
        last_dealt_at=plain_sql.time(row["last_dealt_at"]),
        last_bets=() if order.chips else _read_last_bets(table, wallet),
        round_with_key=read_round(player_id, with_key) if with_key else None,
        # History and rebets go by the order of ids.
        round_id=order.round_id or uuid7(after=plain_sql.uuid(row["last_round"])),
        seed=seed,
        following_seed=seeds.draw(seed.player_id, dealt=seed.dealt + 1),
    )


def _seat_row(player_id: UUID, order: Deal) -> plain_sql.Row:
    run = partial(plain_sql.run, SEAT, player=plain_sql.uuid(player_id), key=order.idempotency_key)
    if rows := run(table=order.table, currency=order.currency):
        return rows[0]
    # The order names something unknown or in another letter case, or this is a first deal.
    player = accounts.find(player_id)
    table, currency = table_named(order.table), Currency.named(order.currency)
    ledger.wallet_of(player, currency)
    seeds.next_seed(player.id)
    if rows := run(table=table.slug, currency=currency.code):
        return rows[0]
    raise RuntimeError(f"The seat of player {player.id} at {table} cannot be read.")


def read_windows(wallet: Wallet, now: datetime) -> list[tuple[limits.Window, int]]:
    """Each limit's window, with the amount that open rounds have committed against it."""
    whose = {"player": wallet.player_id, "currency": wallet.currency_id, "wallet": wallet.id}
    return [
        (limits.window(it, taken_back=int(it["taken_back"] or 0)), int(it["in_open_rounds"] or 0))
        for it in plain_sql.run(WINDOWS, **whose, **limits.starts(now))
    ]


def _read_last_bets(table: Table, wallet: Wallet) -> list[Bet]:
    """The bets of the player's last round at this table, in this currency."""
    which = {"player": wallet.player_id, "table": table.id, "currency": wallet.currency_id}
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
