"""A request for a deal, and the checks on it. None of them looks at a card."""

import hashlib
import json
from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import NamedTuple

from casino.players import accounts
from casino.players.models import Player
from casino.refusals import Conflict, Forbidden, Invalid
from games.engine.game import Bet, Game
from games.models import Round, Table
from wallets import limits
from wallets.models import Currency, Wallet


class Order(NamedTuple):
    table: Table
    currency: Currency
    bets: Sequence[Bet] | None  # None asks for a rebet.
    client_seed: str = ""
    commitment: str | None = None
    key: str | None = None

    def hash(self) -> str:
        """The same for requests that mean the same. Rounds store it: never change it."""
        bets = sorted((bet.box, bet.spot, bet.stake) for bet in self.bets or ())
        fields = [self.table.slug, self.currency.code, bets, self.client_seed, self.commitment]
        return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


def require_known_spots(order: Order) -> None:
    game, taken = order.table.rule_set.engine, set()
    for index, bet in enumerate(order.bets or ()):
        if bet.spot not in game.OPENING_SPOTS:
            detail = f"In {game.NAME}, send one of: {', '.join(game.OPENING_SPOTS)}."
            raise Invalid("invalid_choice", detail, f"bets.{index}.spot")
        if not 1 <= bet.box <= game.BOXES:
            detail = f"The last box in {game.NAME} is {game.BOXES}."
            raise Invalid("max_value", detail, f"bets.{index}.box")
        if (bet.box, bet.spot) in taken:
            detail = f"Box {bet.box} has a bet on {bet.spot} already. Send one, for the total."
            raise Invalid("duplicate_bet", detail, f"bets.{index}.spot")
        taken.add((bet.box, bet.spot))


def require_seat(player: Player, table: Table, now: datetime) -> None:
    accounts.require_good_standing(player, now)
    if not table.is_dealing:
        raise Conflict("table_closed", "This table is closed.")
    if table.vip_only and not player.vip:
        raise Forbidden("vip_only", "This table is reserved for VIP players.")
    if unfinished := Round.objects.filter(player=player, table=table, ended_at=None).first():
        raise Conflict("round_in_progress", f"Finish round {unfinished.id} at this table first.")
    if table.min_deal_interval and (last := player.rounds.order_by("id").last()):
        wait = table.min_deal_interval - (now - last.created_at).total_seconds()
        if wait > 0:
            raise Conflict("deal_too_soon", f"Wait {ceil(wait)} s before the next deal.")


def opening_bets(player: Player, order: Order) -> Sequence[Bet]:
    """The bets to place, within the limits of the day."""
    bets = order.bets or _last_bets(player, order)
    limit = order.table.tier.limits.filter(currency=order.currency).first()
    if limit is None:
        raise Invalid("currency_not_offered", f"This table takes no {order.currency}.", "currency")
    spell = order.currency.spell
    for index, bet in enumerate(bets):
        attr = f"bets.{index}.amount" if order.bets else "rebet"
        if bet.stake < limit.minimum:
            detail = f"{spell(bet.stake)} is below this table's minimum of {spell(limit.minimum)}."
            raise Invalid("stake_below_minimum", detail, attr)
        if bet.stake > limit.maximum:
            detail = f"{spell(bet.stake)} is above this table's maximum of {spell(limit.maximum)}."
            raise Invalid("stake_above_maximum", detail, attr)
    return sorted(bets)


def require_within_limits(wallet: Wallet, game: Game, bets: Sequence[Bet], now: datetime) -> None:
    """Count every raise that could follow, so that no limit need ever stop a decision."""
    unfinished = Round.objects.filter(
        player=wallet.player_id, currency=wallet.currency, ended_at=None
    )
    choices = dict(unfinished.values_list("id", "choices"))
    limits.require_wager_allowed(
        wallet,
        sum(bet.stake + game.follow_up(bet) for bet in bets),
        now,
        open_rounds=list(choices),
        to_come=sum(choice["cost"] for each in choices.values() for choice in each),
    )


def _last_bets(player: Player, order: Order) -> list[Bet]:
    last = player.rounds.filter(table=order.table, currency=order.currency).order_by("id").last()
    if last is None:
        raise Conflict("nothing_to_rebet", f"No round has been played here in {order.currency}.")
    opening = last.bets.filter(spot__in=last.rule_set.engine.OPENING_SPOTS)
    return [Bet(bet.box, bet.spot, bet.stake) for bet in opening]
