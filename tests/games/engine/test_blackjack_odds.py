"""The reference figures are from Eric Farmer's exact calculator."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from games.engine import blackjack
from games.engine.odds import exact, house_edges, warnings
from games.engine.odds.blackjack_moves import Moves

RULES = blackjack.DEFAULT_RULES


@pytest.mark.parametrize(
    ("changes", "percent"),
    [({}, 0.456886), ({"dealer_hits_soft_17": True}, 0.668951), ({"surrender": True}, 0.384284)],
)
def test_the_edge_to_the_sixth_decimal(changes, percent):
    odds = exact(blackjack, RULES | changes, "bet")
    assert round(100 * float(odds.house_edge), 6) == percent
    assert sum(line.chance for line in odds.lines()) == pytest.approx(1, abs=1e-12)


def test_single_hands_against_a_ten():
    moves = exact(blackjack, RULES, "bet").moves[10]
    asked = [((6, 10), "stand"), ((6, 10), "hit"), ((8, 8), "split")]
    assert [round(moves.worth(*it), 6) for it in asked] == [-0.540954, -0.534676, -0.483199]


def test_the_side_bets_and_insurance():
    edges = house_edges(blackjack, RULES)
    assert Fraction(edges["perfect_pairs"]) == Fraction(19, 311)
    assert Fraction(edges["twenty_one_three"]) == Fraction(231664, 5013320)
    natural = 1 - exact(blackjack, RULES, "bet").moves[1].no_natural(())
    assert 1 - 3 * natural == pytest.approx(23 / 311)


def test_the_chart_has_the_known_plays():
    chart = {name: " ".join(row) for name, *row in exact(blackjack, RULES, "bet").chart()}
    assert chart["Hand"] == "2 3 4 5 6 7 8 9 10 A"
    assert chart["hard 11"] == "Dh Dh Dh Dh Dh Dh Dh Dh Dh H"
    assert chart["hard 12: 10-2"] == "H H H S S H H H H H"
    assert chart["soft 18"] == "S Ds Ds Ds Ds S S H H H"
    assert chart["9-9"] == "P P P P P S P P S S"


@pytest.mark.parametrize(
    ("edge", "decks", "warning"),
    [("0.004", 6, None), ("0.001", 6, None), ("0.001", 1, "may beat it"), ("-0.001", 6, "favours")],
)
def test_only_rules_that_can_be_beaten_get_a_warning(edge, decks, warning):
    found = warnings(blackjack, RULES | {"decks": decks}, {"bet": edge, "perfect_pairs": "0.0001"})
    assert [warning in it for it in found] == ([True] if warning else [])


@pytest.mark.parametrize("up", [1, 6, 10])
@pytest.mark.parametrize("hand", [(7, 8), (1, 7), (2, 4, 10)])
def test_one_deck_against_a_plain_recursion_in_fractions(hand, up):
    """It deals the hole card first, and judges by the sum over all that it could be."""
    rules = RULES | {"decks": 1, "dealer_hits_soft_17": True}
    deck = Counter({pips: 16 if pips == 10 else 4 for pips in range(1, 11)})

    def draws(*out):
        left = deck - Counter(out)
        return [(pips, Fraction(number, left.total())) for pips, number in left.items()]

    @cache
    def standing(mine, dealer):
        points, is_soft = blackjack.count(dealer)
        if len(dealer) == 2 and points == 21:
            return 0
        if len(dealer) > 1 and blackjack.count(mine)[0] > 21:
            return -1
        if points < 17 or (points, is_soft) == (17, True):
            after = draws(*mine, *dealer)
            return sum(p * standing(mine, tuple(sorted((*dealer, it)))) for it, p in after)
        lead = blackjack.count(mine)[0] - (points if points <= 21 else 0)
        return (lead > 0) - (lead < 0)

    @cache
    def best(mine):
        stand = standing(mine, (up,))
        return stand if blackjack.count(mine)[0] >= 21 else max(stand, hitting(mine, best))

    def hitting(mine, then):
        return sum(p * then(tuple(sorted((*mine, it)))) for it, p in draws(*mine, up))

    goes_on = sum(p for it, p in draws(*hand, up) if {it, up} != {1, 10})
    expected = {
        "stand": standing(hand, (up,)),
        "hit": hitting(hand, best),
        "double": 2 * hitting(hand, lambda mine: standing(mine, (up,))),
    }
    moves = Moves(rules, deck, up, hand)
    for action, gain in expected.items():
        assert moves.worth(hand, action) == pytest.approx(float(gain / goes_on), abs=1e-12)
