from itertools import product

import pytest

from games.engine import red_dog
from games.engine.game import Bet
from tests.games.engine.rounds import played

RANKS = "23456789TJQKA"
BET = Bet(1, "bet", 7)


def expected(first, second, third, raised):
    """Staked, paid and cards shown for a bet of 1, worked out apart from the engine."""
    if first == second:
        return 1, 12 if third == first else 1, 3
    ends = sorted([RANKS.index(first), RANKS.index(second)])
    between = RANKS[ends[0] + 1 : ends[1]]
    if not between:
        return 1, 1, 2
    staked = 2 if raised else 1
    returns = {1: 6, 2: 5, 3: 3}.get(len(between), 2)
    return staked, staked * returns if third in between else 0, 3


def play(cards, *decisions, **rules):
    return played(red_dog, cards, [BET], *decisions, **rules)


@pytest.mark.parametrize("decision", ["raise", "call"])
def test_every_rank_triple(decision):
    payouts = []
    for ranks in product(RANKS, repeat=3):
        cards = [rank + suit for rank, suit in zip(ranks, "sdh", strict=True)]
        position = play(cards)
        if position.choices:
            assert position.state["cards"] == cards[:2]
            assert position.bets == [BET]
            position = play(cards, decision)
        staked, paid, shown = expected(*ranks, raised=decision == "raise")
        assert not position.choices
        assert position.state["cards"] == cards[:shown]
        assert sum(bet.stake for bet in position.bets) == 7 * staked
        assert sum(bet.payout for bet in position.bets) == 7 * paid
        payouts.append(7 * paid)
    assert len(payouts) == 13**3
    assert max(payouts) == red_dog.top_payout(red_dog.DEFAULT_RULES, BET)


@pytest.mark.parametrize(
    ("cards", "spread", "odds"),
    [("2c 4d", 1, 5), ("Jc Ad", 2, 4), ("9c 5d", 3, 2), ("Ac 2d", 11, 1), ("Kc Ad", None, None)],
)
def test_spreads(cards, spread, odds):
    state = play(cards.split()).state
    assert (state["spread"], state["odds"]) == (spread, odds)


def test_the_pay_table_is_data():
    rules = red_dog.DEFAULT_RULES | {"three_of_a_kind_pays": 30}
    assert play(["5c", "5d", "5h"], **rules).bets[0].payout == 7 * 31
    assert red_dog.top_payout(rules, BET) == 7 * 31
