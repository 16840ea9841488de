"""Blackjack's odds sheet and strategy, from what each move is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb, lcm, prod, sqrt
from typing import Any

from games.engine import blackjack
from games.engine.blackjack import ACE, HALF, TEN, Rules
from games.engine.cards import DECK, Card, Shoe, pips
from games.engine.game import Bet, Decision, Line, Position, Share
from games.engine.odds import exact
from games.engine.odds.blackjack_moves import HIT_OR_STAND, PIPS, Hand, Moves
from games.engine.odds.counting import Counted, Deal

PLACES = 12  # The sums are floats, which hold about three places more.
TWO_CARDS: list[Hand] = list(combinations_with_replacement(PIPS, 2))
NATURAL = (ACE, TEN)
UP_CARDS = (*PIPS[1:], ACE)
INSURANCE = ("decline", "insure")
LETTERS = {"stand": "S", "hit": "H", "double": "D", "split": "P", "surrender": "R"}
LEGEND = (
    "never insure. In the chart, H is hit, S stand, D double, P split and R surrender. "
    "A small letter is the move if that is not allowed"
)
RESULTS = {1: "win", 0: "push", -1: "lose"}


class MainBet:
    """The `Odds` of the best move for each hand's exact cards, used unchanged after a split."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.shoe = rules, _full_shoe(rules)
        self.moves = {up: Moves(rules, self.shoe, up) for up in UP_CARDS}
        self._chances: dict[tuple[str, Share], float] = defaultdict(float)
        self._split = self._split_gain = self._split_square = self._deal_square = 0.0
        for up in UP_CARDS:
            self._add_up_card(self.moves[up], self.shoe[up] / self.shoe.total())

        nets = [(chance, float(net)) for (_, net), chance in self._chances.items()]
        mean = sum(chance * net for chance, net in nets) + self._split_gain
        self.house_edge = round(Fraction(-mean), PLACES)
        self.variance = sum(chance * net**2 for chance, net in nets) + self._split_square - mean**2
        self.min_stake_step = lcm(HALF.denominator, *(net.denominator for _, net in self._chances))

    def _add_up_card(self, moves: Moves, chance_of_up: float) -> None:
        played: dict[Hand, float] = {}
        first_moves = {it: moves.best(it, self._first_moves(it)) for it in TWO_CARDS}
        for hand, move in first_moves.items():
            ways = prod(comb(moves.shoe[it], hand.count(it)) for it in set(hand))
            chance = chance_of_up * ways / comb(moves.shoe.total(), 2)
            goes_on = chance * moves.no_natural(hand)
            if hand == NATURAL:
                worth = float(odds := blackjack.natural_odds(self.rules))
                self._chances["natural", odds] += goes_on
                self._chances["both have a natural", 0] += chance - goes_on
            else:
                worth = moves.worth(hand, move)
                self._chances["the dealer has a natural", -1] += chance - goes_on
                self._deal_square += chance - goes_on
                if move == "surrender":
                    self._chances["surrender", -HALF] += goes_on
                elif move == "split":
                    self._add_split(moves, hand, chance)
                else:
                    played[hand] = chance
            self._deal_square += goes_on * worth**2

        chances, gains, stakes = moves.endings(played, first_moves)
        for stake, name in [(1, "hit or stand"), (2, "double")]:
            for sign, result in RESULTS.items():
                these = (stakes == stake) & (gains == sign * stake)
                self._chances[f"{name}, {result}", sign * stake] += float(chances[these].sum())

    def _add_split(self, moves: Moves, hand: Hand, chance: float) -> None:
        chances, gains, _ = moves.split(hand[0])
        by_dealer = (chances * gains).sum(axis=0)
        # This alone is not exact: it takes the hands as independent, given the dealer's total.
        together = (by_dealer**2 / chances.sum(axis=0)).sum()
        self._split += chance * moves.no_natural(hand)
        self._split_gain += chance * 2 * float(by_dealer.sum())
        self._split_square += chance * 2 * float((chances * gains**2).sum() + together)

    def _first_moves(self, hand: Hand) -> list[str]:
        split = ["split"] if hand[0] == hand[1] else []
        surrender = ["surrender"] if self.rules["surrender"] else []
        return [*HIT_OR_STAND, "double", *split, *surrender]

    def lines(self) -> list[Line]:
        lines = [Line(name, chance, net) for (name, net), chance in self._chances.items()]
        lines.append(Line("split, on average", self._split, self._split_gain / self._split))
        return sorted(lines, key=lambda line: -line.net)

    def notes(self) -> dict[str, str]:
        return {"Best play": LEGEND}

    def chart(self) -> list[list[str]]:
        """The first move. Hands of one total share a row, unless their cards change the move."""
        by_name: dict[str, dict[tuple[str, ...], list[str]]] = defaultdict(dict)
        for hand in sorted(set(TWO_CARDS) - {NATURAL}, key=_place_in_chart):
            total, is_soft = blackjack.count(hand)
            cards = "-".join(map(_pips_name, hand if is_soft else hand[::-1]))
            name = cards if hand[0] == hand[1] else f"{'soft' if is_soft else 'hard'} {total}"
            row = tuple(self._letters(self.moves[up], hand) for up in UP_CARDS)
            by_name[name].setdefault(row, []).append(cards)
        return [["Hand", *map(_pips_name, UP_CARDS)]] + [
            [name if len(rows) == 1 else f"{name}: {', '.join(hands)}", *row]
            for name, rows in by_name.items()
            for row, hands in rows.items()
        ]

    def _letters(self, moves: Moves, hand: Hand) -> str:
        move = moves.best(hand, self._first_moves(hand))
        otherwise = moves.best(hand, HIT_OR_STAND)[0] if move in ("double", "surrender") else ""
        return LETTERS[move] + otherwise

    def best_move(self, position: Position) -> Decision:
        hand, up = _active(position.state)
        worths = _worths(self.moves[up], hand, [choice.action for choice in position.choices])
        return Decision(max(worths, key=worths.__getitem__), position.choices[0].box)

    def forecast(self, state: Any, box: int, staked: float) -> tuple[float, float]:
        moves, given_away = self.moves[pips(state["dealer"]["cards"][0])], 0.0
        for hand, offered, action in self._decisions_of(state, box, moves):
            worths = _worths(moves, hand, offered)
            given_away += max(worths.values()) - worths[action]
        # Once the deal is seen, a box cannot stray by more than its stakes on average.
        return -float(self.house_edge) - given_away, sqrt(self._deal_square + staked**2)

    def _decisions_of(
        self, state: Any, box: int, moves: Moves
    ) -> Iterator[tuple[Hand, Sequence[str], str]]:
        """Each decision of a box, after the hand that it was made on and the actions offered."""
        hands = [hand for hand in state["hands"] if hand["box"] == box]
        is_split = len(hands) > 1
        dealt = _pips_of(
            [hand["cards"][0] for hand in hands] if is_split else hands[0]["cards"][:2]
        )
        for hand in hands:
            size = 2
            for action in hand["decisions"]:
                if action in INSURANCE:
                    yield dealt, INSURANCE, action
                elif action == "split" or (size == 2 and not is_split):
                    yield dealt, self._first_moves(dealt), action
                else:
                    offered = moves.after_split if size == 2 else HIT_OR_STAND
                    yield _pips_of(hand["cards"][:size]), offered, action
                size += action == "hit"


