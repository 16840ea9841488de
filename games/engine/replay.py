"""Plays a round from its seeds. Play, the audit, the admin and `verify_round` all call this.

>>> from games.engine import red_dog
>>> seeds = {"server_seed": "00" * 32, "client_seed": ""}
>>> replay(red_dog, red_dog.DEFAULT_RULES, **seeds, bets=[Bet(1, "bet", 100)], decisions=[]).drawn
['6h', '6s', '8h']
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from games.engine import shuffle
from games.engine.cards import Card, Shoe
from games.engine.game import Bet, Choice, Decision, Game, opening_bets

PLAYER, TIME_LIMIT = "player", "time_limit"  # Who made a decision.


class NotAllowed(ValueError):
    pass


class Replay:
    """A round in play. It takes only the decisions that its position allows."""

    def __init__(self, game: Game, rules: Any, shoe: Shoe, bets: Iterable[Bet]) -> None:
        """Only the opening stakes are taken from `bets`. All else is worked out afresh."""
        self.game, self.rules = game, rules
        self.drawn: list[Card] = []  # With face-down cards, so never show it in an open round.
        self._play = game.play(rules, _noting(shoe, self.drawn), opening_bets(game, bets))
        self.position = next(self._play)

    def choice(self, decision: Decision) -> Choice | None:
        return next((it for it in self.position.choices if it[:2] == decision), None)

    def decide(self, decision: Decision, by: str = PLAYER) -> None:
        if not self.choice(decision) and not (by == TIME_LIMIT and decision == self.time_out()):
            raise NotAllowed(f"{decision.action} is not a choice on box {decision.box}.")
        self.position = self._play.send(decision)

    def time_out(self) -> Decision | None:
        """What the house would do next. A player may not be offered it."""
        return self.game.time_out(self.rules, self.position) if self.position.choices else None


def replay(
    game: Game,
    rules: Any,
    *,
    server_seed: str,
    client_seed: str,
    bets: Iterable[Bet],
    decisions: Iterable[Mapping[str, Any]],
) -> Replay:
    """The round after these decisions, as it stores them: each has `action`, `box` and `by`."""
    played = Replay(game, rules, shuffle.shoe(server_seed, client_seed, game.decks(rules)), bets)
    for made in decisions:
        played.decide(Decision(made["action"], made["box"]), made["by"])
    return played


def _noting(shoe: Shoe, drawn: list[Card]) -> Shoe:
    for card in shoe:
        drawn.append(card)
        yield card


class Owed(NamedTuple):
    """A ledger entry that a bet calls for. The amount is signed as the player sees it."""

    kind: str
    box: int
    spot: str
    amount: int


def owed(bets: Iterable[Bet]) -> Iterator[Owed]:
    """What the ledger must hold for these bets: each stake, and each payout that is not zero.

    >>> [(it.kind, it.amount) for it in owed([Bet(1, "bet", 100).win(5)])]
    [('stake', -100), ('payout', 600)]
    """
    for bet in bets:
        yield Owed("stake", bet.box, bet.spot, -bet.stake)
        if bet.payout:
            yield Owed("payout", bet.box, bet.spot, bet.payout)
