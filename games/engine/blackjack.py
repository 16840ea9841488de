"""Blackjack: up to three boxes, each trying to come nearer to 21 than the dealer.

>>> round = play(DEFAULT_RULES, iter("6c 9d 5h Ks Th".split()), [Bet(1, "bet", 100)])
>>> [choice.action for choice in next(round).choices]
['hit', 'stand', 'double']
>>> ended = round.send(Decision("double", 1))
>>> ended.state["dealer"]["cards"], [(bet.spot, bet.payout) for bet in ended.bets]
(['9d', 'Ks'], [('bet', 200), ('double', 200)])
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import Any, Literal, NotRequired, TypedDict

from games.engine.cards import Card, Shoe, pips, rank, suit
from games.engine.game import DECKS, PAYS, Bet, Choice, Decision, Odds, Play, Position, RuleField
from games.engine.hands import hand as poker_hand

SLUG = "blackjack"
NAME = "Blackjack"
BOXES = 3
OPENING_SPOTS: tuple[str, ...] = ("bet", "perfect_pairs", "twenty_one_three")
MAIN_SPOTS: tuple[str, ...] = ("bet",)
SIDE_BETS: dict[str, str | None] = {"perfect_pairs": "bet", "twenty_one_three": "bet"}
ACTIONS: tuple[str, ...] = ("insure", "decline", "hit", "stand", "double", "split", "surrender")
DECIDES_AGAIN = True


class Rules(TypedDict):
    """A side bet's odds are "to one", by the name of the hand. It is offered only if it has any."""

    decks: int
    natural_pays: str
    dealer_hits_soft_17: bool
    double_after_split: bool
    surrender: bool
    perfect_pairs_pays: NotRequired[dict[str, int]]
    twenty_one_three_pays: NotRequired[dict[str, int]]


class Count(TypedDict):
    """The dealer's has only the up card, until the round ends."""

    cards: list[Card]
    total: int
    soft: bool
    natural: bool


class Hand(Count):
    """A box's hand is on the spot `bet`, and a split gives it a second. One at most is `active`."""

    box: int
    spot: Literal["bet", "split"]
    active: bool
    decisions: list[str]


class SideWin(TypedDict):
    box: int
    spot: str
    hand: str


class State(TypedDict):
    """The hands are in the order of play. `side_wins` names what each winning side bet made."""

    hands: list[Hand]
    dealer: Count
    side_wins: list[SideWin]


DEFAULT_RULES = Rules(
    decks=6,
    natural_pays="3:2",
    dealer_hits_soft_17=False,
    double_after_split=True,
    surrender=False,
    perfect_pairs_pays={"perfect_pair": 25, "coloured_pair": 12, "mixed_pair": 6},
    twenty_one_three_pays={
        "suited_three_of_a_kind": 100,
        "straight_flush": 40,
        "three_of_a_kind": 30,
        "straight": 10,
        "flush": 5,
    },
)

RULE_FIELDS: tuple[RuleField, ...] = (
    RuleField(("decks",), DECKS),
    RuleField(("natural_pays",), ("2:1", "3:2", "7:5", "4:3", "5:4", "6:5", "1:1")),
    RuleField(("dealer_hits_soft_17",), bool),
    RuleField(("double_after_split",), bool),
    RuleField(("surrender",), bool),
    *(
        RuleField(("perfect_pairs_pays", name), PAYS, spot="perfect_pairs")
        for name in DEFAULT_RULES["perfect_pairs_pays"]
    ),
    *(
        RuleField(("twenty_one_three_pays", name), PAYS, spot="twenty_one_three")
        for name in DEFAULT_RULES["twenty_one_three_pays"]
    ),
)

