"""Three Card Poker: up to five boxes against one dealer.

>>> shoe = iter("2s 3d 4c  Jh 8d 5c".split())
>>> round = play(DEFAULT_RULES, shoe, [Bet(1, "ante", 1), Bet(1, "pairplus", 1)])
>>> next(round).state["dealer"] is None
True
>>> ended = round.send(Decision("call", 1))
>>> ended.state["dealer"]
{'cards': ['Jh', '8d', '5c'], 'hand': 'nothing', 'qualifies': False}
>>> [(bet.spot, bet.result, bet.payout) for bet in ended.bets]
[('ante', 'win', 3), ('play', 'push', 1), ('pairplus', 'win', 6)]
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, TypedDict

from games.engine.cards import Card, Shoe
from games.engine.game import PAYS, Bet, Choice, Decision, Play, Position, RuleField
from games.engine.hands import NAMES, Category, Hand, hand
from games.engine.odds import matchups
from games.engine.odds.counting import Counted

SLUG = "three-card-poker"
NAME = "Three Card Poker"
BOXES = 5
OPENING_SPOTS: tuple[str, ...] = ("ante", "pairplus")
MAIN_SPOTS: tuple[str, ...] = ("ante",)
SIDE_BETS: dict[str, str | None] = {}  # PAIRPLUS has the table's own maximum.
ACTIONS: tuple[str, ...] = ("call", "fold", "stay")  # Only a time-out can stay.
DECIDES_AGAIN = False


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


# From here up a PLAY bet gains on average, so to stay is never worth more than to call.
LEAST_TO_STAY = hand(["As", "Td", "2c"])


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet]) -> Play:
    cards = {box: _three(shoe) for box in sorted({bet.box for bet in bets})}
    hands = {box: hand(cards[box]) for box in cards}
    pairplus = [settle_pairplus(rules, it, hands[it.box]) for it in bets if it.spot == "pairplus"]
    undecided = {bet.box: bet for bet in bets if bet.spot == "ante"}
    folded: list[Bet] = []
    contested: list[list[Bet]] = []  # Each box's ANTE, and its PLAY if it was called.
    decisions: dict[int, str] = {}

    def state(dealer: Dealer | None) -> State:
        boxes = [
            Box(box=box, cards=cards[box], hand=hands[box].name, decision=decisions.get(box))
            for box in cards
        ]
        return State(boxes=boxes, dealer=dealer)

    # The dealer's cards stay in the shoe until nothing is left to decide.
    while undecided:
        antes, is_last = undecided.values(), len(undecided) == 1
        choices = [
            Choice(action, ante.box, cost, is_last)
            for ante in antes
            for action, cost in (("call", ante.stake), ("fold", 0))
        ]
        staked = [*antes, *(bet for box in contested for bet in box), *folded, *pairplus]
        action, box = yield Position(state(None), staked, choices, sum(it.stake for it in antes))
        ante, decisions[box] = undecided.pop(box), action
        if action == "fold":
            folded.append(ante.lose())
        else:
            contested.append([ante, _play_bet(ante)] if action == "call" else [ante])

    dealer_cards = _three(shoe)
    dealer = hand(dealer_cards)
    shown = Dealer(cards=dealer_cards, hand=dealer.name, qualifies=qualifies(dealer))
    settled: list[Bet] = []
    for ante, *called in contested:
        ante, play_bet = showdown(rules, ante, hands[ante.box], dealer)
        settled += [ante, play_bet] if called else [ante]
    yield Position(state(shown), settled + folded + pairplus)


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


def time_out(rules: Rules, position: Position) -> Decision:
    box = position.choices[0].box
    held, _ = _situation(position.state, box)
    return Decision("stay" if held >= LEAST_TO_STAY else "fold", box)


def decided(state: State) -> list[Decision]:
    return [Decision(it["decision"], it["box"]) for it in state["boxes"] if it["decision"]]


def decks(rules: Rules) -> int:
    return 1


def stake_step(rules: Rules, spot: str) -> int:
    return 1


def follow_up(rules: Rules, bet: Bet) -> int:
    return bet.stake if bet.spot == "ante" else 0


def top_payout(rules: Rules, bet: Bet) -> int:
    if bet.spot == "pairplus":
        return bet.win(max(rules["pairplus_pays"].values(), default=0)).payout
    best_bonus = max(rules["ante_bonus_pays"].values(), default=0)
    return bet.win(1).with_bonus(best_bonus).payout + bet.win(1).payout


def top_win(rules: Rules, bet: Bet) -> int:
    return top_payout(rules, bet) - 2 * bet.stake


def _play_bet(ante: Bet) -> Bet:
    return Bet(ante.box, "play", ante.stake)


def _three(shoe: Shoe) -> list[Card]:
    return [next(shoe), next(shoe), next(shoe)]


# The rest works out the odds.


def odds(rules: Rules, spot: str) -> Counted:
    deals = matchups.count(qualifies)
    return Counted(
        partial(play, rules), spot, deals, _situation, on_time_out=partial(time_out, rules)
    )


def _situation(state: Any, box: int) -> tuple[Hand, str | None]:
    return next((hand(it["cards"]), it["decision"]) for it in state["boxes"] if it["box"] == box)


def gains_from_boxes(rules: Rules, shoes: Iterable[Shoe]) -> Iterator[float]:
    """Each call is valued exactly, so the only noise is in which fifteen cards were dealt."""
    alone = odds(rules, "ante").best
    for shoe in shoes:
        boxes = [_three(shoe) for _ in range(BOXES)]
        worths = worth_of_calling(rules, boxes)
        called = [
            worth for it, worth in zip(boxes, worths, strict=True) if alone[hand(it)] == "call"
        ]
        yield (sum(max(worth, 0) for worth in worths) - sum(called)) / BOXES


def worth_of_calling(rules: Rules, boxes: Sequence[Sequence[Card]]) -> list[float]:
    """How much more each box gets by calling than by folding, over all that the dealer can hold."""
    table, worths = matchups.of(qualifies), []
    possible = table.without(card for cards in boxes for card in cards)
    for player in map(hand, boxes):
        total = 0
        for _, number, dealer in table.kinds(player, possible):
            ante, play_bet = showdown(rules, Bet(1, "ante", 1), player, hand(dealer))
            total += number * (ante.payout + play_bet.payout - play_bet.stake)
        worths.append(total / possible.bit_count())
    return worths


def max_gain_from_boxes(rules: Rules) -> Fraction:
    """Five boxes gain about half of this, which leaves room for other pay tables."""
    return Fraction(1, 100)
