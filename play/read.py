"""Reads seats. A batch of plain deals and decisions takes one round trip, which also locks."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from casino import build
from casino.database import bulk, plain_sql
from casino.ids import uuid7
from casino.operators.models import Operator
from casino.players import accounts
from casino.players.accounts import PLAYER
from casino.players.models import PlaySession
from casino.refusals import NotFound
from free_bets.models import Grant
from games import builds, seeds
from games.engine.game import Bet
from games.engine.replay import PLAYER as BY_PLAYER
from games.lookup import table_named
from games.models import Build, NextSeed, Round, RuleSet, Table, TierLimit
from play import limit_windows
from play.orders import Deal, Decisions, Order, Request
from play.seats import DealSeat, DecisionSeat, Played, Seat, SessionSeat
from seamless.sql import ACCOUNT, Account, account_in
from wallets import ledger
from wallets.models import Currency, Wallet
from wallets.sql import CURRENCY, WALLET, read_wallet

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

# No session ends this soon after a deal: it is the least `idle_minutes`.
SURELY_IN_SESSION = timedelta(minutes=1)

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

BET = itemgetter(*Bet._fields)

LOCK = "SELECT 1 FROM players_player WHERE id = :player FOR NO KEY UPDATE"
WAIT_FOR_LOCK = bulk.select(LOCK, player="uuid")
LOCK_IF_FREE = bulk.select(f"{LOCK} SKIP LOCKED", player="uuid")


class Fetched(NamedTuple):
    """What each statement gave for one request."""

    lock: list[plain_sql.Row]
    seat: list[plain_sql.Row]
    dealt: list[plain_sql.Row]
    bets: list[plain_sql.Row]
    account: list[plain_sql.Row]


def fetch_free(requests: Sequence[Request]) -> list[Fetched | None]:
    """Lock the players who are free, and fetch what their seats are made of.

    A request gets None, and is left to `read_seat`, if it would hold up the others.
    """
    seated: set[UUID] = set()  # A player's second request must see what the first writes.
    found = []
    for request, fetched in zip(requests, _fetch(requests, LOCK_IF_FREE), strict=True):
        is_free = fetched.lock and request.player_id not in seated
        found.append(fetched if is_free and _is_quick(request.order, fetched) else None)
        seated.add(request.player_id)
    return found


def _is_quick(order: Order, fetched: Fetched) -> bool:
    """A first deal must make rows, and a rebet of an older round may search a long history."""
    if isinstance(order, Decisions):
        return True
    return any(order.chips or (it["last_was_here"] and not order.free_bet) for it in fetched.seat)


def read_seat(request: Request) -> Seat:
    """Wait for the player's lock, and make any row that a first deal lacks."""
    (fetched,) = _fetch([request], WAIT_FOR_LOCK)
    if isinstance(order := request.order, Deal) and not fetched.seat:
        # The order names something unknown or in another letter case, or this is a first deal.
        player = accounts.find(request.player_id)
        table, currency = table_named(order.table), Currency.named(order.currency)
        ledger.wallet_of(player, currency)
        seeds.next_seed(player.id)
        request = request._replace(order=order._replace(table=table.slug, currency=currency.code))
        (fetched,) = _fetch([request], WAIT_FOR_LOCK)
    if _lacks_seat(request, fetched):
        builds.record_start()  # Nothing else can be missing now.
        (fetched,) = _fetch([request], WAIT_FOR_LOCK)
    if _lacks_seat(request, fetched):
        raise RuntimeError(f"The seat of player {request.player_id} cannot be read.")
    return seat_of(request, fetched)


def _lacks_seat(request: Request, fetched: Fetched) -> bool:
    return isinstance(request.order, Deal) and not fetched.seat


def _fetch(requests: Sequence[Request], lock: bulk.Bulk) -> list[Fetched]:
    """The lock is a statement of its own, so that the others see what its last holder wrote."""
    given = [_parameters(it) for it in requests]
    deals = [it if "table" in it else None for it in given]
    rounds = [it if "round" in it else None for it in given]
    seamless = [it if own.with_account else None for it, own in zip(given, requests, strict=True)]
    answers = plain_sql.run_bulk(
        (lock, given), (SEAT, deals), (DEALT, rounds), (BETS, rounds), (ACCOUNT, seamless)
    )
    return list(map(Fetched, *answers))


def _parameters(request: Request) -> plain_sql.Row:
    player, order = plain_sql.uuid(request.player_id), request.order
    if isinstance(order, Decisions):
        return {"player": player, "round": plain_sql.uuid(order.round_id)}
    names = {"table": order.table, "currency": order.currency, "key": order.idempotency_key}
    return {"player": player, "build": build.DIGEST} | names


def seat_of(request: Request, fetched: Fetched) -> Seat:
    """Call it once the lock is held, since it reads the clock. A few seats need more queries."""
    player_id, order, _ = request
    account = account_in(fetched.account[0]) if fetched.account else None
    if isinstance(order, Decisions):
        played = _played(player_id, fetched.dealt, fetched.bets)
        return _decision_seat(player_id, order, played, account)
    (row,) = fetched.seat
    return _deal_seat(player_id, order, row, account)


