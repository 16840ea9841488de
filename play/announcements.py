"""Tells the operator how a round ended."""

from collections.abc import Sequence

from casino import outbox
from casino.event_log import events
from games.engine import game
from games.models import Bet, Round

Bets = Sequence[Bet | game.Bet]


def ended(rounds: Sequence[tuple[Round, Bets]]) -> None:
    news = []
    for round, bets in rounds:
        news.append(_news(outbox.Type.ROUND_ENDED, round, bets))
        paid = sum(bet.payout or 0 for bet in bets)
        if round.currency.large_win and paid >= round.currency.large_win:
            news.append(_news(outbox.Type.ROUND_LARGE_WIN, round, bets))
            events.record(
                "large_win",
                by=events.SYSTEM,
                player_id=round.player_id,
                subject=str(round.id),
                after={"paid": round.currency.format_with_code(paid)},
            )
    outbox.publish_all(news)


def voided(round: Round, bets: Bets, *, was_open: bool) -> None:
    """Every round ends once, so an operator can add up the ends and take away the voids."""
    ending = [_news(outbox.Type.ROUND_ENDED, round, bets)] if was_open else []
    outbox.publish_all([*ending, _news(outbox.Type.ROUND_VOIDED, round, bets)])


def _news(type: outbox.Type, round: Round, bets: Bets) -> outbox.News:
    money = round.currency.format
    data = {
        "round": str(round.id),
        "table": round.table.slug,
        "currency": round.currency.code,
        "staked": money(sum(bet.stake for bet in bets)),
        "paid": money(sum(bet.payout or 0 for bet in bets)),
    }
    if round.free_bet:
        data |= {"free_bet": str(round.free_bet), "won": money(game.winnings(bets))}
    return outbox.News(type, round.player_id, data)
