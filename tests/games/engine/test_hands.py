from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from pokerkit import RhodeIslandHoldemHand

from games.engine.cards import DECK
from games.engine.hands import hand
from games.engine.three_card_poker import qualifies

ALL_HANDS = {cards: hand(cards) for cards in combinations(DECK, 3)}


def test_category_counts():
    assert Counter(each.name for each in ALL_HANDS.values()) == {
        "straight_flush": 48,
        "three_of_a_kind": 52,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "ace_high": 3840,
        "king_high": 3240,
        "queen_high": 2640,
        "nothing": 6720,
    }


def test_there_are_741_strengths_and_15380_qualifying_hands():
    assert len(ALL_HANDS) == 22100
    assert len(set(ALL_HANDS.values())) == 741
    assert sum(map(qualifies, ALL_HANDS.values())) == 15380


def test_the_order_is_pokerkits():
    ranked = [
        (ALL_HANDS[cards], RhodeIslandHoldemHand("".join(cards)))
        for cards in sorted(ALL_HANDS, key=ALL_HANDS.get)
    ]
    for (ours, theirs), (our_next, their_next) in pairwise(ranked):
        assert theirs == their_next if ours == our_next else theirs < their_next


def test_the_order_of_the_cards_does_not_matter():
    assert {hand(cards).name for cards in permutations(["Ks", "Qs", "Jd"])} == {"straight"}
    for cards, strength in ALL_HANDS.items():
        assert {hand(order) for order in permutations(cards)} == {strength}


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ("2h 3d 4c", "As 2d 3c"),
        ("Qs Kd Ac", "Js Qd Kc"),
        ("As 2d 3c", "Ah Kh Jh"),
        ("8s 8c Ah", "8h 8d Qc"),
        ("Ks Kd 4c", "2s 2d Ac"),
        ("2s 2d 3c", "Ks Ad 2c"),
    ],
)
def test_higher_beats_lower(higher, lower):
    assert hand(higher.split()) > hand(lower.split())


def test_suits_never_break_a_tie():
    assert hand(["Ks", "9s", "4s"]) == hand(["Kc", "9c", "4c"])
