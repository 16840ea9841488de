"""Casino War: the higher card wins. On a tie, surrender half the bet or go to war.

This is the worked example in docs/development.md. It is not offered unless it is added to GAMES.

>>> bet, tied = [Bet(1, "bet", 100)], ["9c", "9h", "Kd", "2s"]
>>> play(DEFAULT_RULES, iter(tied), bet, {1: "surrender"}).bets[0].payout
50
>>> [(it.spot, it.result) for it in play(DEFAULT_RULES, iter(tied), bet, {1: "war"}).bets]
[('bet', 'push'), ('raise', 'win')]
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NotRequired, TypedDict

from games.engine.cards import DECK, RANKS, Card, Shoe, rank
from games.engine.game import PAYS, Bet, Choice, Deal, Decisions, Position, RuleField

SLUG = "casino-war"
NAME = "Casino War"
BOXES = 1
OPENING_SPOTS: tuple[str, ...] = ("bet", "tie")
ACTIONS: tuple[str, ...] = ("war", "surrender")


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
    RuleField(("decks",), range(1, 9)),
    RuleField(("tie_pays",), PAYS, spot="tie"),
)


def decks(rules: Rules) -> int:
    return rules["decks"]


def stake_step(rules: Rules, spot: str) -> int:
    return 2 if spot == "bet" else 1  # A surrender returns half.


def follow_up(bet: Bet) -> int:
    return bet.stake if bet.spot == "bet" else 0


def top_payout(rules: Rules, bet: Bet) -> int:
    if bet.spot == "tie":
        return bet.win(rules["tie_pays"]).payout
    return bet.push().payout + bet.win(1).payout


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet], decisions: Decisions) -> Position:
    cards = [next(shoe), next(shoe)]
    lead = _lead(cards)
    side = [it.lose() if lead else it.win(rules["tie_pays"]) for it in bets if it.spot == "tie"]
    bet = next((it for it in bets if it.spot == "bet"), None)
    undecided = State(cards=cards, decision=None)

    if bet is None:
        return Position(undecided, side)
    if lead:
        return Position(undecided, [bet.win(1) if lead > 0 else bet.lose(), *side])

    decision = decisions.get(bet.box)
    if decision is None:
        choices = Choice("war", bet.box, bet.stake), Choice("surrender", bet.box, 0)
        return Position(undecided, [bet, *side], choices)
    if decision == "surrender":
        half_back = bet.lose()._replace(payout=bet.stake // 2)
        return Position(State(cards=cards, decision=decision), [half_back, *side])

    # A second tie counts for the player. Winning the war pays the raise, and returns the bet.
    war, raised = [next(shoe), next(shoe)], Bet(bet.box, "raise", bet.stake)
    settled = [bet.push(), raised.win(1)] if _lead(war) >= 0 else [bet.lose(), raised.lose()]
    return Position(State(cards=cards + war, decision=decision), settled + side)


def decided(state: State) -> Decisions:
    return {1: state["decision"]} if state["decision"] else {}


def situation(state: State, box: int) -> str:
    return _name(state["cards"][:2])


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