ACE, TEN, HALF = 1, 10, Fraction(1, 2)


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet]) -> Play:
    # 1. The deal.
    hands = [_Hand([bet], [next(shoe)]) for bet in bets if bet.spot == "bet"]
    up = next(shoe)
    for hand in hands:
        hand.cards.append(next(shoe))
    hole = next(shoe)
    table = _Table(rules, hands, [up])

    # 2. Side bets are settled at once.
    for bet in bets:
        if bet.spot in SIDE_BETS:
            table.settle_side_bet(bet)

    # 3. Insurance, under an ace.
    for hand in hands if pips(up) == ACE else ():
        peeks, half = hand is hands[-1], hand.bet.times(HALF)
        choices = [Choice("insure", hand.box, half, peeks), Choice("decline", hand.box, 0, peeks)]
        action, _ = yield table.position(hand, choices)
        hand.decisions.append(action)
        if action == "insure":
            table.insurance.append(Bet(hand.box, "insurance", half))

    # 4. The peek.
    is_natural = total([up, hole]) == 21
    table.insurance = [bet.win(2) if is_natural else bet.lose() for bet in table.insurance]
    for hand in hands:
        if is_natural:
            hand.bets = [hand.bet.push() if hand.is_natural else hand.bet.lose()]
        elif hand.is_natural:
            hand.bets = [hand.bet.win(natural_odds(rules))]

    # 5 and 6. One hand acts at a time. A split puts its second hand next in this list.
    for place, hand in enumerate(hands):
        while hand.may_act:
            if len(hand.cards) == 1:
                hand.cards.append(next(shoe))
                continue
            action, _ = yield table.position(hand, table.choices(hand))
            hand.decisions.append(action)
            if action == "split":
                second = _Hand([hand.stake_again("split")], [hand.cards.pop()], is_split=True)
                hands.insert(place + 1, second)
                hand.is_split = True
            if action == "double":
                is_second = hand.bet.spot == "split"
                hand.bets.append(hand.stake_again("split_double" if is_second else "double"))
            if action in ("hit", "double"):
                hand.cards.append(next(shoe))
            if action == "surrender":
                hand.bets = [hand.bet.lose(back=HALF)]
            if total(hand.cards) > 21:
                hand.bets = [bet.lose() for bet in hand.bets]

    # 7. The dealer's turn.
    table.dealer.append(hole)
    unsettled = [hand for hand in hands if not hand.bet.result]
    while unsettled and dealer_draws([*map(pips, table.dealer)], rules["dealer_hits_soft_17"]):
        table.dealer.append(next(shoe))
    for hand in unsettled:
        lead = showdown(total(hand.cards), total(table.dealer))
        hand.bets = [
            it.win(1) if lead > 0 else it.lose() if lead else it.push() for it in hand.bets
        ]
    yield table.position()


def count(values: Sequence[int]) -> tuple[int, bool]:
    """The total of these pips, and whether it is soft: an ace counts 11 in it."""
    hard = sum(values)
    return (hard + 10, True) if ACE in values and hard <= 11 else (hard, False)


def total(cards: Sequence[Card]) -> int:
    return count([pips(card) for card in cards])[0]


def dealer_draws(values: Sequence[int], hits_soft_17: bool) -> bool:
    points, is_soft = count(values)
    return points < 17 or (points == 17 and is_soft and hits_soft_17)


def showdown(player: int, dealer: int) -> int:
    """1 if a hand of 21 or less wins, 0 if it pushes, and -1 if it loses."""
    return 1 if dealer > 21 or player > dealer else 0 if player == dealer else -1


def natural_odds(rules: Rules) -> Fraction:
    return Fraction(rules["natural_pays"].replace(":", "/"))


def side_hand(spot: str, first: Card, second: Card, up: Card) -> str | None:
    """The best that a side bet makes of a box's two cards and the up card."""
    if spot == "perfect_pairs":
        if rank(first) != rank(second):
            return None
        if first == second:
            return "perfect_pair"
        return "coloured_pair" if (suit(first) in "dh") == (suit(second) in "dh") else "mixed_pair"
    if first == second == up:
        return "suited_three_of_a_kind"
    name = poker_hand([first, second, up]).name
    if name in ("straight_flush", "three_of_a_kind", "straight"):
        return name
    # Unlike one deck, a shoe can deal a pair that is a flush too.
    return "flush" if suit(first) == suit(second) == suit(up) else None


@dataclass(eq=False)
class _Hand:
    bets: list[Bet]  # Its own bet, and then any double.
    cards: list[Card]
    is_split: bool = False
    decisions: list[str] = field(default_factory=list)

    @property
    def bet(self) -> Bet:
        return self.bets[0]

    @property
    def box(self) -> int:
        return self.bet.box

    @property
    def is_natural(self) -> bool:
        return _count(self.cards, is_split=self.is_split)["natural"]

    @property
    def is_split_ace(self) -> bool:
        return self.is_split and pips(self.cards[0]) == ACE

    @property
    def may_act(self) -> bool:
        if self.bet.result or self.decisions[-1:] in (["stand"], ["double"]):
            return False
        return len(self.cards) == 1 or (total(self.cards) < 21 and not self.is_split_ace)

    @property
    def may_split(self) -> bool:
        first, *rest = map(pips, self.cards)
        return not self.is_split and rest == [first]

    def may_double(self, rules: Rules) -> bool:
        is_barred = self.is_split_ace or (self.is_split and not rules["double_after_split"])
        return len(self.cards) <= 2 and not is_barred

    def stake_again(self, spot: str) -> Bet:
        return Bet(self.box, spot, self.bet.stake)


