from itertools import islice, product

import pytest

from games.engine import baccarat, shuffle
from games.engine.game import Bet, WouldRound
from games.engine.odds import exact
from games.engine.replay import Replay
from tests.games.engine import naive
from tests.games.engine.rounds import played

BETS = [Bet(1, spot, 20) for spot in baccarat.OPENING_SPOTS]


def assert_like_the_naive_game(cards):
    round = Replay(baccarat, baccarat.DEFAULT_RULES, iter(cards), BETS)
    books = {(bet.box, bet.spot): (bet.stake, bet.payout) for bet in round.position.bets}
    assert (books, round.drawn) == naive.baccarat(cards, 20)
    assert not round.position.choices


def test_every_pair_of_totals_with_every_two_cards_after_them():
    for player, banker, fifth, sixth in product("KA23456789", repeat=4):
        assert_like_the_naive_game(
            ["Tc", "Qd", f"{player}h", f"{banker}s", f"{fifth}c", f"{sixth}d"]
        )


def test_shuffled_shoes():
    for number in range(2000):
        assert_like_the_naive_game(list(islice(shuffle.shoe(f"{number:064x}", "", 8), 6)))


# Each is a slip that other engines have made. The cards go to Player, Banker, Player, Banker.
SLIPS = {
    "a natural stops both hands": ("8c 2d Kh Ts", "8c Kh", "2d Ts"),
    "Banker's natural stops Player": ("2c 9d Kh Ts", "2c Kh", "9d Ts"),
    "a total is its last digit": ("9c 8d 7h 9s", "9c 7h", "8d 9s"),
    "if Player stood, Banker draws the fifth card": ("6c 5d Kh Ts 3c", "6c Kh", "5d Ts 3c"),
    "if Player stood, Banker stands on 6": ("7c 6d Kh Ts", "7c Kh", "6d Ts"),
    "a third card that counts 0 is still a draw": ("2c 5d Kh Ts Qc", "2c Kh Qc", "5d Ts"),
    "Banker's 3 draws on a picture": ("2c 3d Kh Ts Qc 4d", "2c Kh Qc", "3d Ts 4d"),
    "Banker's 3 stands on an 8": ("2c 3d Kh Ts 8c", "2c Kh 8c", "3d Ts"),
    "Banker goes by the card, not Player's total": ("2c 6d Kh Ts 4c", "2c Kh 4c", "6d Ts"),
    "a three-card 9 is no natural": ("2c 6d Kh Ts 7c Ad", "2c Kh 7c", "6d Ts Ad"),
}


@pytest.mark.parametrize(("cards", "player", "banker"), SLIPS.values(), ids=SLIPS)
def test_who_draws(cards, player, banker):
    state = played(baccarat, cards, BETS).state
    assert (state["player"]["cards"], state["banker"]["cards"]) == (player.split(), banker.split())


@pytest.mark.parametrize(
    ("cards", "payouts"),
    [
        ("9c 9d Kh Ts", {"player": 20, "banker": 20, "tie": 180}),
        ("Tc 9d Kh Ks", {"banker": 39}),  # A ten and a king are no pair.
        ("4c Qd 4h Qs", {"player": 40, "player_pair": 240, "banker_pair": 240}),
        ("2c 7d 3h Ks 2d", {"player": 20, "banker": 20, "tie": 180}),  # Nor is a third card.
    ],
)
def test_payouts(cards, payouts):
    bets = played(baccarat, cards, BETS).bets
    assert {bet.spot: bet.payout for bet in bets if bet.payout} == payouts
    for bet in bets:
        if bet.result == "win":
            assert bet.payout == baccarat.top_payout(baccarat.DEFAULT_RULES, bet)


def test_the_commission_is_never_rounded():
    with pytest.raises(WouldRound):
        played(baccarat, "Tc 9d Kh Ks", [Bet(1, "banker", 30)])


@pytest.mark.parametrize(
    ("spot", "percent", "step"),
    [
        ("banker", 1.0579, 20),
        ("player", 1.2351, 1),
        ("tie", 14.3596, 1),
        ("player_pair", 10.3614, 1),
        ("banker_pair", 10.3614, 1),
    ],
)
def test_the_published_edges(spot, percent, step):
    odds = exact(baccarat, baccarat.DEFAULT_RULES, spot)
    assert round(100 * float(odds.house_edge), 4) == percent
    assert odds.min_stake_step == baccarat.stake_step(baccarat.DEFAULT_RULES, spot) == step


def test_every_run_of_six_cards_is_counted_once():
    assert exact(baccarat, baccarat.DEFAULT_RULES | {"decks": 1}, "tie").deals == 14_658_134_400
