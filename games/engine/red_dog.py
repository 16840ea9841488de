"""Red Dog: will the third card fall strictly between the first two?

>>> round = play(DEFAULT_RULES, iter(["3c", "Td", "7h"]), [Bet(1, "bet", 100)])
>>> next(round).state
{'cards': ['3c', 'Td'], 'spread': 6, 'odds': 1, 'decision': None}
>>> raised = round.send(Decision("raise", 1))
>>> [(bet.spot, bet.payout) for bet in raised.bets]
[('bet', 200), ('raise', 200)]
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import TypedDict

from games.engine.cards import DECK, RANKS, Card, Shoe, rank
from games.engine.game import DECKS, PAYS, Bet, Choice, Decision, Play, Position, RuleField
from games.engine.odds.counting import Counted, Deal

SLUG = "red-dog"
NAME = "Red Dog"
BOXES = 1
OPENING_SPOTS: tuple[str, ...] = ("bet",)
MAIN_SPOTS: tuple[str, ...] = ("bet",)
SIDE_BETS: dict[str, str | None] = {}
ACTIONS: tuple[str, ...] = ("raise", "call")
DECIDES_AGAIN = False


class Rules(TypedDict):
    """Odds are "to one". `spread_pays` has them for each spread from 1 to 11."""

    decks: int
    spread_pays: dict[str, int]
    three_of_a_kind_pays: int


class State(TypedDict):
    """The cards turned up. A pair or neighbours have no spread and no odds."""

    cards: list[Card]
    spread: int | None
    odds: int | None
    decision: str | None


DEFAULT_RULES = Rules(
    decks=6,
    spread_pays={"1": 5, "2": 4, "3": 2} | {str(spread): 1 for spread in range(4, 12)},
    three_of_a_kind_pays=11,
)

RULE_FIELDS: tuple[RuleField, ...] = (
    RuleField(("decks",), DECKS),
    *(RuleField(("spread_pays", str(spread)), PAYS) for spread in range(1, 12)),
    RuleField(("three_of_a_kind_pays",), PAYS),
)


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet]) -> Play:
    (bet,) = bets
    cards = [next(shoe), next(shoe)]
    low, high = sorted(map(rank, cards))

    if low == high:
        third = next(shoe)
        bet = bet.win(rules["three_of_a_kind_pays"]) if rank(third) == low else bet.push()
        yield Position(State(cards=[*cards, third], spread=None, odds=None, decision=None), [bet])
        return

    spread = high - low - 1
    if spread == 0:
        yield Position(State(cards=cards, spread=None, odds=None, decision=None), [bet.push()])
        return

    odds = rules["spread_pays"][str(spread)]
    state = State(cards=cards, spread=spread, odds=odds, decision=None)
    choices = (Choice("raise", bet.box, bet.stake), Choice("call", bet.box, 0))
    decision, _ = yield Position(state, [bet], choices, max_further_stake=bet.stake)

    staked = [bet, Bet(bet.box, "raise", bet.stake)] if decision == "raise" else [bet]
    third = next(shoe)
    between = low < rank(third) < high
    yield Position(
        State(cards=[*cards, third], spread=spread, odds=odds, decision=decision),
        [bet.win(odds) if between else bet.lose() for bet in staked],
    )


def time_out(rules: Rules, position: Position) -> Decision:
    return Decision("call", 1)


def decided(state: State) -> list[Decision]:
    return [Decision(state["decision"], 1)] if state["decision"] else []


def decks(rules: Rules) -> int:
    return rules["decks"]


def stake_step(rules: Rules, spot: str) -> int:
    return 1


def follow_up(rules: Rules, bet: Bet) -> int:
    return bet.stake


def top_payout(rules: Rules, bet: Bet) -> int:
    raised = 2 * bet.win(max(rules["spread_pays"].values())).payout
    return max(raised, bet.win(rules["three_of_a_kind_pays"]).payout)


def top_win(rules: Rules, bet: Bet) -> int:
    return bet.times(max(2 * max(rules["spread_pays"].values()), rules["three_of_a_kind_pays"]))


# The rest works out the odds.


def odds(rules: Rules, spot: str) -> Counted:
    return Counted(partial(play, rules), spot, deals(rules), _situation)


def _situation(state: State, box: int) -> tuple[str, str | None]:
    return _opening(*state["cards"][:2]), state["decision"]


def deals(rules: Rules) -> Iterator[Deal]:
    """Yield every sequence of three ranks. Suits do not matter, so one suit stands for all four."""
    each = 4 * rules["decks"]
    runs = product(DECK[: len(RANKS)], repeat=3)
    for a, b, c in sorted(runs, key=lambda cards: abs(rank(cards[0]) - rank(cards[1]))):
        ways = each * (each - (b == a)) * (each - (c == a) - (c == b))
        low, high = sorted((rank(a), rank(b)))
        if a == b:
            then = "three of a kind" if c == a else "no third"
        else:
            then = "between" if low < rank(c) < high else "not between"
        yield Deal((a, b, c), ways, _opening(a, b), then)


def _opening(a: Card, b: Card) -> str:
    gap = abs(rank(a) - rank(b))
    return {0: "pair", 1: "neighbours"}.get(gap) or f"spread {gap - 1}"