@dataclass
class _Table:
    """All that lies face up. The hole card stays in `play` until it is turned."""

    rules: Rules
    hands: list[_Hand]
    dealer: list[Card]
    side_bets: list[Bet] = field(default_factory=list)
    side_wins: list[SideWin] = field(default_factory=list)
    insurance: list[Bet] = field(default_factory=list)

    def settle_side_bet(self, bet: Bet) -> None:
        first, second = next(hand.cards for hand in self.hands if hand.box == bet.box)
        name = side_hand(bet.spot, first, second, self.dealer[0])
        self.side_bets.append(bet.win(_pays(self.rules, bet.spot)[name]) if name else bet.lose())
        if name:
            self.side_wins.append(SideWin(box=bet.box, spot=bet.spot, hand=name))

    def choices(self, hand: _Hand) -> list[Choice]:
        box, stake = hand.box, hand.bet.stake
        following = next((it for it in self.hands if it.may_act and it is not hand), None)
        # After a stand, a card is needed unless the next hand has its two already.
        then_draws = following is None or len(following.cards) == 1
        choices = [Choice("hit", box, 0), Choice("stand", box, 0, then_draws)]
        if hand.may_double(self.rules):
            choices.append(Choice("double", box, stake))
        if hand.may_split:
            choices.append(Choice("split", box, stake))
        if self.rules["surrender"] and len(hand.cards) == 2 and not hand.is_split:
            choices.append(Choice("surrender", box, 0, then_draws))
        return choices

    def position(self, active: _Hand | None = None, choices: Sequence[Choice] = ()) -> Position:
        hands = [
            Hand(
                box=hand.box,
                spot="split" if hand.bet.spot == "split" else "bet",
                **_count(hand.cards, is_split=hand.is_split),
                active=hand is active,
                decisions=list(hand.decisions),
            )
            for hand in self.hands
        ]
        state = State(hands=hands, dealer=_count(self.dealer), side_wins=self.side_wins)
        bets = [bet for hand in self.hands for bet in hand.bets] + self.side_bets + self.insurance
        further = sum(map(self._may_yet_stake, self.hands)) if choices else 0
        return Position(state, bets, choices, further)

    def _may_yet_stake(self, hand: _Hand) -> int:
        may_insure = pips(self.dealer[0]) == ACE and not hand.decisions and not hand.is_split
        insurance = hand.bet.times(HALF) if may_insure else 0
        if not hand.may_act or not hand.may_double(self.rules):
            return insurance
        doubles_both = self.rules["double_after_split"] and pips(hand.cards[0]) != ACE
        return insurance + hand.bet.stake * (3 if hand.may_split and doubles_both else 1)


def _count(cards: Sequence[Card], *, is_split: bool = False) -> Count:
    points, is_soft = count([pips(card) for card in cards])
    is_natural = points == 21 and len(cards) == 2 and not is_split
    return Count(cards=list(cards), total=points, soft=is_soft, natural=is_natural)


def _pays(rules: Any, spot: str) -> Mapping[str, int]:
    pay_table: Mapping[str, int] = rules[f"{spot}_pays"]
    return pay_table


def decided(state: State) -> list[Decision]:
    made = [
        Decision(action, hand["box"]) for hand in state["hands"] for action in hand["decisions"]
    ]
    return sorted(made, key=lambda it: it.action not in ("insure", "decline"))


def decks(rules: Rules) -> int:
    return rules["decks"]


def stake_step(rules: Rules, spot: str) -> int:
    return lcm(HALF.denominator, natural_odds(rules).denominator) if spot == "bet" else 1


def follow_up(rules: Rules, bet: Bet) -> int:
    """Insurance, and a split with both hands doubled."""
    again = 3 if rules["double_after_split"] else 1
    return bet.times(HALF + again) if bet.spot == "bet" else 0


def top_payout(rules: Rules, bet: Bet) -> int:
    if bet.spot in SIDE_BETS:
        return bet.win(max(_pays(rules, bet.spot).values())).payout
    return bet.win(1).payout * (4 if rules["double_after_split"] else 2)


def top_win(rules: Rules, bet: Bet) -> int:
    """Each stake of a split, with any doubles, wins at evens. No natural pays more."""
    return top_payout(rules, bet) // 2


# These need NumPy, which a process loads only when it first calls one of them.


def time_out(rules: Rules, position: Position) -> Decision:
    from games.engine.odds import blackjack

    return blackjack.best_free_move(rules, position)


def odds(rules: Rules, spot: str) -> Odds:
    from games.engine.odds import blackjack

    return blackjack.MainBet(rules) if spot == "bet" else blackjack.side_bet(rules, spot)


def gains_from_boxes(rules: Rules, shoes: Iterable[Shoe]) -> Iterator[float]:
    from games.engine.odds import blackjack

    return blackjack.gains_from_boxes(rules, shoes)


def max_gain_from_boxes(rules: Rules) -> Fraction:
    """docs/games.md has the measured gains, which this leaves room above."""
    return Fraction(25, 10_000) / rules["decks"] ** 2
