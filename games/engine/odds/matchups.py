"""Counts the dealer's hands that fail to qualify, lose, tie or win against each player's hand.

A set of hands is stored as an integer with one bit for each of the 22,100 three-card hands, weakest
first. A few bitwise ANDs then sort the dealer's 18,424 possible hands into those four kinds.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations

from games.engine.cards import DECK, Card
from games.engine.hands import Hand, hand
from games.engine.odds.counting import Deal

Qualifier = Callable[[Hand], bool]


class Matchups:
    def __init__(self, qualifies: Qualifier) -> None:
        self.hands = sorted(combinations(DECK, 3), key=hand)
        self.every = (1 << len(self.hands)) - 1
        self.holding = dict.fromkeys(DECK, 0)
        self.equal_to: dict[Hand, int] = {}
        for place, cards in enumerate(self.hands):
            strength, bit = hand(cards), 1 << place
            self.equal_to[strength] = self.equal_to.get(strength, 0) | bit
            for card in cards:
                self.holding[card] |= bit

        qualifying = sum(equal for dealer, equal in self.equal_to.items() if qualifies(dealer))
        self.against: dict[Hand, dict[str, int]] = {}
        lower = 0
        for player, equal in self.equal_to.items():
            self.against[player] = {
                "dealer does not qualify": self.every & ~qualifying,
                "dealer lower": qualifying & lower,
                "dealer equal": qualifying & equal,
                "dealer higher": qualifying & ~(lower | equal),
            }
            lower |= equal

    def without(self, seen: Iterable[Card]) -> int:
        """The hands that hold none of these cards."""
        taken = 0
        for card in seen:
            taken |= self.holding[card]
        return self.every ^ taken

    def kinds(self, player: Hand, possible: int) -> Iterator[tuple[str, int, Sequence[Card]]]:
        """Yield the name, the count and an example of each kind of dealer's hand in `possible`."""
        for kind, hands in self.against[player].items():
            if hands := hands & possible:
                yield kind, hands.bit_count(), self.hands[hands.bit_length() - 1]


@cache
def of(qualifies: Qualifier) -> Matchups:
    return Matchups(qualifies)


@cache
def count(qualifies: Qualifier) -> list[Deal]:
    """All 407,170,400 deals, by the strength of the player's hand and the kind of the dealer's."""
    matchups = of(qualifies)
    ways: Counter[tuple[Hand, str]] = Counter()
    examples = {}
    for cards in matchups.hands:
        player = hand(cards)
        for kind, number, dealer in matchups.kinds(player, matchups.without(cards)):
            ways[player, kind] += number
            examples[player, kind] = (*cards, *dealer)
    return [
        Deal(examples[player, kind], number, player.name.replace("_", " "), kind)
        for (player, kind), number in ways.items()
    ]
