import math
import random
from fractions import Fraction

import pytest

from games.engine import GAMES, red_dog, shuffle
from games.engine import three_card_poker as poker
from games.engine.game import Bet
from odds.expectation import TAIL_EXPONENT, Forecast, band
from tests.odds import shoes

STYLES = {
    "always stakes more": lambda choices, chance: max(choices, key=lambda choice: choice.cost),
    "never stakes more": lambda choices, chance: min(choices, key=lambda choice: choice.cost),
    "tosses a coin": lambda choices, chance: chance.choice(choices),
}


def alarms(game, shoe, style, rounds):
    """Mixed stakes on any boxes, with a look after every round."""
    chance, rules = random.Random(1), game.DEFAULT_RULES
    forecast, strayed, variance, swing = Forecast(game, rules), 0, 0, 0
    for _ in range(rounds):
        seeds = chance.randbytes(32).hex(), "", game.decks(rules)
        spots = [(box + 1, spot) for box in range(game.BOXES) for spot in game.OPENING_SPOTS]
        spots = sorted(chance.sample(spots, chance.randint(1, len(spots))))
        bets = [Bet(box, spot, chance.choice([10, 100, 500])) for box, spot in spots]
        choices = game.play(rules, shoe(*seeds), bets, {}).choices
        decisions = {
            box: STYLES[style]([each for each in choices if each.box == box], chance).action
            for box in sorted({choice.box for choice in choices})
        }
        ended = game.play(rules, shoe(*seeds), bets, decisions)
        expected = forecast.of(ended.state, ended.bets)
        strayed += sum(bet.payout for bet in ended.bets) - expected.paid
        variance, swing = variance + expected.variance, max(swing, expected.swing)
        yield abs(strayed) > band(variance, swing)


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("game", GAMES.values())
def test_honest_cards_raise_no_alarm_however_they_are_played(game, style):
    assert not any(alarms(game, shuffle.shoe, style, 4000))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("game", "shoe"),
    [(red_dog, shoes.dealing_seconds), (poker, shoes.all_hearts_and_spades)],
)
def test_a_biased_shoe_raises_it(game, shoe, style):
    assert any(alarms(game, shoe, style, 20_000))


@pytest.mark.parametrize("game", GAMES.values())
def test_over_all_deals_any_way_of_playing_is_expected_exactly(game):
    rules, forecast = game.DEFAULT_RULES, Forecast(game, game.DEFAULT_RULES)
    for spot in game.OPENING_SPOTS:
        for action in game.ACTIONS:
            deals = strayed = squared = variance = 0
            for deal in game.deals(rules):
                ended = game.play(rules, iter(deal.cards), [Bet(1, spot, 1)], {1: action})
                expected = forecast.of(ended.state, ended.bets)
                off = sum(bet.payout for bet in ended.bets) - expected.paid
                assert abs(off) <= expected.swing
                deals += deal.ways
                strayed += deal.ways * off
                squared += deal.ways * off**2
                variance += deal.ways * expected.variance
            assert strayed / deals == pytest.approx(0, abs=1e-12)
            assert squared == pytest.approx(variance)


@pytest.mark.parametrize("rounds", [1, 3, 30, 1000, 10_000])
def test_a_run_of_jackpots_passes_the_band_no_more_often_than_promised(rounds):
    chance, pays = Fraction(48, 22_100), 41
    width = band(float(rounds * chance * (1 - chance) * pays**2), pays)
    inside = range(min(rounds, math.floor(rounds * chance + Fraction(width, pays))) + 1)
    ways = sum(math.comb(rounds, n) * 48**n * (22_100 - 48) ** (rounds - n) for n in inside)
    assert 1 - Fraction(ways, 22_100**rounds) < math.exp(-TAIL_EXPONENT)


def test_the_band_narrows_to_six_deviations():
    assert band(0, 0) == 0
    assert band(1e16, 41) == pytest.approx(6e8, rel=1e-4)
