from itertools import permutations

import pytest

from games.engine import three_card_poker as poker
from games.engine.game import Bet, Decision
from games.engine.replay import TIME_LIMIT, NotAllowed, Replay
from tests.games.engine.rounds import played

ANTE, PAIRPLUS = Bet(1, "ante", 1), Bet(1, "pairplus", 1)


def play(cards, bets, decisions, **rules):
    return played(poker, cards, bets, *((it, box) for box, it in decisions.items()), **rules)


def outcomes(position):
    return {bet.spot: (bet.result, bet.payout, bet.bonus) for bet in position.bets}


@pytest.mark.parametrize(
    ("cards", "ante", "play_bet"),
    [
        ("Ks 9d 4c  Jh 8d 3c", ("win", 2, 0), ("push", 1, 0)),
        ("7s 4d 2c  Jh 8d 3c", ("win", 2, 0), ("push", 1, 0)),
        ("Ks 9d 4c  Qh 3d 2c", ("win", 2, 0), ("win", 2, 0)),
        ("Js Td 8c  Qh 3d 2c", ("lose", 0, 0), ("lose", 0, 0)),
        ("Ks 9d 4c  Kh 9c 4d", ("push", 1, 0), ("push", 1, 0)),
        ("5s 6d 7c  5h 6c 7d", ("push", 2, 1), ("push", 1, 0)),
        ("5s 6d 7c  9h 9d 9c", ("lose", 1, 1), ("lose", 0, 0)),
        ("9h 9d 9c  5s 6d 7c", ("win", 5, 3), ("win", 2, 0)),
        ("5s 6s 7s  9h 9d 9c", ("win", 6, 4), ("win", 2, 0)),
        ("2s 6s 9s  Kh 9d 8c", ("win", 2, 0), ("win", 2, 0)),
    ],
)
def test_a_called_box(cards, ante, play_bet):
    assert outcomes(play(cards, [ANTE], {1: "call"})) == {"ante": ante, "play": play_bet}


@pytest.mark.parametrize(
    ("dealer", "ante"),
    [("9h 9d 9c", ("lose", 0, 0)), ("5h 6c 7d", ("push", 2, 1)), ("Jh 8d 3c", ("win", 3, 1))],
)
def test_the_bonus_can_be_withheld_from_a_beaten_box(dealer, ante):
    position = play(f"5s 6d 7c {dealer}", [ANTE], {1: "call"}, ante_bonus_when_beaten=False)
    assert outcomes(position)["ante"] == ante


def test_a_fold_earns_no_bonus_and_still_shows_the_dealer():
    position = play("5s 6s 7s  Jh 8d 3c", [ANTE], {1: "fold"})
    assert outcomes(position) == {"ante": ("lose", 0, 0)}
    assert position.state["dealer"]["cards"] == ["Jh", "8d", "3c"]


@pytest.mark.parametrize(
    ("cards", "payout"),
    [
        ("5s 6s 7s", 41),
        ("9h 9d 9c", 21),
        ("5s 6d 7c", 6),
        ("2s 6s 9s", 5),
        ("8s 8c 2h", 2),
        ("As Kd Jc", 0),
    ],
)
def test_pairplus_alone_ends_in_the_deal(cards, payout):
    position = play(f"{cards} Ah Ad Ac", [PAIRPLUS], {})
    assert (position.bets[0].payout, list(position.choices)) == (payout, [])
    assert position.state["dealer"]["hand"] == "three_of_a_kind"


def test_boxes_are_dealt_lowest_first_and_decided_in_any_order():
    cards = "2c 2d 5h  Ks 9d 4c  7s 4d 3c  Qh 3d 2h"
    bets = [Bet(5, "ante", 3), Bet(2, "pairplus", 1), Bet(4, "ante", 2)]
    for order in permutations([(4, "call"), (5, "fold")]):
        halfway = play(cards, bets, dict(order[:1]))
        assert halfway.state["dealer"] is None
        assert {choice.box for choice in halfway.choices} == {order[1][0]}
        ended = play(cards, bets, dict(order))
        assert [(box["box"], box["cards"][0]) for box in ended.state["boxes"]] == [
            (2, "2c"),
            (4, "Ks"),
            (5, "7s"),
        ]
        assert sum(bet.payout for bet in ended.bets) == 2 + 4 + 4


def test_the_dealers_cards_are_not_even_drawn_while_a_decision_is_left():
    assert play("Ks 9d 4c", [ANTE], {}).state["dealer"] is None


@pytest.mark.parametrize("bet", [ANTE, PAIRPLUS])
def test_top_payout_is_that_of_the_best_deal(bet):
    best = play("Qs Ks As  Qh 3d 2c", [bet], {1: "call"} if bet is ANTE else {})
    assert poker.top_payout(poker.DEFAULT_RULES, bet) == sum(bet.payout for bet in best.bets)


@pytest.mark.parametrize(
    ("cards", "action", "ante"),
    [
        ("5s 6s 7s  9h 9d 9c", "stay", ("win", 6, 4)),
        ("5s 6d 7c  9h 9d 9c", "stay", ("lose", 1, 1)),
        ("As Td 2c  Jh 8d 3c", "stay", ("win", 2, 0)),
        ("As Td 2c  Ah Tc 2d", "stay", ("push", 1, 0)),
        ("As 9d 8c  Jh 8d 3c", "fold", ("lose", 0, 0)),
    ],
)
def test_a_time_out_stays_from_ace_ten_up_with_no_play_bet(cards, action, ante):
    round = Replay(poker, poker.DEFAULT_RULES, iter(cards.split()), [ANTE])
    with pytest.raises(NotAllowed):
        round.decide(Decision("stay", 1))
    assert round.time_out() == (action, 1)
    round.decide(round.time_out(), TIME_LIMIT)
    assert outcomes(round.position) == {"ante": ante}


def test_not_even_a_time_out_may_stay_on_less():
    round = Replay(poker, poker.DEFAULT_RULES, iter(["As", "9d", "8c"]), [ANTE])
    with pytest.raises(NotAllowed):
        round.decide(Decision("stay", 1), TIME_LIMIT)
