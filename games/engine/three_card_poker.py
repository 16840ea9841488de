"""Three Card Poker: up to five boxes against one dealer.

>>> shoe = iter("2s 3d 4c  Jh 8d 5c".split())
>>> ended = play(DEFAULT_RULES, shoe, [Bet(1, "ante", 1), Bet(1, "pairplus", 1)], {1: "call"})
>>> ended.state["dealer"]
{'cards': ['Jh', '8d', '5c'], 'hand': 'nothing', 'qualifies': False}
>>> [(bet.spot, bet.result, bet.payout) for bet in ended.bets]
[('ante', 'win', 3), ('play', 'push', 1), ('pairplus', 'win', 6)]
"""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from games.engine import matchups
from games.engine.cards import Card, Shoe
from games.engine.game import PAYS, Bet, Choice, Deal, Decisions, Position, RuleField
from games.engine.hands import NAMES, Category, Hand, hand

SLUG = "three-card-poker"
NAME = "Three Card Poker"
BOXES = 5
OPENING_SPOTS: tuple[str, ...] = ("ante", "pairplus")
ACTIONS: tuple[str, ...] = ("call", "fold")


class Rules(TypedDict):
    """Odds are "to one", by the name of the hand. A hand that is not listed earns nothing."""

    pairplus_pays: dict[str, int]
    ante_bonus_pays: dict[str, int]
    ante_bonus_when_beaten: bool


class Box(TypedDict):
    box: int
    cards: list[Card]
    hand: str
    decision: str | None


class Dealer(TypedDict):
    cards: list[Card]
    hand: str
    qualifies: bool


class State(TypedDict):
    """The boxes dealt. The dealer is null until the round ends."""

    boxes: list[Box]
    dealer: Dealer | None


DEFAULT_RULES = Rules(
    pairplus_pays={
        "straight_flush": 40,
        "three_of_a_kind": 20,
        "straight": 5,
        "flush": 4,
        "pair": 1,
    },
    ante_bonus_pays={"straight_flush": 4, "three_of_a_kind": 3, "straight": 1},
    ante_bonus_when_beaten=True,
)

RULE_FIELDS: tuple[RuleField, ...] = (
    *(
        RuleField((pay_table, name), PAYS, optional=True)
        for pay_table in ("pairplus_pays", "ante_bonus_pays")
        for name in reversed(NAMES.values())
    ),
    RuleField(("ante_bonus_when_beaten",), bool),
)


def decks(rules: Rules) -> int:
    return 1


def stake_step(rules: Rules, spot: str) -> int:
    return 1


def follow_up(bet: Bet) -> int:
    return bet.stake if bet.spot == "ante" else 0


def top_payout(rules: Rules, bet: Bet) -> int:
    if bet.spot == "pairplus":
        return bet.win(max(rules["pairplus_pays"].values(), default=0)).payout
    best_bonus = max(rules["ante_bonus_pays"].values(), default=0)
    return bet.win(1).with_bonus(best_bonus).payout + bet.win(1).payout


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet], decisions: Decisions) -> Position:
    cards = {box: _three(shoe) for box in sorted({bet.box for bet in bets})}
    hands = {box: hand(cards[box]) for box in cards}
    undecided = [bet for bet in bets if bet.spot == "ante" and bet.box not in decisions]

    # The dealer's cards stay in the shoe until nothing is left to decide.
    dealer, shown = None, None
    if not undecided:
        dealer_cards = _three(shoe)
        dealer = hand(dealer_cards)
        shown = Dealer(cards=dealer_cards, hand=dealer.name, qualifies=qualifies(dealer))

    played: list[Bet] = []
    for bet in bets:
        if bet.spot == "pairplus":
            played.append(settle_pairplus(rules, bet, hands[bet.box]))
        elif bet.box not in decisions:
            played.append(bet)
        elif decisions[bet.box] == "fold":
            played.append(bet.lose())
        elif dealer is None:
            played += bet, _play_bet(bet)
        else:
            played += showdown(rules, bet, hands[bet.box], dealer)

    boxes = [
        Box(box=box, cards=cards[box], hand=hands[box].name, decision=decisions.get(box))
        for box in cards
    ]
    choices = [
        choice
        for ante in undecided
        for choice in (Choice("call", ante.box, ante.stake), Choice("fold", ante.box, 0))
    ]
    return Position(State(boxes=boxes, dealer=shown), played, choices)


def qualifies(dealer: Hand) -> bool:
    return dealer.category >= Category.QUEEN_HIGH


def settle_pairplus(rules: Rules, bet: Bet, player: Hand) -> Bet:
    odds = rules["pairplus_pays"].get(player.name)
    return bet.lose() if odds is None else bet.win(odds)


def showdown(rules: Rules, ante: Bet, player: Hand, dealer: Hand) -> tuple[Bet, Bet]:
    """Settle the ANTE and the PLAY of a called box."""
    play = _play_bet(ante)
    if not qualifies(dealer):
        ante, play = ante.win(1), play.push()
    elif player > dealer:
        ante, play = ante.win(1), play.win(1)
    elif player == dealer:
        ante, play = ante.push(), play.push()
    else:
        ante, play = ante.lose(), play.lose()

    if ante.result != "lose" or rules["ante_bonus_when_beaten"]:
        ante = ante.with_bonus(rules["ante_bonus_pays"].get(player.name, 0))
    return ante, play


def decided(state: State) -> Decisions:
    return {dealt["box"]: dealt["decision"] for dealt in state["boxes"] if dealt["decision"]}


def situation(state: State, box: int) -> Hand:
    return next(hand(dealt["cards"]) for dealt in state["boxes"] if dealt["box"] == box)


def deals(rules: Rules) -> Iterator[Deal]:
    return iter(matchups.count(qualifies))


def _play_bet(ante: Bet) -> Bet:
    return Bet(ante.box, "play", ante.stake)


def _three(shoe: Shoe) -> list[Card]:
    return [next(shoe), next(shoe), next(shoe)]
