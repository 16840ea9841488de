"""The types that all games share, and the `Game` protocol. Amounts are whole minor units."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, Protocol

from games.engine.cards import Shoe

Result = Literal["win", "lose", "push"]
Share = int | Fraction  # An amount, as a multiple of a stake.


class WouldRound(ValueError):
    pass


class Bet(NamedTuple):
    """A stake on one spot of one box. It has a result once it is settled.

    The payout is all that comes back, the stake and any bonus included:

    >>> Bet(1, "bet", 100).win(5).payout, Bet(1, "bet", 100).win(Fraction(3, 2)).payout
    (600, 250)
    """

    box: int
    spot: str
    stake: int
    result: Result | None = None
    payout: int = 0
    bonus: int = 0

    def win(self, odds: Share) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "win", self.stake + self.times(odds))

    def push(self) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "push", self.stake)

    def lose(self, back: Share = 0) -> "Bet":
        return Bet(self.box, self.spot, self.stake, "lose", self.times(back))

    def with_bonus(self, odds: int) -> "Bet":
        bonus = self.stake * odds
        return Bet(self.box, self.spot, self.stake, self.result, self.payout + bonus, bonus)

    def times(self, share: Share) -> int:
        amount, rest = divmod(self.stake * share.numerator, share.denominator)
        if rest:
            raise WouldRound(f"{share} of the stake on {self.spot} is not a whole amount.")
        return amount


class Decision(NamedTuple):
    action: str
    box: int


class Choice(NamedTuple):
    """Something the player may do next, and what it would stake."""

    action: str
    box: int
    cost: int
    uses_hidden_card: bool = True  # It may draw, turn or peek at one.

    def as_stored(self) -> dict[str, Any]:
        return {"action": self.action, "box": self.box, "cost": self.cost}


class Position(NamedTuple):
    """Where a round stands. It holds nothing that the player may not see."""

    state: Mapping[str, Any]
    bets: list[Bet]
    choices: Sequence[Choice] = ()  # This is empty once the round has ended.
    max_further_stake: int = 0


# A round yields each position, and is sent the decision that answers it: `decision = yield ...`.
Play = Generator[Position, Decision, None]


class RuleField(NamedTuple):
    """One value in a game's rules, such as a line of a pay table, and what it may be.

    The fields of a side bet name its `spot`. Rules that set none of them do not offer that bet.
    """

    path: tuple[str, ...]
    allowed: range | type[bool] | tuple[str, ...]
    optional: bool = False
    spot: str | None = None

    @property
    def name(self) -> str:
        """Such as "spread_pays.3"."""
        return ".".join(self.path)


PAYS = range(1, 10_001)  # The odds, to one, that a pay table may offer.
DECKS = range(1, 9)


class Line(NamedTuple):
    """One outcome on an odds sheet."""

    name: str
    chance: Fraction | float
    net: Share | float  # A float is an average.
    deals: int | None = None


class Odds(Protocol):
    """One opening spot on one box under best play, for each unit that is staked on it."""

    @property
    def house_edge(self) -> Fraction: ...

    @property
    def variance(self) -> Fraction | float: ...

    @property
    def min_stake_step(self) -> int:
        """Every payout is whole if the stake is a multiple of this."""

    def lines(self) -> list[Line]: ...

    def notes(self) -> dict[str, str]:
        """What else the sheet says, such as the best play."""

    def chart(self) -> list[list[str]]:
        """The best play as a table, headings first. It is empty if a note says it all."""

    def best_move(self, position: Position) -> Decision: ...

    def forecast(self, state: Any, box: int, staked: float) -> tuple[float, float]:
        """The gain to expect of a box's decisions in an ended round, and its standard deviation.

        That is the gain of best play, less what each decision gave away. `staked` is all that the
        opening bet came to. The deviation may be an upper bound.
        """


class Game(Protocol):
    """What a game's module provides."""

    SLUG: str
    NAME: str
    BOXES: int
    OPENING_SPOTS: tuple[str, ...]
    MAIN_SPOTS: tuple[str, ...]  # Those on which a free bet may be placed.
    # Those that a lower maximum may bind, each with the spot that it needs on its box, if any.
    SIDE_BETS: dict[str, str | None]
    ACTIONS: tuple[str, ...]
    DECIDES_AGAIN: bool  # Whether a box can decide twice. Then a decision must name its step.
    RULE_FIELDS: tuple[RuleField, ...]

    @property
    def Rules(self) -> type:
        """The shape of its pay tables and house rules."""

    @property
    def State(self) -> type:
        """The shape of `Position.state`."""

    @property
    def DEFAULT_RULES(self) -> Mapping[str, Any]: ...

    def play(self, rules: Any, shoe: Shoe, bets: Sequence[Bet]) -> Play:
        """Play a round from its deal to its end. `Replay` sends it only what is allowed."""

    def time_out(self, rules: Any, position: Position) -> Decision:
        """What the house does next for a player who has left. It must stake nothing."""

    def decided(self, state: Any) -> list[Decision]:
        """The decisions that a state records, in an order in which they can be taken."""

    def decks(self, rules: Any) -> int:
        """How many decks the shoe holds."""

    def stake_step(self, rules: Any, spot: str) -> int:
        """The minor units that a stake must be a multiple of, so that no payout is rounded.

        It is 1 if all odds are whole, 2 if half a stake can come back, and 20 for odds of 19 to 20.
        """

    def follow_up(self, rules: Any, bet: Bet) -> int:
        """The most that decisions can add to an opening bet."""

    def top_payout(self, rules: Any, bet: Bet) -> int:
        """The most an opening bet can bring back, together with the bets that may follow it."""

    def top_win(self, rules: Any, bet: Bet) -> int:
        """The most that a bet on a main spot can gain, beyond all that is staked with it."""

    def odds(self, rules: Any, spot: str) -> Odds: ...


class GameWithBoxes(Game, Protocol):
    """A game of several boxes. Its odds are for one, but who sees more cards decides better."""

    def gains_from_boxes(self, rules: Any, shoes: Iterable[Shoe]) -> Iterator[float]:
        """For each shoe, what best use of all the boxes' cards gains on a main bet of 1."""

    def max_gain_from_boxes(self, rules: Any) -> Fraction:
        """A bound on the mean of that. Rules with a smaller house edge may be beaten."""


def opening_bets(game: Game, bets: Iterable[Bet]) -> list[Bet]:
    """Return a round's opening bets without their results, as `play` takes them."""
    return sorted(Bet(*bet[:3]) for bet in bets if bet.spot in game.OPENING_SPOTS)


def winnings(bets: Iterable[Any]) -> int:
    """What a round paid beyond what it staked, if anything. A free round's player keeps that.

    >>> winnings([Bet(1, "ante", 100).win(1), Bet(1, "play", 100).push()])
    100
    """
    return max(int(sum((bet.payout or 0) - bet.stake for bet in bets)), 0)


def lacking_main_bet(game: Game, bets: Sequence[Bet]) -> Bet | None:
    """The first side bet whose box lacks the bet that it needs."""
    placed = {(bet.box, bet.spot) for bet in bets}
    needy = (bet for bet in bets if game.SIDE_BETS.get(bet.spot))
    return next((bet for bet in needy if (bet.box, game.SIDE_BETS[bet.spot]) not in placed), None)
