"""Tells the operator how a round ended."""

from collections.abc import Sequence

from casino import outbox
from casino.event_log import events
from games.engine import game
from games.models import Bet, Round

Bets = Sequence[Bet | game.Bet]


def ended(round: Round, bets: Bets) -> None:
    _publish(outbox.Type.ROUND_ENDED, round, bets)
    paid = sum(bet.payout or 0 for bet in bets)
    if round.currency.large_win and paid >= round.currency.large_win:
        _publish(outbox.Type.ROUND_LARGE_WIN, round, bets)
        events.record(
            "large_win",
            by=events.SYSTEM,
            player_id=round.player_id,
            subject=str(round.id),
            after={"paid": round.currency.format_with_code(paid)},
        )


def voided(round: Round, bets: Bets, *, was_open: bool) -> None:
    """Every round ends once, so an operator can add up the ends and take away the voids."""
    if was_open:
        _publish(outbox.Type.ROUND_ENDED, round, bets)
    _publish(outbox.Type.ROUND_VOIDED, round, bets)


def _publish(type: outbox.Type, round: Round, bets: Bets) -> None:
    free = {}
    if round.free_bet:
        free = {"free_bet": round.free_bet, "won": round.currency.format(game.winnings(bets))}
    outbox.publish(
        type,
        round.player_id,
        round=round.id,
        table=round.table.slug,
        currency=round.currency.code,
        staked=round.currency.format(sum(bet.stake for bet in bets)),
        paid=round.currency.format(sum(bet.payout or 0 for bet in bets)),
        **free,
    )
