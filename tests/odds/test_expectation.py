import math
import random
from fractions import Fraction

import pytest

from games.engine import GAMES, baccarat, blackjack, red_dog, shuffle
from games.engine import three_card_poker as poker
from games.engine.game import Bet
from games.engine.odds import exact, matchups
from odds.expectation import TAIL_EXPONENT, Forecast, band
from tests.games.engine.rounds import always, finished
from tests.odds import shoes

STYLES = {
    "always stakes more": lambda choices, chance: max(choices, key=lambda choice: choice.cost),
    "never stakes more": lambda choices, chance: min(choices, key=lambda choice: choice.cost),
    "tosses a coin": lambda choices, chance: chance.choice(choices),
}


def rounds_of(game, shoe, style, rounds):
    """Mixed stakes on any boxes. Yields how far each strayed, and its expectation."""
    chance, rules = random.Random(1), game.DEFAULT_RULES
    forecast = Forecast(game, rules)
    for _ in range(rounds):
        cards = shoe(chance.randbytes(32).hex(), "", game.decks(rules))
        spots = [(box + 1, spot) for box in range(game.BOXES) for spot in game.OPENING_SPOTS]
        spots = set(chance.sample(spots, chance.randint(1, len(spots))))
        spots |= {(box, game.SIDE_BETS.get(spot) or spot) for box, spot in spots}
        bets = [Bet(box, spot, chance.choice([20, 100, 500])) for box, spot in sorted(spots)]
        ended = finished(game, rules, cards, bets, lambda it: STYLES[style](it.choices, chance))
        expected = forecast.of(ended.state, ended.bets)
        yield sum(bet.payout for bet in ended.bets) - expected.paid, expected


def alarms(game, shoe, style, rounds):
    """It looks after every round."""
    strayed = variance = swing = 0
    for off, expected in rounds_of(game, shoe, style, rounds):
        strayed += off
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
    [
        (red_dog, shoes.dealing_seconds),
        (poker, shoes.all_hearts_and_spades),
        (blackjack, shoes.all_hearts_and_spades),
        (baccarat, shoes.high_hearts),
    ],
)
def test_a_biased_shoe_raises_it(game, shoe, style):
    assert any(alarms(game, shoe, style, 20_000))


@pytest.mark.slow(on_demand=True)
def test_a_shoe_with_no_aces_raises_it_on_blackjacks_main_bet():
    rules, odds = blackjack.DEFAULT_RULES, exact(blackjack, blackjack.DEFAULT_RULES, "bet")
    forecast, strayed, variance = Forecast(blackjack, rules), 0, 0
    for number in range(100_000):
        cards = (it for it in shuffle.shoe(f"{number:064x}", "", 6) if it[0] != "A")
        ended = finished(blackjack, rules, cards, [Bet(1, "bet", 100)], odds.best_move)
        expected = forecast.of(ended.state, ended.bets)
        strayed += sum(bet.payout for bet in ended.bets) - expected.paid
        variance += expected.variance
        if strayed < -band(variance, expected.swing):
            return
    pytest.fail("No alarm.")


@pytest.mark.parametrize("style", STYLES)
def test_any_way_of_playing_blackjack_is_expected_and_its_variance_is_a_bound(style):
    rules, chance = blackjack.DEFAULT_RULES | {"surrender": True}, random.Random(2)
    forecast, strayed, squared, variance = Forecast(blackjack, rules), 0, 0, 0
    for number in range(10_000):
        cards, bets = shuffle.shoe(f"{number:064x}", style, 6), [Bet(1, "bet", 2)]
        ended = finished(
            blackjack, rules, cards, bets, lambda it: STYLES[style](it.choices, chance)
        )
        expected = forecast.of(ended.state, ended.bets)
        off = sum(bet.payout for bet in ended.bets) - expected.paid
        assert abs(off) <= expected.swing
        strayed, squared, variance = strayed + off, squared + off**2, variance + expected.variance
    assert abs(strayed) < 3 * math.sqrt(squared)
    assert squared < variance


@pytest.mark.parametrize(
    ("game", "kinds"),
    [(red_dog, red_dog.deals), (poker, lambda rules: matchups.count(poker.qualifies))],
)
def test_over_all_deals_any_way_of_playing_is_expected_exactly(game, kinds):
    rules, forecast = game.DEFAULT_RULES, Forecast(game, game.DEFAULT_RULES)
    for spot in game.OPENING_SPOTS:
        for action in game.ACTIONS[:2]:
            deals = strayed = squared = variance = 0
            for deal in kinds(rules):
                ended = finished(game, rules, iter(deal.cards), [Bet(1, spot, 1)], always(action))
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