def _deal_seat(
    player_id: UUID, order: Deal, row: plain_sql.Row, account: Account | None
) -> DealSeat:
    now = timezone.now()
    table, wallet, seed = TABLE_OFFER.read(row), read_wallet(row), SEED.read(row)
    table.rule_set = OFFER.read(row)
    with_key, last = plain_sql.uuid(row["round_with_key"]), plain_sql.uuid(row["last_round"])
    player, operator = PLAYER.read(row), OPERATOR.read(row)
    session = _ongoing(row, operator, now) or PlaySession.beginning(player, now)
    windows: list[limit_windows.Held] = []
    if not order.free_bet:
        windows += limit_windows.rolling(wallet, now) if row["has_limits"] else []
        windows += limit_windows.of_session(session, wallet)
    return DealSeat(
        # A retry may write the names in another letter case, and must get the same hash.
        order=order._replace(table=table.slug, currency=wallet.currency_id),
        now=now,
        player=player,
        operator=operator,
        session=session,
        table=table,
        table_limit=LIMIT.read_or_none(row),
        closed=bool(row["closed"]),
        wallet=wallet,
        limit_windows=windows,
        open_round=plain_sql.uuid(row["open_round"]),
        last_dealt_at=plain_sql.time(row["last_dealt_at"]),
        is_overtaken=bool(order.round_id and last and last > order.round_id),
        last_bets=() if order.chips else _read_last_bets(table, wallet, order),
        grant=_read_grant(player_id, order.free_bet) if order.free_bet else None,
        round_with_key=read_round(player_id, with_key) if with_key else None,
        # History and rebets go by the order of ids.
        round_id=order.round_id or uuid7(after=last),
        build=BUILD.read(row),
        seed=seed,
        following_seed=seeds.draw(seed.player_id, dealt=seed.dealt + 1),
        account=account,
    )


def _decision_seat(
    player_id: UUID, order: Decisions, played: Played, account: Account | None
) -> DecisionSeat:
    now = timezone.now()
    # A prompt decision in the latest round is in its deal's session, and the round shows its time.
    is_prompt = played.is_latest and now - played.round.created_at < SURELY_IN_SESSION
    session = None if is_prompt else read_session_or_begin(player_id)
    return DecisionSeat(order, now, played, session, account)


def read_session(player_id: UUID) -> SessionSeat:
    (row,) = plain_sql.run(ONLY_SESSION, player=plain_sql.uuid(player_id))
    now, last_dealt_at = timezone.now(), plain_sql.time(row["last_dealt_at"])
    return SessionSeat(_ongoing(row, OPERATOR.read(row), now), PLAYER.read(row), last_dealt_at, now)


def read_session_or_begin(player_id: UUID) -> PlaySession:
    session, player, _, now = read_session(player_id)
    return session or PlaySession.beginning(player, now)


def _ongoing(row: plain_sql.Row, policy: Operator, now: datetime) -> PlaySession | None:
    """The stored session, with the time of its last move, unless it has ended."""
    if not (session := SESSION.read_or_none(row)):
        return None
    if dealt_at := plain_sql.time(row["last_dealt_at"]):
        own = (it for it in plain_sql.from_json(row["last_decisions"]) if it["by"] == BY_PLAYER)
        decided = (datetime.fromisoformat(it["at"]) for it in own)
        session.active_at = max(session.active_at, dealt_at, *decided)
    return session if now < session.ends_at(policy) else None


def _read_last_bets(table: Table, wallet: Wallet, order: Deal) -> list[Bet]:
    """The bets of the player's last round at this table, in this currency, and as free or paid."""
    which = {"player": wallet.player_id, "table": table.id, "currency": wallet.currency_id}
    rows = plain_sql.run(LAST_BETS, **which, is_paid=not order.free_bet)
    return sorted(Bet(**row) for row in rows)


def _read_grant(player_id: UUID, id: UUID) -> Grant | None:
    return Grant.objects.filter(id=id, player=player_id).first()


def read_round(player_id: UUID, round_id: UUID) -> Played:
    ids = [{"player": plain_sql.uuid(player_id), "round": plain_sql.uuid(round_id)}]
    (rows,), (bets,) = plain_sql.run_bulk((DEALT, ids), (BETS, ids))
    return _played(player_id, rows, bets)


def _played(player_id: UUID, rows: list[plain_sql.Row], bets: list[plain_sql.Row]) -> Played:
    if not rows or plain_sql.uuid(rows[0]["r_player_id"]) != plain_sql.uuid(player_id):
        raise NotFound("round")
    row = rows[0]
    round, wallet = ROUND.read(row), read_wallet(row)
    round.table, round.rule_set = TABLE.read(row), RULE_SET.read(row)
    round.currency, round.build = wallet.currency, BUILD.read_or_none(row)
    flags = {name: bool(row[name]) for name in ("void", "is_latest")}
    return Played(round, [Bet(*BET(it)) for it in bets], wallet, row["next_commitment"], **flags)
