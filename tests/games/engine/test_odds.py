from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from games.engine import GAMES, blackjack, red_dog, rules
from games.engine import three_card_poker as poker
from games.engine.cards import DECK
from games.engine.game import Bet
from games.engine.hands import hand
from games.engine.odds import exact, matchups
from tests.games.engine.rounds import always, finished


def changed(game, **changes):
    changes = {name.replace("__", "."): value for name, value in changes.items()}
    return rules.assemble(game, rules.flatten(game, game.DEFAULT_RULES) | changes)


@pytest.mark.parametrize(
    ("game", "changes", "spot", "edge"),
    [
        (red_dog, {}, "bet", "17533/626665"),
        (poker, {}, "ante", "778809/20358520"),
        (poker, {"ante_bonus_when_beaten": False}, "ante", "3965123/101792600"),
        (poker, {}, "pairplus", "438/5525"),
    ],
)
def test_the_house_edge(game, changes, spot, edge):
    assert exact(game, changed(game, **changes), spot).house_edge == Fraction(edge)


@pytest.mark.parametrize(
    ("game", "changes", "spot", "published"),
    [
        (red_dog, {"decks": 1}, "bet", "3.155"),
        (
            poker,
            {"ante_bonus_pays__straight_flush": 5, "ante_bonus_pays__three_of_a_kind": 4},
            "ante",
            "3.37",
        ),
        (
            poker,
            {"pairplus_pays__three_of_a_kind": 30, "pairplus_pays__straight": 6},
            "pairplus",
            "2.32",
        ),
    ],
)
def test_published_figures_for_other_rules(game, changes, spot, published):
    edge = exact(game, changed(game, **changes), spot).house_edge
    assert round(100 * edge, len(published) - 2) == Fraction(published)


@pytest.mark.parametrize("bonus_when_beaten", [True, False])
def test_poker_calls_with_queen_six_four(bonus_when_beaten):
    odds = exact(poker, changed(poker, ante_bonus_when_beaten=bonus_when_beaten), "ante")
    least = hand(["Qs", "6d", "4c"])
    assert odds.deals == 407_170_400
    assert len(odds.best) == 741
    assert odds.best == {dealt: "call" if dealt >= least else "fold" for dealt in odds.best}


def test_no_mix_of_suits_would_play_a_hand_differently():
    table, ante = matchups.Matchups(poker.qualifies), Bet(1, "ante", 1)
    for cards in table.hands:
        over_folding = sum(
            number * (sum(bet.payout for bet in settled) - ante.stake)
            for _, number, dealer in table.kinds(hand(cards), table.without(cards))
            for settled in [poker.showdown(poker.DEFAULT_RULES, ante, hand(cards), hand(dealer))]
        )
        assert (over_folding > 0) == (hand(cards) >= hand(["Qs", "6d", "4c"]))


def test_a_play_bet_gains_from_ace_ten_up_so_staying_never_beats_calling():
    table, ante = matchups.of(poker.qualifies), Bet(1, "ante", 1)
    for cards in table.hands:
        gain = sum(
            number * (play.payout - play.stake)
            for _, number, dealer in table.kinds(hand(cards), table.without(cards))
            for _, play in [poker.showdown(poker.DEFAULT_RULES, ante, hand(cards), hand(dealer))]
        )
        assert gain > 0 or hand(cards) < poker.LEAST_TO_STAY, cards


def test_red_dog_raises_on_seven():
    best = exact(red_dog, red_dog.DEFAULT_RULES, "bet").best
    assert best == {"pair": None, "neighbours": None} | {
        f"spread {spread}": "raise" if spread >= 7 else "call" for spread in range(1, 12)
    }


def test_the_odds_follow_the_settlement(monkeypatch):
    monkeypatch.setattr(poker, "settle_pairplus", lambda rules, bet, player: bet.push())
    assert poker.odds(poker.DEFAULT_RULES, "pairplus").house_edge == 0


def net(game, cards, spot, action):
    ended = finished(game, game.DEFAULT_RULES, iter(cards), [Bet(1, spot, 1)], always(action))
    return sum(bet.payout - bet.stake for bet in ended.bets)


def test_red_dogs_kinds_of_deal_settle_like_every_single_deal():
    one_by_one = Counter(net(red_dog, cards, "bet", "raise") for cards in permutations(DECK, 3))
    by_kind = Counter()
    for deal in red_dog.deals(changed(red_dog, decks=1)):
        by_kind[net(red_dog, deal.cards, "bet", "raise")] += deal.ways
    assert by_kind == one_by_one


@pytest.mark.parametrize("cards", ["Qs 6d 4c", "9h 9d 2c", "As 2s 3s"])
def test_pokers_kinds_of_deal_settle_like_every_single_deal(cards):
    cards, table = cards.split(), matchups.Matchups(poker.qualifies)
    dealers = combinations([card for card in DECK if card not in cards], 3)
    one_by_one = Counter(net(poker, [*cards, *dealer], "ante", "call") for dealer in dealers)
    by_kind = Counter()
    for _, number, dealer in table.kinds(hand(cards), table.without(cards)):
        by_kind[net(poker, [*cards, *dealer], "ante", "call")] += number
    assert by_kind == one_by_one


@pytest.mark.parametrize("game", GAMES.values())
def test_the_fields_cover_the_rules(game):
    assert changed(game) == game.DEFAULT_RULES
    assert {it.path[0] for it in game.RULE_FIELDS} == game.Rules.__annotations__.keys()


@pytest.mark.parametrize(
    ("game", "change", "complaint"),
    [
        (red_dog, {"decks": 0}, "decks must be a whole number from 1 to 8"),
        (red_dog, {"decks": True}, "decks must be"),
        (red_dog, {"decks": 6.0}, "decks must be"),
        (red_dog, {"decks": "6"}, "decks must be"),
        (red_dog, {"spread_pays": {"1": 5}}, "spread_pays.2 must be"),
        (red_dog, {"spread_pays": [5]}, "spread_pays.1 must be"),
        (red_dog, {"three_of_a_kind_pays": 10**30}, "from 1 to 10000"),
        (red_dog, {"jokers": 2}, "no others"),
        (poker, {"pairplus_pays": {"royal": 100}}, "no others"),
        (poker, {"pairplus_pays": {"pair": None}}, "no others"),
        (poker, {"pairplus_pays": None}, "no others"),
        (poker, {"pairplus_pays": {"pair": -1}}, "pairplus_pays.pair must be"),
        (poker, {"ante_bonus_when_beaten": 1}, "must be true or false"),
        (blackjack, {"natural_pays": 1.5}, "natural_pays must be one of 2:1, 3:2"),
        (blackjack, {"natural_pays": ["3:2"]}, "natural_pays must be one of"),
        (blackjack, {"perfect_pairs_pays": {"mixed_pair": 6}}, "perfect_pair must be"),
    ],
)
def test_bad_rules_are_named(game, change, complaint):
    with pytest.raises(rules.RulesError, match=complaint):
        rules.check(game, game.DEFAULT_RULES | change)
