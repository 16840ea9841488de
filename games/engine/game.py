"""The types that all games share, and the `Game` protocol. Amounts are whole minor units."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from games.engine.cards import Card, Shoe

Result = Literal["win", "lose", "push"]


class Bet(NamedTuple):
    """A stake on one spot of one box. It has a result once it is settled.

    The payout is all that comes back, the stake and any bonus included:

    >>> Bet(1, "bet", 100).win(5).payout
    600
    """

    box: int
    spot: str
    stake: int
    result: Result | None = None
    payout: int = 0
    bonus: int = 0

    def win(self, odds: int) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "win", self.stake + self.stake * odds)

    def push(self) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "push", self.stake)

    def lose(self) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "lose")

    def with_bonus(self, odds: int) -> "Bet":
        bonus = self.stake * odds
        return Bet(self.box, self.spot, self.stake, self.result, self.payout + bonus, bonus)


class Choice(NamedTuple):
    """Something the player may do next, and what it would stake."""

    action: str
    box: int
    cost: int


class Position(NamedTuple):
    """Where a round stands. It holds nothing that the player may not see."""

    state: Mapping[str, Any]
    bets: list[Bet]
    choices: Sequence[Choice] = ()  # This is empty once the round has ended.


Decisions = Mapping[int, str]  # The action taken, by box.


class Deal(NamedTuple):
    """One example of a kind of deal to one box. All deals of that kind settle alike."""

    cards: Sequence[Card]
    ways: int  # How many deals there are of this kind.
    first: str  # The odds sheet's name for what the player is dealt: "spread 3".
    then: str = ""  # The odds sheet's name for what follows the decision: "between".


class RuleField(NamedTuple):
    """One value in a game's rules, such as a line of a pay table, and what it may be.

    The fields of a side bet name its `spot`. Rules that set none of them do not offer that bet.
    """

    path: tuple[str, ...]
    allowed: range | type[bool]
    optional: bool = False
    spot: str | None = None

    @property
    def name(self) -> str:
        """Such as "spread_pays.3"."""
        return ".".join(self.path)


PAYS = range(1, 10_001)  # The odds, to one, that a pay table may offer.


class Game(Protocol):
    """What a game's module provides. A box gets one decision at most."""

    SLUG: str
    NAME: str
    BOXES: int
    OPENING_SPOTS: tuple[str, ...]
    ACTIONS: tuple[str, ...]
    RULE_FIELDS: tuple[RuleField, ...]

    @property
    def Rules(self) -> type:
        """The shape of its pay tables and house rules."""

    @property
    def State(self) -> type:
        """The shape of `Position.state`."""

    @property
    def DEFAULT_RULES(self) -> Mapping[str, Any]: ...

    def decks(self, rules: Any) -> int:
        """How many decks the shoe holds."""

    def stake_step(self, rules: Any, spot: str) -> int:
        """The minor units that a stake must be a multiple of, so that no payout is rounded.

        It is 1 if all odds are whole, 2 if half a stake can come back, and 20 for odds of 19 to 20.
        """

    def follow_up(self, bet: Bet) -> int:
        """The most that a decision can add to an opening bet."""

    def top_payout(self, rules: Any, bet: Bet) -> int:
        """The most an opening bet can bring back, together with the bet that may follow it."""

    def play(self, rules: Any, shoe: Shoe, bets: Sequence[Bet], decisions: Decisions) -> Position:
        """Play from the deal as far as the decisions reach.

        Dealing, deciding and replaying are all this one call, with more or fewer decisions.
        """

    def decided(self, state: Any) -> Decisions:
        """The decisions that a state records."""

    def situation(self, state: Any, box: int) -> Hashable:
        """What the player knows when deciding on a box.

        The result must be the same for the state before the decision and for the final state.
        """

    def deals(self, rules: Any) -> Iterator[Deal]:
        """Every kind of deal to one box, with the player's worst situations first."""


def opening_bets(game: Game, bets: Iterable[Bet]) -> list[Bet]:
    """Return a round's opening bets without their results, as `play` takes them."""
    return sorted(Bet(*bet[:3]) for bet in bets if bet.spot in game.OPENING_SPOTS)
