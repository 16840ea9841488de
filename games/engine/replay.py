"""Plays a round from its seeds. Play, the audit, the admin and `verify_round` all call this.

>>> from games.engine import red_dog
>>> seeds = {"server_seed": "00" * 32, "client_seed": ""}
>>> replay(red_dog, red_dog.DEFAULT_RULES, **seeds, bets=[Bet(1, "bet", 100)], decisions=[]).drawn
['6h', '6s', '8h']
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from games.engine import shuffle
from games.engine.cards import Card
from games.engine.game import Bet, Game, Position, opening_bets


class Replay(NamedTuple):
    position: Position
    drawn: list[Card]  # This includes face-down cards, so never show it while the round is open.


class Owed(NamedTuple):
    """A ledger entry that a bet calls for. The amount is signed as the player sees it."""

    kind: str
    box: int
    spot: str
    amount: int


def replay(
    game: Game,
    rules: Any,
    *,
    server_seed: str,
    client_seed: str,
    bets: Iterable[Bet],
    decisions: Iterable[Mapping[str, Any]],
) -> Replay:
    """Where the round stands after these decisions, each of which has a `box` and an `action`.

    Only the opening stakes are taken from `bets`. Raises and results are worked out afresh.
    """
    drawn: list[Card] = []

    def shoe() -> Iterator[Card]:
        for card in shuffle.shoe(server_seed, client_seed, game.decks(rules)):
            drawn.append(card)
            yield card

    actions = {decision["box"]: decision["action"] for decision in decisions}
    return Replay(game.play(rules, shoe(), opening_bets(game, bets), actions), drawn)


def owed(bets: Iterable[Bet]) -> Iterator[Owed]:
    """What the ledger must hold for these bets: each stake, and each payout that is not zero.

    >>> [(it.kind, it.amount) for it in owed([Bet(1, "bet", 100).win(5)])]
    [('stake', -100), ('payout', 600)]
    """
    for bet in bets:
        yield Owed("stake", bet.box, bet.spot, -bet.stake)
        if bet.payout:
            yield Owed("payout", bet.box, bet.spot, bet.payout)
