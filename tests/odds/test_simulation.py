import math
from itertools import combinations

import pytest

from games.engine import GAMES, shuffle
from games.engine import three_card_poker as poker
from games.engine.cards import DECK
from games.engine.game import Bet
from games.engine.odds import exact
from odds import batches, five_boxes
from odds.simulation import simulate
from tests.odds import shoes

SPOTS = [(slug, spot) for slug, game in GAMES.items() for spot in game.OPENING_SPOTS]


def played(slug, spot, **run):
    odds = exact(GAMES[slug], GAMES[slug].DEFAULT_RULES, spot)
    return odds, simulate(slug, GAMES[slug].DEFAULT_RULES, spot, odds.best, **run)


@pytest.mark.parametrize(("slug", "spot"), SPOTS)
def test_play_agrees_with_the_exact_odds(slug, spot):
    odds, estimate = played(slug, spot, rounds=30_000, seed=1)
    error = math.sqrt(odds.overall.variance / 30_000)
    assert estimate.mean == pytest.approx(-odds.house_edge, abs=3 * error)
    assert estimate.margin == pytest.approx(1.96 * error, rel=0.15)


@pytest.mark.parametrize(("slug", "spot"), SPOTS)
def test_it_comes_to_the_same_as_looking_before_deciding(slug, spot):
    odds, estimate = played(slug, spot, rounds=1000, seed=2)
    game, gained = GAMES[slug], 0
    for round in range(1000):
        cards = list(
            shuffle.shoe(batches.server_seed(2, round), "", game.decks(game.DEFAULT_RULES))
        )
        position = game.play(game.DEFAULT_RULES, iter(cards), [Bet(1, spot, 1)], {})
        if position.choices:
            decisions = {1: odds.best[game.situation(position.state, 1)]}
            position = game.play(game.DEFAULT_RULES, iter(cards), [Bet(1, spot, 1)], decisions)
        gained += sum(bet.payout - bet.stake for bet in position.bets)
    assert estimate.mean == gained / 1000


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
    bets, calls = [Bet(box, "ante", 1) for box in range(1, 6)], dict.fromkeys(range(1, 6), "call")
    over_folding = [len(dealers)] * 5
    for dealer in dealers:
        for bet in poker.play(poker.DEFAULT_RULES, iter([*seen, *dealer]), bets, calls).bets:
            over_folding[bet.box - 1] += bet.payout - bet.stake
    expected = [total / len(dealers) for total in over_folding]
    assert five_boxes.worth_of_calling(poker.DEFAULT_RULES, seen) == expected


def test_five_boxes_help_but_leave_the_house_its_edge():
    gain, margin = five_boxes.gain(poker.DEFAULT_RULES, rounds=1000, seed=1)
    assert 0 < gain - margin < gain + margin < 0.01
