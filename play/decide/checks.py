"""Refuses an order, or turns it into a move. Nothing here looks at a hidden card."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from casino.players import accounts
from casino.players.models import PlaySession
from casino.refusals import Conflict, Forbidden, Invalid, Meta
from games.engine.game import Bet, Choice, lacking_main_bet
from games.lookup import no_such_table
from games.models import NextSeed, Round, RuleSet
from play.decide import decisions, free_bets, policy
from play.seats import DealSeat, DecisionSeat, Played, Seat
from wallets import ledger, limits


class Move(NamedTuple):
    """An order that has passed its checks. It holds only while the player's lock is held.

    A deal has opening bets, a decision has choices, a time-out says so, and a retry has none.
    """

    before: Played  # For a deal, a new round with no bets.
    now: datetime
    opening_bets: Sequence[Bet] = ()
    following_seed: NextSeed | None = None
    choices: Sequence[Choice] = ()
    is_time_out: bool = False
    session: PlaySession | None = None  # As the move leaves it, if that must be written.

    @property
    def is_retry(self) -> bool:
        return not (self.opening_bets or self.choices or self.is_time_out)

    @property
    def stake(self) -> int:
        return sum(bet.stake for bet in self.opening_bets) + sum(it.cost for it in self.choices)


def check(seat: Seat) -> Move:
    return _deal(seat) if isinstance(seat, DealSeat) else _decisions(seat)


def time_out(played: Played, now: datetime) -> Move | None:
    return Move(played, now, is_time_out=True) if played.round.choices else None


def _deal(seat: DealSeat) -> Move:
    order, table, seed = seat.order, seat.table, seat.seed
    asked = _asked_bets(seat)
    request_hash = order.hash(asked) if order.idempotency_key else None
    if earlier := seat.round_with_key:
        if earlier.round.request_hash != request_hash:
            raise Conflict("idempotency_conflict", "This key was used for a different deal.")
        return Move(earlier, seat.now)

    _require_may_sit(seat)
    if order.free_bet:
        free_bets.require_available(seat)
    if order.rule_set not in (None, table.rule_set.id):
        raise Conflict("rules_changed", "This table has other rules now. Read them again.")
    bets = _opening_bets(asked, seat)
    policy.require_few_boxes(bets, seat)
    _require_commitment(order.commitment, seed.commitment)
    _require_within_limits(bets, seat)

    round = Round(
        id=seat.round_id,
        player_id=seat.player.id,
        table=table,
        rule_set=table.rule_set,
        currency=seat.wallet.currency,
        free_bet=order.free_bet,
        build=seat.build,
        key_id=seed.key_id,
        salt=seed.salt,
        commitment=seed.commitment,
        client_seed=order.client_seed,
        idempotency_key=order.idempotency_key,
        request_hash=request_hash,
        created_at=seat.now,
        expires_at=seat.now + table.time_limit,
    )
    before = Played(round, [], seat.wallet, seat.following_seed.commitment)
    # Only a session's first deal in a currency changes its row, or the first after a clock's step.
    session = seat.session.by_clock(seat.now)
    is_same = session is seat.session and seat.wallet.currency_id in session.openings
    changed = None if is_same else session.after_move(seat.wallet, seat.now)
    return Move(before, seat.now, bets, seat.following_seed, session=changed)


def _decisions(seat: DecisionSeat) -> Move:
    played = seat.played
    choices = decisions.new_choices(seat.order.decisions, played)
    if choices:
        _require_commitment(seat.order.commitment, played.next_commitment)
    session = seat.session and seat.session.after_move(played.wallet, seat.now)
    return Move(played, seat.now, choices=choices, session=session)


def _require_commitment(named: str | None, following: str) -> None:
    if named not in (None, following):
        raise Conflict("commitment_changed", "That commitment is no longer the next one.")


def _asked_bets(seat: DealSeat) -> list[Bet]:
    """The bets that the order names.

    Only what the game itself allows is checked here. A retry must get its round back even if the
    table has changed since, so the table's own checks are in `_opening_bets`.
    """
    game, currency = seat.table.rule_set.engine, seat.wallet.currency
    bets: dict[tuple[int, str], Bet] = {}
    for index, (box, spot, amount) in enumerate(seat.order.chips):
        if spot not in game.OPENING_SPOTS:
            raise _no_such_spot(seat.table.rule_set, f"bets.{index}.spot")
        if not 1 <= box <= game.BOXES:
            detail = f"The last box in {game.NAME} is {game.BOXES}."
            raise Invalid("max_value", detail, f"bets.{index}.box")
        if (box, spot) in bets:
            detail = f"Box {box} has a bet on {spot} already. Send one, for the total."
            raise Invalid("duplicate_bet", detail, f"bets.{index}.spot")
        bets[box, spot] = Bet(box, spot, currency.units(amount, attr=f"bets.{index}.amount"))
    return list(bets.values())


def _require_may_sit(seat: DealSeat) -> None:
    if not seat.operator.offers_table(seat.table.slug):
        raise no_such_table()
    seat.wallet.currency.require_offered_to(seat.player, seat.operator)
    accounts.require_good_standing(seat.player, seat.now)
    if seat.closed:
        raise Conflict("table_closed", "This table is closed.")
    if seat.table.vip_only and not seat.player.vip:
        raise Forbidden("vip_only", "This table is reserved for VIP players.")
    if seat.open_round:
        detail = f"Finish round {seat.open_round} first."
        raise Conflict("round_in_progress", detail, meta={"round": seat.open_round})
    policy.require_may_deal(seat)


def _opening_bets(asked: Sequence[Bet], seat: DealSeat) -> list[Bet]:
    """Return the bets asked for, or the last round's for a rebet, if the table accepts them."""
    currency, limit = seat.wallet.currency, seat.table_limit
    if limit is None:
        raise Invalid("currency_not_offered", f"This table takes no {currency}.", "currency")
    rule_set = seat.table.rule_set
    game = rule_set.engine
    bets = asked or [bet for bet in seat.last_bets if bet.spot in game.OPENING_SPOTS]
    if not bets:
        raise Conflict("nothing_to_rebet", f"No round has been played here in {currency}.")
    if seat.grant:
        free_bets.require_its_bet(bets, seat.grant, game, currency)

    money, steps = currency.format_with_code, rule_set.stake_steps
    for index, bet in enumerate(bets):
        if bet.spot not in steps:
            raise _no_such_spot(rule_set, f"bets.{index}.spot" if asked else "rebet")
        attr = f"bets.{index}.amount" if asked else "rebet"
        is_side_bet = bet.spot in game.SIDE_BETS
        least, most = limit.minimum, limit.maximum_of_side_bet if is_side_bet else limit.maximum
        # A grant keeps the amount that it was given with, whatever the table takes by now.
        if not (seat.grant or least <= bet.stake <= most):
            meta: Meta = {"minimum": currency.format(least), "maximum": currency.format(most)}
            if bet.stake < least:
                detail = f"{money(bet.stake)} is below this table's minimum of {money(least)}."
                raise Invalid("stake_below_minimum", detail, attr, meta=meta)
            maximum = f"maximum of {money(most)}{' for a side bet' if is_side_bet else ''}"
            detail = f"{money(bet.stake)} is above this table's {maximum}."
            raise Invalid("stake_above_maximum", detail, attr, meta=meta)
        if bet.stake % steps[bet.spot]:
            detail = (
                f"A stake on {bet.spot} must be a multiple of {money(steps[bet.spot])}, "
                "so that no payout is rounded."
            )
            raise Invalid("stake_off_step", detail, attr)
    if side_bet := lacking_main_bet(game, bets):
        box, spot, *_ = side_bet
        detail = f"A bet on {spot} needs one on {game.SIDE_BETS[spot]}, which box {box} lacks."
        raise Invalid("main_bet_missing", detail, f"bets.{bets.index(side_bet)}.spot")
    return sorted(bets)


def _require_within_limits(bets: Sequence[Bet], seat: DealSeat) -> None:
    """Refuse a deal that the player's limits or wallet cannot take, however the cards fall.

    The limits are checked against the most that could be staked, and the room in the wallet against
    the most that could be won. So a refusal reveals nothing about the cards, and no limit has to
    stop a raise in the middle of a round. Whether there are funds is for the move's `Funding`.
    """
    game, rules = seat.table.rule_set.engine, seat.table.rule_set.rules
    wager = sum(bet.stake + game.follow_up(rules, bet) for bet in bets)
    for window, in_open_rounds in seat.limit_windows:
        limits.require_within(window, seat.wallet, wager, seat.now, committed=in_open_rounds)
    ledger.require_room(seat.wallet, sum(game.top_payout(rules, bet) for bet in bets), attr="bets")


def _no_such_spot(rule_set: RuleSet, attr: str) -> Invalid:
    detail = f"In {rule_set.engine.NAME} at this table, send one of: {', '.join(rule_set.spots)}."
    return Invalid("invalid_choice", detail, attr)
