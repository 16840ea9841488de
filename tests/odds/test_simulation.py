import math
from itertools import combinations

import pytest

from games.engine import GAMES, blackjack, shuffle
from games.engine import three_card_poker as poker
from games.engine.cards import DECK
from games.engine.game import Bet
from games.engine.odds import exact
from odds import batches
from odds.simulation import gain_from_boxes, simulate
from tests.games.engine.rounds import always, finished
from tests.odds import shoes

SPOTS = [(slug, spot) for slug, game in GAMES.items() for spot in game.OPENING_SPOTS]


def played(slug, spot, **run):
    odds = exact(GAMES[slug], GAMES[slug].DEFAULT_RULES, spot)
    return odds, simulate(slug, GAMES[slug].DEFAULT_RULES, spot, **run)


@pytest.mark.parametrize(("slug", "spot"), SPOTS)
def test_play_agrees_with_the_exact_odds(slug, spot):
    odds, estimate = played(slug, spot, rounds=15_000, seed=1)
    error = math.sqrt(odds.variance / 15_000)
    assert estimate.mean == pytest.approx(-odds.house_edge, abs=3 * error)
    assert estimate.margin == pytest.approx(1.96 * error, rel=0.25)


def test_the_seed_alone_fixes_the_result(monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 300)
    runs = [(1, 1), (1, 2), (2, 1)]
    one, two_cores, other_seed = (
        played("red-dog", "bet", rounds=1000, seed=seed, workers=workers)[1]
        for seed, workers in runs
    )
    assert one == two_cores != other_seed


def test_it_deals_from_the_real_shuffle(monkeypatch):
    monkeypatch.setattr(shuffle, "shoe", shoes.all_hearts_and_spades)
    assert played(poker.SLUG, "pairplus", rounds=1000, seed=1)[1].mean > 0.5


def test_calling_with_five_boxes_is_valued_exactly():
    seen = "Qs 6d 4c Ah Ad Kc Ks Kd 2c 5h 6h 7h Jc 9d 3s".split()  # noqa: SIM905
    dealers = list(combinations([card for card in DECK if card not in seen], 3))
    bets = [Bet(box, "ante", 1) for box in range(1, 6)]
    over_folding = [len(dealers)] * 5
    for dealer in dealers:
        for bet in finished(
            poker, poker.DEFAULT_RULES, iter([*seen, *dealer]), bets, always("call")
        ).bets:
            over_folding[bet.box - 1] += bet.payout - bet.stake
    expected = [total / len(dealers) for total in over_folding]
    boxes = [seen[place : place + 3] for place in range(0, 15, 3)]
    assert poker.worth_of_calling(poker.DEFAULT_RULES, boxes) == expected


def test_five_boxes_help_but_leave_the_house_its_edge():
    gain, margin = gain_from_boxes(poker.SLUG, poker.DEFAULT_RULES, rounds=1000, seed=1)
    assert 0 < gain - margin < gain + margin < 0.01


def test_three_boxes_gain_less_than_the_warning_allows_for():
    rules = blackjack.DEFAULT_RULES | {"decks": 1}
    gain, margin = gain_from_boxes(blackjack.SLUG, rules, rounds=150, seed=1)
    assert 0 < gain - margin < gain < blackjack.max_gain_from_boxes(rules)
