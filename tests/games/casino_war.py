"""Casino War: the higher card wins. On a tie, surrender half the bet or go to war.

This is the worked example in docs/development.md. It is not offered unless it is added to GAMES.

>>> round = play(DEFAULT_RULES, iter(["9c", "9h", "Kd", "2s"]), [Bet(1, "bet", 100)])
>>> [choice.action for choice in next(round).choices]
['war', 'surrender']
>>> [(it.spot, it.result) for it in round.send(Decision("war", 1)).bets]
[('bet', 'push'), ('raise', 'win')]
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NotRequired, TypedDict

from games.engine.cards import DECK, RANKS, Card, Shoe, rank
from games.engine.game import DECKS, PAYS, Bet, Choice, Decision, Play, Position, RuleField
from games.engine.odds.counting import Counted, Deal

SLUG = "casino-war"
NAME = "Casino War"
BOXES = 1
OPENING_SPOTS: tuple[str, ...] = ("bet", "tie")
MAIN_SPOTS = ("bet",)
SIDE_BETS: dict[str, str | None] = {"tie": None}
ACTIONS: tuple[str, ...] = ("war", "surrender")
DECIDES_AGAIN = False


class Rules(TypedDict):
    """The side bet on a tie is offered only if `tie_pays` is given."""

    decks: int
    tie_pays: NotRequired[int]


class State(TypedDict):
    """The player's card and the dealer's, then the same again if there was a war."""

    cards: list[Card]
    decision: str | None


DEFAULT_RULES = Rules(decks=6)

RULE_FIELDS: tuple[RuleField, ...] = (
    RuleField(("decks",), DECKS),
    RuleField(("tie_pays",), PAYS, spot="tie"),
)


def decks(rules: Rules) -> int:
    return rules["decks"]


def stake_step(rules: Rules, spot: str) -> int:
    return 2 if spot == "bet" else 1  # A surrender returns half.


def follow_up(rules: Rules, bet: Bet) -> int:
    return bet.stake if bet.spot == "bet" else 0


def top_payout(rules: Rules, bet: Bet) -> int:
    if bet.spot == "tie":
        return bet.win(rules["tie_pays"]).payout
    return bet.push().payout + bet.win(1).payout


def top_win(rules, bet):
    return bet.stake


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet]) -> Play:
    cards = [next(shoe), next(shoe)]
    lead = _lead(cards)
    side = [it.lose() if lead else it.win(rules["tie_pays"]) for it in bets if it.spot == "tie"]
    bet = next((it for it in bets if it.spot == "bet"), None)
    undecided = State(cards=cards, decision=None)

    if bet is None or lead:
        main = [bet.win(1) if lead > 0 else bet.lose()] if bet else []
        yield Position(undecided, main + side)
        return

    choices = Choice("war", bet.box, bet.stake), Choice("surrender", bet.box, 0)
    decision, _ = yield Position(undecided, [bet, *side], choices, max_further_stake=bet.stake)
    if decision == "surrender":
        yield Position(State(cards=cards, decision=decision), [bet.lose(Fraction(1, 2)), *side])
        return

    # A second tie counts for the player. Winning the war pays the raise, and returns the bet.
    war, raised = [next(shoe), next(shoe)], Bet(bet.box, "raise", bet.stake)
    settled = [bet.push(), raised.win(1)] if _lead(war) >= 0 else [bet.lose(), raised.lose()]
    yield Position(State(cards=cards + war, decision=decision), settled + side)


def time_out(rules: Rules, position: Position) -> Decision:
    return Decision("surrender", 1)


def decided(state: State) -> list[Decision]:
    return [Decision(state["decision"], 1)] if state["decision"] else []


def odds(rules: Rules, spot: str) -> Counted:
    return Counted(partial(play, rules), spot, deals(rules), situation)


def situation(state: State, box: int) -> tuple[str, str | None]:
    return _name(state["cards"][:2]), state["decision"]


def deals(rules: Rules) -> Iterator[Deal]:
    """Suits play no part, so one suit stands for all four."""
    each, rest = 4 * rules["decks"], len(DECK) * rules["decks"] - 2
    pairs = sorted(product(DECK[: len(RANKS)], repeat=2), key=_lead)
    for a, b in pairs:
        if a != b:
            # Counted with every pair that could follow, to weigh the same as the deals below.
            yield Deal((a, b), each * each * rest * (rest - 1), _name([a, b]))
            continue
        for c, d in pairs:
            ways = each * (each - 1) * (each - 2 * (c == a)) * (each - 2 * (d == a) - (d == c))
            yield Deal((a, b, c, d), ways, "tie", _name([c, d]))


def _lead(pair: Sequence[Card]) -> int:
    player, dealer = pair
    return rank(player) - rank(dealer)


def _name(pair: Sequence[Card]) -> str:
    return "tie" if _lead(pair) == 0 else "higher" if _lead(pair) > 0 else "lower"
