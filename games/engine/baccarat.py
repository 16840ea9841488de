"""Baccarat: which of two hands comes nearer to 9? There is nothing to decide.

>>> bets = [Bet(1, "banker", 100), Bet(1, "tie", 10)]
>>> (ended,) = play(DEFAULT_RULES, iter("2c Kd 3h 6s 6d 2h".split()), bets)
>>> ended.state["player"], ended.state["banker"]["total"]
({'cards': ['2c', '3h', '6d'], 'total': 1, 'pair': False}, 8)
>>> [(bet.spot, bet.payout) for bet in ended.bets]
[('banker', 195), ('tie', 0)]
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import perm
from typing import Any, Literal, NotRequired, TypedDict

from games.engine.cards import DECK, RANKS, Card, Shoe, pips, rank
from games.engine.game import DECKS, PAYS, Bet, Decision, Play, Position, RuleField, Share
from games.engine.odds.counting import Counted, Deal

SLUG = "baccarat"
NAME = "Baccarat"
BOXES = 1
OPENING_SPOTS: tuple[str, ...] = ("banker", "player", "tie", "player_pair", "banker_pair")
MAIN_SPOTS: tuple[str, ...] = ("banker", "player")
SIDE_BETS: dict[str, str | None] = {"tie": None, "player_pair": None, "banker_pair": None}
ACTIONS: tuple[str, ...] = ()
DECIDES_AGAIN = False


class Rules(TypedDict):
    """Odds are "to one". A side bet is offered only if its odds are given."""

    decks: int
    tie_pays: NotRequired[int]
    player_pair_pays: NotRequired[int]
    banker_pair_pays: NotRequired[int]


class Hand(TypedDict):
    cards: list[Card]
    total: int
    pair: bool


class State(TypedDict):
    player: Hand
    banker: Hand
    winner: Literal["player", "banker", "tie"]


DEFAULT_RULES = Rules(decks=8, tie_pays=8, player_pair_pays=11, banker_pair_pays=11)

RULE_FIELDS: tuple[RuleField, ...] = (
    RuleField(("decks",), DECKS),
    *(RuleField((f"{spot}_pays",), PAYS, spot=spot) for spot in SIDE_BETS),
)

MAIN_BETS_PAY: dict[str, Share] = {"player": 1, "banker": Fraction(19, 20)}

# By Banker's total: what Player's third card must count for Banker to draw.
BANKER_DRAWS_ON = {
    **dict.fromkeys((0, 1, 2), (0, 1, 2, 3, 4, 5, 6, 7, 8, 9)),
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


def play(rules: Rules, shoe: Shoe, bets: Sequence[Bet]) -> Play:
    first_four = [next(shoe) for _ in range(4)]
    player, banker = first_four[::2], first_four[1::2]

    if total(player) < 8 and total(banker) < 8:
        if total(player) <= 5:
            player.append(next(shoe))
            banker_draws = total(player[2:]) in BANKER_DRAWS_ON[total(banker)]
        else:
            banker_draws = total(banker) <= 5
        if banker_draws:
            banker.append(next(shoe))

    lead = total(player) - total(banker)
    state = State(
        player=_hand(player),
        banker=_hand(banker),
        winner="player" if lead > 0 else "banker" if lead < 0 else "tie",
    )
    yield Position(state, [_settle(rules, bet, state) for bet in bets])


def total(cards: Sequence[Card]) -> int:
    return sum(map(pips, cards)) % 10


def _hand(cards: list[Card]) -> Hand:
    return Hand(cards=cards, total=total(cards), pair=rank(cards[0]) == rank(cards[1]))


def _settle(rules: Rules, bet: Bet, state: State) -> Bet:
    pairs = {"player_pair": state["player"]["pair"], "banker_pair": state["banker"]["pair"]}
    if bet.spot == state["winner"] or pairs.get(bet.spot):
        return bet.win(_pays(rules, bet.spot))
    return bet.push() if bet.spot in MAIN_BETS_PAY and state["winner"] == "tie" else bet.lose()


def _pays(rules: Any, spot: str) -> Share:
    odds: Share = MAIN_BETS_PAY.get(spot) or rules[f"{spot}_pays"]
    return odds


def time_out(rules: Rules, position: Position) -> Decision:
    raise ValueError("A round of baccarat ends in its deal.")


def decided(state: State) -> list[Decision]:
    return []


def decks(rules: Rules) -> int:
    return rules["decks"]


def stake_step(rules: Rules, spot: str) -> int:
    return _pays(rules, spot).denominator


def follow_up(rules: Rules, bet: Bet) -> int:
    return 0


def top_payout(rules: Rules, bet: Bet) -> int:
    return bet.win(_pays(rules, bet.spot)).payout


def top_win(rules: Rules, bet: Bet) -> int:
    return top_payout(rules, bet) - bet.stake


# The rest works out the odds. Suits play no part, so one suit stands for all four.


def odds(rules: Rules, spot: str) -> Counted:
    deals = _by_rank(rules["decks"]) if spot.endswith("pair") else _by_total(rules["decks"])
    return Counted(partial(play, rules), spot, deals)


def _by_rank(decks: int) -> Iterator[Deal]:
    """A pair bet sees two cards alone. Both hands get the same two, so this serves either's."""
    each = 4 * decks
    for a, b in product(DECK[: len(RANKS)], repeat=2):
        yield Deal((a, a, b, b, a, a), each * (each - (a == b)))


@cache
def _by_total(decks: int) -> list[Deal]:
    """Every run of six cards, by the first totals of the two hands and the next two cards."""
    cards = {pips(card): card for card in DECK}
    in_shoe = Counter(pips(card) for card in DECK * decks)
    ways: Counter[tuple[int, int, int, int]] = Counter()
    two_cards = [(a, b) for a, b in product(cards, repeat=2) if a <= b]
    for player, banker in product(two_cards, repeat=2):
        dealt = Counter(player + banker)
        first = len(set(player)) * len(set(banker))  # Two unlike cards come in either order.
        for value, count in dealt.items():
            first *= perm(in_shoe[value], count)
        left, totals = in_shoe - dealt, (sum(player) % 10, sum(banker) % 10)
        for fifth, sixth in product(left, repeat=2):
            ways[*totals, fifth, sixth] += first * left[fifth] * (left[sixth] - (fifth == sixth))
    return [
        Deal([cards[it] for it in (10, 10, player or 10, banker or 10, *later)], number)
        for (player, banker, *later), number in ways.items()
    ]
