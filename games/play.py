"""Deals and decisions. Each runs the game's engine and books the money, under the player's lock."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from casino.ids import uuid7
from casino.players import accounts
from casino.refusals import Conflict, Invalid
from games import announcements, orders, seeds, sql
from games.engine.game import Bet, Choice
from games.engine.replay import replay
from games.models import Round
from games.sql import Played
from wallets import clearing, ledger
from wallets.chain import Movement
from wallets.models import Currency, Wallet

# For a clearing wallet: given a step's stakes and payouts, it adds the transfers in and out.
Clear = Callable[[Round, Wallet, list[Movement]], list[Movement]]


class Decision(NamedTuple):
    action: str
    box: int | None = None  # It may be left out if only one box was dealt.


class Move(NamedTuple):
    """A deal or a decision that has passed its checks. It holds only while the lock is held."""

    round: Round
    wallet: Wallet
    stake: int
    make: Callable[[Clear | None], Played]
    is_deal: bool = False


def deal(player_id: UUID, order: orders.Order) -> Played:
    with accounts.locked_unread(player_id):
        return _make_here(check_deal(order, player_id))


def cancel_deal(player_id: UUID, key: str, commitment: str) -> tuple[UUID | None, str]:
    """Return the round that a deal made, if any, and the player's next commitment.

    If it made none, it never will: the commitment is replaced. That also stops any decision that
    names it.
    """
    with accounts.locked(player_id):
        rounds = Round.objects.filter(player=player_id, idempotency_key=key)
        made, seed = rounds.values_list("id", flat=True).first(), seeds.next_seed(player_id)
        if not made and seed.commitment == commitment:
            seed = seeds.draw(player_id, dealt=seed.dealt)
            sql.update_seed(seed)
        return made, seed.commitment


def decide(player_id: UUID, round_id: UUID, action: str, box: int | None = None) -> Played:
    return decide_all(player_id, round_id, [Decision(action, box)])


def decide_all(
    player_id: UUID, round_id: UUID, decisions: Sequence[Decision], commitment: str | None = None
) -> Played:
    """Take all the decisions, or none. One that has been taken already is passed over."""
    with accounts.locked_unread(player_id):
        return _make_here(check_decisions(decisions, commitment, player_id, round_id))


def check_deal(order: orders.Order, player_id: UUID, round_id: UUID | None = None) -> Move:
    """`round_id` is for a round whose id has been told to an operator's wallet already."""
    seat = _seat(player_id, order)
    now = timezone.now()
    # A retry may spell the names in another letter case, and must get the same hash.
    order = order._replace(table=seat.table.slug, currency=seat.wallet.currency_id)
    asked = orders.read_bets(order, seat)
    request_hash = order.hash(asked) if order.key else None

    if seat.round_with_key:
        earlier = sql.read_round(player_id, seat.round_with_key)
        if earlier.round.request_hash != request_hash:
            raise Conflict("idempotency_conflict", "This key was used for a different deal.")
        return _made_already(earlier)

    orders.require_seat(seat, now)
    if order.rule_set not in (None, seat.table.rule_set.id):
        raise Conflict("rules_changed", "This table has other rules now. Read them again.")
    opening = orders.opening_bets(asked, seat)
    _require_next(order.commitment, seat.seed.commitment)
    orders.require_means(opening, seat, now)

    round = Round(
        id=round_id or uuid7(after=seat.last_round),  # History and rebets go by the order of ids.
        player_id=seat.player.id,
        table=seat.table,
        rule_set=seat.table.rule_set,
        currency=seat.wallet.currency,
        key_id=seat.seed.key_id,
        salt=seat.seed.salt,
        commitment=seat.seed.commitment,
        client_seed=order.client_seed,
        idempotency_key=order.key,
        request_hash=request_hash,
        created_at=now,
        expires_at=now + seat.table.time_limit,
    )
    stake = sum(bet.stake for bet in opening)
    return Move(round, seat.wallet, stake, partial(_deal, round, seat, opening), is_deal=True)


def check_decisions(
    decisions: Sequence[Decision], commitment: str | None, player_id: UUID, round_id: UUID
) -> Move:
    played = sql.read_round(player_id, round_id)
    made = {(it["action"], it["box"]) for it in played.round.decisions}
    choices = [
        _choice(played.round, action, box)
        for box, action in _by_box(decisions, played.bets).items()
        if (action, box) not in made
    ]
    if not choices:
        return _made_already(played)
    _require_next(commitment, played.next_commitment)
    cost = sum(choice.cost for choice in choices)
    if not played.wallet.clearing:
        ledger.require_funds(played.wallet, cost)
    return Move(played.round, played.wallet, cost, partial(_take, played, choices, "player"))


def time_out(player_id: UUID, round_id: UUID) -> None:
    """Finish a round, if it is still open, with each box's first choice that costs nothing."""
    with accounts.locked(player_id) as player:
        played = sql.read_round(player.id, round_id)
        free: dict[int, Choice] = {}
        for choice in played.round.choices:
            if not choice["cost"]:
                free.setdefault(choice["box"], Choice(**choice))
        if free:
            _take(played, list(free.values()), "time_limit", None)


def _require_next(named: str | None, following: str) -> None:
    if named not in (None, following):
        raise Conflict("commitment_changed", "That commitment is no longer the next one.")


