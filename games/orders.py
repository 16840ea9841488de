"""A request for a deal, and the checks on it. None of them looks at a card."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from casino.players import accounts
from casino.refusals import Conflict, Forbidden, Invalid, Meta
from games import sql
from games.engine.game import Bet
from games.models import RuleSet, Table, TierLimit
from games.sql import Seat
from wallets import ledger, limits
from wallets.models import Currency


class Chips(NamedTuple):
    """A bet as the request gave it, before its amount is converted to minor units."""

    box: int
    spot: str
    amount: Decimal


class Order(NamedTuple):
    table: str
    currency: str
    chips: Sequence[Chips]  # An order with no chips asks for a rebet.
    client_seed: str = ""
    commitment: str | None = None
    key: str | None = None
    key_spellings: Sequence[str] = ()  # Up to four forms in which a round may have stored `key`.
    rule_set: int | None = None  # The rules that the player was shown.

    def hash(self, bets: Sequence[Bet]) -> str:
        """Hash the order, to tell a retry from a different deal that reuses its idempotency key.

        Rounds store this hash, so never change how it is computed.
        """
        stakes = sorted((bet.box, bet.spot, bet.stake) for bet in bets)
        fields = [self.table, self.currency, stakes, self.client_seed, self.commitment]
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


def table_named(slug: str) -> Table:
    for spelling in (slug, slug.lower()):
        if table := Table.objects.filter(slug=spelling).first():
            return table
    raise no_such_table()


def read_bets(order: Order, seat: Seat) -> list[Bet]:
    """The bets that the order names.

    Only what the game itself allows is checked here. A retry must get its round back even if the
    table has changed since, so the table's own checks are in `opening_bets`.
    """
    game, currency = seat.table.rule_set.engine, seat.wallet.currency
    bets: dict[tuple[int, str], Bet] = {}
    for index, (box, spot, amount) in enumerate(order.chips):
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


def require_seat(seat: Seat, now: datetime) -> None:
    if not seat.operator.offers_table(seat.table.slug):
        raise no_such_table()
    seat.wallet.currency.require_offered_by(seat.operator)
    accounts.require_good_standing(seat.player, now)
    if seat.closed:
        raise Conflict("table_closed", "This table is closed.")
    if seat.table.vip_only and not seat.player.vip:
        raise Forbidden("vip_only", "This table is reserved for VIP players.")
    if seat.open_round:
        detail = f"Finish round {seat.open_round} at this table first."
        raise Conflict("round_in_progress", detail, meta={"round": seat.open_round})
    if seat.last_dealt_at and seat.table.min_deal_interval:
        interval, since = seat.table.min_deal_interval, (now - seat.last_dealt_at).total_seconds()
        # If the clock was put back, the last deal can be dated far in the future. `abs` keeps the
        # player from having to wait until then.
        if abs(since) < interval:
            detail = f"Wait {ceil(interval - since)} s before the next deal."
            until = seat.last_dealt_at + timedelta(seconds=interval)
            raise Conflict("deal_too_soon", detail, meta={"until": until})


def opening_bets(asked: Sequence[Bet], seat: Seat) -> list[Bet]:
    """Return the bets asked for, or the last round's for a rebet, if the table accepts them."""
    currency, limit = seat.wallet.currency, seat.limit
    if limit is None:
        raise Invalid("currency_not_offered", f"This table takes no {currency}.", "currency")
    rule_set = seat.table.rule_set
    spots = rule_set.engine.OPENING_SPOTS
    bets = asked or [bet for bet in sql.read_last_bets(seat) if bet.spot in spots]
    if not bets:
        raise Conflict("nothing_to_rebet", f"No round has been played here in {currency}.")

    money, steps = currency.format_with_code, rule_set.stake_steps
    for index, bet in enumerate(bets):
        if bet.spot not in steps:
            raise _no_such_spot(rule_set, f"bets.{index}.spot" if asked else "rebet")
        attr = f"bets.{index}.amount" if asked else "rebet"
        if bet.stake < limit.minimum:
            detail = f"{money(bet.stake)} is below this table's minimum of {money(limit.minimum)}."
            raise Invalid("stake_below_minimum", detail, attr, meta=_bounds(limit, currency))
        if bet.stake > limit.maximum:
            detail = f"{money(bet.stake)} is above this table's maximum of {money(limit.maximum)}."
            raise Invalid("stake_above_maximum", detail, attr, meta=_bounds(limit, currency))
        if bet.stake % steps[bet.spot]:
            detail = (
                f"A stake on {bet.spot} must be a multiple of {money(steps[bet.spot])}, "
                "so that no payout is rounded."
            )
            raise Invalid("stake_off_step", detail, attr)
    return sorted(bets)


def require_means(bets: Sequence[Bet], seat: Seat, now: datetime) -> None:
    """Refuse a deal that the player's limits or wallet cannot take, however the cards fall.

    The limits are checked against the most that could be staked, and the room in the wallet against
    the most that could be won. So a refusal reveals nothing about the cards, and no limit has to
    stop a raise in the middle of a round. The balance need cover only the opening bets, and that of
    a clearing wallet is for its operator to check.
    """
    game, rules = seat.table.rule_set.engine, seat.table.rule_set.rules
    stakes = sum(bet.stake for bet in bets)
    wager = stakes + sum(map(game.follow_up, bets))
    if seat.has_limits:
        for window, in_open_rounds in sql.read_windows(seat.wallet, now):
            limits.require_within(window, seat.wallet, wager, now, committed=in_open_rounds)
    if not seat.wallet.clearing:
        ledger.require_funds(seat.wallet, stakes)
    ledger.require_room(seat.wallet, sum(game.top_payout(rules, bet) for bet in bets), attr="bets")


def no_such_table() -> Invalid:
    return Invalid("does_not_exist", "There is no such table. GET /tables lists them.", "table")


def _bounds(limit: TierLimit, currency: Currency) -> Meta:
    return {"minimum": currency.format(limit.minimum), "maximum": currency.format(limit.maximum)}


def _no_such_spot(rule_set: RuleSet, attr: str) -> Invalid:
    detail = f"In {rule_set.engine.NAME} at this table, send one of: {', '.join(rule_set.spots)}."
    return Invalid("invalid_choice", detail, attr)
