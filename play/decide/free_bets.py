"""Judges a free deal by its grant. A round that has been dealt never needs the grant again."""

from collections.abc import Sequence

from casino.refusals import Conflict, Invalid
from free_bets import terms
from free_bets.models import Grant
from games.engine.game import Bet, Game
from play.seats import DealSeat
from wallets.models import Currency

WHY_NOT = {
    Grant.Status.USED: "These free bets have all been played.",
    Grant.Status.EXPIRED: "These free bets have expired.",
    Grant.Status.CANCELLED: "These free bets have been cancelled.",
}


def require_available(seat: DealSeat) -> None:
    if not (grant := seat.grant):
        detail = "You have no such free bets. GET /me/free-bets lists yours."
        raise Invalid("does_not_exist", detail, "free_bet")
    terms.require_allowed(seat.operator)
    if why := WHY_NOT.get(grant.status_at(seat.now)):
        raise Conflict("free_bet_unavailable", why)
    if seat.table.slug not in grant.tables:
        raise Invalid("invalid", f"These free bets are for: {', '.join(grant.tables)}.", "table")
    if seat.wallet.currency_id != grant.currency_id:
        raise Invalid("invalid", f"These free bets are in {grant.currency_id}.", "currency")


def require_its_bet(bets: Sequence[Bet], grant: Grant, game: Game, currency: Currency) -> None:
    if len(bets) > 1:
        raise Invalid("max_length", "A free round has one bet.", "bets")
    if bets[0].spot not in game.MAIN_SPOTS:
        detail = f"A free bet goes on {' or '.join(game.MAIN_SPOTS)}."
        raise Invalid("invalid_choice", detail, "bets.0.spot")
    if bets[0].stake != grant.amount:
        detail = f"Each of these free bets is {currency.format_with_code(grant.amount)}."
        raise Invalid("invalid", detail, "bets.0.amount")
