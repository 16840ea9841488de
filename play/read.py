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
from games.models import Table
from play import limit_windows
from play.orders import Deal, Decisions, Order, Request
from play.seat_sql import (
    BETS,
    BUILD,
    DEALT,
    LAST_BETS,
    LIMIT,
    LOCK_IF_FREE,
    OFFER,
    ONLY_SESSION,
    OPERATOR,
    ROUND,
    RULE_SET,
    SEAT,
    SEED,
    SESSION,
    TABLE,
    TABLE_OFFER,
    WAIT_FOR_LOCK,
)
from play.seats import DealSeat, DecisionSeat, Played, Seat, SessionSeat
from seamless.sql import ACCOUNT, Account, account_in
from wallets import ledger
from wallets.models import Currency, Wallet
from wallets.sql import read_wallet

# No session ends this soon after a deal: it is the least `idle_minutes`.
SURELY_IN_SESSION = timedelta(minutes=1)

BET = itemgetter(*Bet._fields)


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
    if isinstance(order := request.order, Decisions) or fetched.seat:
        return seat_of(request, fetched)
    # The order names something unknown or in another letter case, or this is a first deal.
    player = accounts.find(request.player_id)
    table, currency = table_named(order.table), Currency.named(order.currency)
    ledger.wallet_of(player, currency)
    seeds.next_seed(player.id)
    request = request._replace(order=order._replace(table=table.slug, currency=currency.code))
    (fetched,) = _fetch([request], WAIT_FOR_LOCK)
    if not fetched.seat:
        builds.record_start()  # Nothing else can be missing now.
        (fetched,) = _fetch([request], WAIT_FOR_LOCK)
    if not fetched.seat:
        raise RuntimeError(f"The seat of player {request.player_id} cannot be read.")
    return seat_of(request, fetched)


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