def _make_here(move: Move) -> Played:
    if move.wallet.clearing:
        detail = "The operator holds this player's money, so play it with a token, through the API."
        raise Conflict("wallet_at_operator", detail)
    return move.make(None)


def _made_already(played: Played) -> Move:
    return Move(played.round, played.wallet, 0, lambda clear: played._replace(replayed=True))


def _seat(player_id: UUID, order: orders.Order) -> sql.Seat:
    keys = order.key_spellings or ([] if order.key is None else [order.key])
    read = partial(sql.read_seat, player_id, keys=keys)
    if seat := read(order.table, order.currency):
        return seat
    # The order names something unknown or in another letter case, or this is a first deal.
    player = accounts.find(player_id)
    table, currency = orders.table_named(order.table), Currency.named(order.currency)
    ledger.wallet_of(player, currency)
    seeds.next_seed(player.id)
    if seat := read(table.slug, currency.code):
        return seat
    raise RuntimeError(f"The seat of player {player.id} at {table} cannot be read.")


def _by_box(decisions: Sequence[Decision], bets: Sequence[Bet]) -> dict[int, str]:
    actions: dict[int, str] = {}
    for index, (action, named) in enumerate(decisions):
        attr = f"decisions.{index}.box" if len(decisions) > 1 else "box"
        box = named or _only_box(bets, attr)
        if box in actions:
            detail = f"Box {box} is in the list already. Send one decision for each box."
            raise Invalid("invalid", detail, attr)
        actions[box] = action
    return actions


def _only_box(bets: Sequence[Bet], attr: str) -> int:
    box, *others = {bet.box for bet in bets}
    if others:
        raise Invalid("required", "Several boxes were dealt: say which one.", attr)
    return box


def _choice(round: Round, action: str, box: int) -> Choice:
    choices = [Choice(**choice) for choice in round.choices]
    for choice in choices:
        if (choice.action, choice.box) == (action, box):
            return choice
    offered = ", ".join(f"{choice.action} on box {choice.box}" for choice in choices)
    detail = f"The choices now are: {offered}." if choices else "This round has ended."
    raise Conflict("action_not_allowed", detail)


def _deal(round: Round, seat: sql.Seat, opening: Sequence[Bet], clear: Clear | None) -> Played:
    bets = _advance(round, seat.wallet, opening, clear, placed=[], now=round.created_at)
    sql.insert_round(round)
    following = seeds.draw(round.player_id, dealt=seat.seed.dealt + 1)
    sql.update_seed(following)
    return Played(round, bets, seat.wallet, following.commitment)


def _take(played: Played, choices: Sequence[Choice], by: str, clear: Clear | None) -> Played:
    round, now = played.round, timezone.now()
    round.decisions += [
        {"action": choice.action, "box": choice.box, "by": by, "at": now.isoformat()}
        for choice in choices
    ]
    bets = _advance(round, played.wallet, played.bets, clear, placed=played.bets, now=now)
    sql.update_round(round)
    return played._replace(bets=bets)


def _advance(
    round: Round,
    wallet: Wallet,
    bets: Sequence[Bet],
    clear: Clear | None,
    *,
    placed: Sequence[Bet],
    now: datetime,
) -> Sequence[Bet]:
    """Play the round from its seeds, and write the bets and entries that are new since `placed`.

    The caller saves the round afterwards, because the database refuses bets on an ended round.
    """
    server_seed = seeds.server_seed(round)
    position = replay(
        round.rule_set.engine,
        round.rule_set.rules,
        server_seed=server_seed,
        client_seed=round.client_seed,
        bets=bets,
        decisions=round.decisions,
    ).position

    round.state = position.state
    round.choices = [choice._asdict() for choice in position.choices]
    round.to_come = sum(choice.cost for choice in position.choices)
    _book(round, wallet, position.bets, placed, clear, now)
    if not position.choices:
        round.server_seed, round.ended_at = server_seed, now
        announcements.ended(round, position.bets)
    return position.bets


def _book(
    round: Round,
    wallet: Wallet,
    standing: Sequence[Bet],
    placed: Sequence[Bet],
    clear: Clear | None,
    now: datetime,
) -> None:
    before = {(bet.box, bet.spot): bet.result for bet in placed}
    new = [bet for bet in standing if (bet.box, bet.spot) not in before]
    settled = [bet for bet in standing if bet.result and not before.get((bet.box, bet.spot))]
    if new:
        sql.insert_bets(round.id, new, now)
    if waiting := [bet for bet in settled if (bet.box, bet.spot) in before]:
        sql.settle_bets(round.id, waiting, now)

    account = round.table.house_account
    terms = round.rule_set.terms(round.commitment, round.client_seed)
    stakes = [Movement("stake", -it.stake, account, round.id, it.box, it.spot, terms) for it in new]
    payouts = [
        Movement("payout", it.payout, account, round.id, it.box, it.spot)
        for it in settled
        if it.payout
    ]
    movements = stakes + payouts
    if wallet.clearing:
        movements = (clear or clearing.function("clear"))(round, wallet, movements)
    in_play = sum(bet.stake for bet in new) - sum(bet.stake for bet in settled)
    ledger.post(wallet, movements, now=now, in_play=in_play)