def side_bet(rules: Rules, spot: str) -> Counted:
    return Counted(
        partial(blackjack.play, rules), spot, _side_deals(spot, rules["decks"]), needs="bet"
    )


@cache
def _side_deals(spot: str, decks: int) -> list[Deal]:
    """Every set of the cards that the bet looks at, by the hand that it makes."""
    ways: Counter[str] = Counter()
    examples = {}
    for cards in combinations_with_replacement(DECK, 2 if spot == "perfect_pairs" else 3):
        first, second, up = (*cards, cards[0])[:3]
        name = blackjack.side_hand(spot, first, second, up) or "nothing"
        ways[name] += prod(comb(decks, cards.count(card)) for card in set(cards))
        examples[name] = first, up, second, up
    by_rarity = sorted((+ways).items(), key=lambda it: it[1])
    return [Deal(examples[name], number, name.replace("_", " ")) for name, number in by_rarity]


def best_free_move(rules: Rules, position: Position) -> Decision:
    """Decline insurance. Otherwise hit or stand, whichever is better for the hand's own cards."""
    action, box, *_ = position.choices[0]
    if action in INSURANCE:
        return Decision("decline", box)
    hand, up = _active(position.state)
    return Decision(Moves(rules, _full_shoe(rules), up, hand).best(hand, HIT_OR_STAND), box)


def gains_from_boxes(rules: Rules, shoes: Iterable[Shoe]) -> Iterator[float]:
    """Three boxes follow the chart. Each decision is valued again, with all seen cards removed."""
    alone = exact(blackjack, rules, "bet")
    step = blackjack.stake_step(rules, "bet")
    bets = [Bet(box + 1, "bet", step) for box in range(blackjack.BOXES)]
    for shoe in shoes:
        position, gained = next(round := blackjack.play(rules, shoe, bets)), 0.0
        while position.choices:
            hand, up = _active(position.state)
            others = [it["cards"] for it in position.state["hands"] if not it["active"]]
            unseen = _full_shoe(rules) - Counter(pips(card) for it in others for card in it)
            offered = [choice.action for choice in position.choices]
            moves = Moves(rules, unseen, up, hand[:1] if "split" in offered else hand)
            worths, decision = _worths(moves, hand, offered), alone.best_move(position)
            gained += max(worths.values()) - worths[decision.action]
            position = round.send(decision)
        yield gained / blackjack.BOXES


def _worths(moves: Moves, hand: Hand, actions: Sequence[str]) -> dict[str, float]:
    if actions[0] in INSURANCE:  # Half a bet, at 2:1.
        return {"decline": 0, "insure": (3 * (1 - moves.no_natural(hand)) - 1) / 2}
    return {action: moves.worth(hand, action) for action in actions}


def _full_shoe(rules: Rules) -> Counter[int]:
    return Counter(map(pips, DECK * rules["decks"]))


def _active(state: Any) -> tuple[Hand, int]:
    """The hand that is to act, and the up card."""
    cards = next(hand["cards"] for hand in state["hands"] if hand["active"])
    return _pips_of(cards), pips(state["dealer"]["cards"][0])


def _pips_of(cards: Sequence[Card]) -> Hand:
    return tuple(sorted(map(pips, cards)))


def _pips_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def _place_in_chart(hand: Hand) -> tuple[bool, bool, int, int]:
    total, is_soft = blackjack.count(hand)
    return hand[0] == hand[1], is_soft, total, hand[0]
