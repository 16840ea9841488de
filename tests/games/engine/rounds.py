"""Plays a round on chosen cards."""

from games.engine.game import Decision
from games.engine.replay import Replay


def played(game, cards, bets, *decisions, **rules):
    """The position after these decisions. Each is (action, box), or an action on box 1."""
    shoe = iter(cards.split() if isinstance(cards, str) else cards)
    round = Replay(game, game.DEFAULT_RULES | rules, shoe, bets)
    for decision in decisions:
        round.decide(Decision(decision, 1) if isinstance(decision, str) else Decision(*decision))
    return round.position


def finished(game, rules, shoe, bets, choose):
    """The ended round. `choose` takes a position, and returns a choice or a decision."""
    round = Replay(game, rules, shoe, bets)
    while round.position.choices:
        round.decide(Decision(*choose(round.position)[:2]))
    return round.position


def always(action):
    return lambda position: Decision(action, position.choices[0].box)
