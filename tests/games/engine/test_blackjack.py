import random
from fractions import Fraction
from itertools import islice

import pytest

from games.engine import blackjack, shuffle
from games.engine.game import Bet, Decision
from games.engine.replay import TIME_LIMIT, NotAllowed, Replay
from tests.games.engine import naive
from tests.games.engine.rounds import played

BET = Bet(1, "bet", 10)


def payouts(position):
    assert not position.choices
    return {bet.spot: bet.payout for bet in position.bets}


# Each is a slip that other engines have made. The cards are the box's first, the up card, the
# box's second and the hole card, and then all that may be drawn: one draw more would fail.
SLIPS = {
    "a natural pays 3:2": ("Ac 9d Kh 7s", "", {"bet": 25}),
    "naturals push": ("Ac Td Kh As", "", {"bet": 10}),
    "the dealer peeks under a ten": ("5c Qd 6h As", "", {"bet": 0}),
    "equal totals push": ("Tc 9d 8h 9s", "stand", {"bet": 10}),
    "the dealer draws on 16 though ahead": ("Tc Td 2h 6s Kc", "stand", {"bet": 20}),
    "the dealer stands on 17 though behind": ("Tc Td 8h 7s", "stand", {"bet": 20}),
    "the dealer stands on a soft 17": ("Tc 6d 8h As", "stand", {"bet": 20}),
    "the dealer's soft hand turns hard": ("Tc 5d 8h As Kc 3d", "stand", {"bet": 0}),
    "two aces and a ten are 12": ("Ac 9d Ah 8s Kc 8d", "hit hit stand", {"bet": 20}),
    "five cards win nothing more": ("2c 9d 2h Ts 2d 3c 3d", "hit hit hit stand", {"bet": 0}),
    "a bust loses before the dealer draws": ("Tc 6d 6h Ts Kc", "hit", {"bet": 0}),
    "21 stands by itself, and is no natural": ("7c 9d 7h Ts 7d", "hit", {"bet": 20}),
    "the dealer's three-card 21 pushes": ("7c 6d 7h Ts 7d 5c", "hit", {"bet": 10}),
    "a double takes one card": ("2c Td 3h 7s 2d", "double", {"bet": 0, "double": 0}),
    "a double pushes on both stakes": ("5c Td 6h 7s 6d", "double", {"bet": 10, "double": 10}),
    "a doubled bust": ("Tc 6d 6h Ts Kc", "double", {"bet": 0, "double": 0}),
    "split aces get one card, and 21 pays 1:1": (
        "Ac 9d Ah 9s Kc As",
        "split",
        {"bet": 20, "split": 0},
    ),
    "a split ten and an ace is no natural": (
        "Tc 9d Kh Ts Ac 9c",
        "split stand",
        {"bet": 20, "split": 10},
    ),
    "a split hand's bust stands though the dealer busts": (
        *("8c 6d 8h Ts Tc Kc 9d Qd", "split hit stand"),
        {"bet": 0, "split": 20},
    ),
    "both split hands double": (
        *("8c 9d 8h 9s 3c Kc 2d 4d", "split double double"),
        {"bet": 20, "double": 20, "split": 0, "split_double": 0},
    ),
    "insurance pays 2:1": ("9c Ad 9h Ks", "insure", {"bet": 0, "insurance": 15}),
    "an insured natural gets even money": ("Ac Ad Kh Ks", "insure", {"bet": 10, "insurance": 15}),
    "insurance loses on a drawn 21": ("9c Ad 9h 5s 5c", "insure stand", {"bet": 0, "insurance": 0}),
    "a natural under an ace waits for the peek": ("Ac Ad Kh 5s", "decline", {"bet": 25}),
}


@pytest.mark.parametrize(("cards", "actions", "paid"), SLIPS.values(), ids=SLIPS)
def test_a_round(cards, actions, paid):
    ended = played(blackjack, cards, [BET], *actions.split())
    assert payouts(ended) == paid
    hands = [*ended.state["hands"], ended.state["dealer"]]
    assert sorted(card for hand in hands for card in hand["cards"]) == sorted(cards.split())


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "paid"),
    [
        ({"dealer_hits_soft_17": True}, "Tc 6d 8h As 2c", "stand", 0),
        ({"dealer_hits_soft_17": True}, "Tc 6d 8h Ts As", "stand", 20),
        ({"natural_pays": "6:5"}, "Ac 9d Kh 7s", "", 22),
        ({"surrender": True}, "Tc Td 6h 5s", "surrender", 5),
        ({"surrender": True}, "Tc Td 6h As", "", 0),
    ],
)
def test_house_rules(rules, cards, actions, paid):
    assert payouts(played(blackjack, cards, [BET], *actions.split(), **rules)) == {"bet": paid}


@pytest.mark.parametrize(
    ("cards", "actions", "offered"),
    [
        ("Tc 9d Kh 9s", "", "hit stand double split surrender"),
        ("2c 9d 3h 9s 2d", "hit", "hit stand"),
        ("8c 9d 8h 9s 8d", "split", "hit stand double"),
        ("8c Ad 8h Ks", "", "insure decline"),
        ("8c Ad 7h 9s", "insure", "hit stand double surrender"),
    ],
)
def test_choices(cards, actions, offered):
    choices = played(blackjack, cards, [BET], *actions.split(), surrender=True).choices
    assert [choice.action for choice in choices] == offered.split()


def test_only_the_hand_whose_turn_it_is_may_act():
    with pytest.raises(NotAllowed):
        played(blackjack, "2c 3c 9d 4h 5h 9s", [BET, Bet(3, "bet", 10)], ("hit", 3))


@pytest.mark.parametrize(
    ("cards", "pairs", "three"),
    [
        ("7h 7h 7h", 26, 101),
        ("7h 7d 7h", 26, 31),
        ("7h 9h 7h", 26, 6),  # A pair that is a flush too.
        ("7h 2c 7d", 13, 0),
        ("7h 2c 7s", 7, 0),
        ("Th Jc Kh", 0, 0),
        ("Ah 3h 2h", 0, 41),
        ("Qh Kc Ad", 0, 11),
        ("Kh 2c Ad", 0, 0),
    ],
)
def test_side_bets_are_settled_in_the_deal(cards, pairs, three):
    bets = [BET, Bet(1, "perfect_pairs", 1), Bet(1, "twenty_one_three", 1)]
    settled = played(blackjack, f"{cards} 5s", bets).bets[1:]
    assert [(bet.payout, bool(bet.result)) for bet in settled] == [(pairs, True), (three, True)]


@pytest.mark.parametrize(
    ("cards", "actions"),
    [
        ("Tc Td 6h 7s 2c", "hit stand"),
        ("Tc 6d 3h Ts 2c", "stand"),
        ("Tc 4d 2h Ts 9c 3c", "hit"),  # Of the twelves, only this one hits a 4.
        ("9c 4d 3h Ts 3c", "stand"),
        ("4c Td 4h 7s 8c", "hit stand"),  # So does 16 of two cards, but not this of three.
        ("Ac Td 7h 7s 2c", "hit stand"),
        ("Tc Ad Th 7s", "decline stand"),
    ],
)
def test_a_time_out_hits_or_stands_whichever_is_better(cards, actions):
    round = Replay(blackjack, blackjack.DEFAULT_RULES, iter(cards.split()), [BET])
    while decision := round.time_out():
        round.decide(decision, TIME_LIMIT)
    assert round.position.state["hands"][0]["decisions"] == actions.split()


def some_round(number):
    """Rules, cards and bets. Two in three shoes are stripped, to make splits and aces common."""
    chance = random.Random(number)
    rules = blackjack.DEFAULT_RULES | {
        field.name: chance.choice([True, False] if field.allowed is bool else field.allowed)
        for field in blackjack.RULE_FIELDS[:5]
    }
    ranks = chance.choice(["23456789TJQKA", "A8TK", "A2348"])
    cards = list(islice((it for it in shuffle.shoe(f"{number:064x}", "", 8) if it[0] in ranks), 90))
    bets = [
        Bet(box, spot, blackjack.stake_step(rules, spot) * chance.randint(1, 50))
        for box in sorted(chance.sample([1, 2, 3], chance.randint(1, 3)))
        for spot in blackjack.OPENING_SPOTS
        if spot == "bet" or chance.random() < 0.5
    ]
    return chance, rules, cards, bets


def test_any_round_goes_as_in_the_naive_game():
    spots = set()
    for number in range(3000):
        chance, rules, cards, bets = some_round(number)
        round = Replay(blackjack, rules, iter(cards), bets)

        def ask(box, actions, round=round, chance=chance):
            assert {choice[:2] for choice in round.position.choices} == {
                (it, box) for it in actions
            }
            round.decide(decision := Decision(chance.choice(sorted(actions)), box))
            return decision.action

        expected = naive.blackjack(rules, cards, {bet[:2]: bet.stake for bet in bets}, ask)
        books = {bet[:2]: (bet.stake, bet.payout) for bet in round.position.bets}
        assert (books, round.drawn) == expected
        assert all(bet.result and type(bet.payout) is int for bet in round.position.bets)
        spots |= {spot for _, spot in books}
    assert len(spots) == 7


def test_a_round_keeps_within_its_bounds_and_its_state_records_its_decisions():
    fullest = 0
    for number in range(2000):
        chance, rules, cards, bets = some_round(number)
        round, made = Replay(blackjack, rules, iter(cards), bets), []
        reserved = most = sum(bet.stake + blackjack.follow_up(rules, bet) for bet in bets)
        while True:
            before = round.position
            staked = sum(bet.stake for bet in before.bets)
            assert staked + before.max_further_stake <= most
            most = staked + before.max_further_stake
            if not before.choices:
                break
            choice = chance.choices(
                before.choices, [1 + 9 * bool(it.cost) for it in before.choices]
            )[0]
            round.decide(Decision(*choice[:2]))
            made.append(choice[:2])
            assert sum(bet.stake for bet in round.position.bets) == staked + choice.cost
            assert {bet for bet in before.bets if bet.result} <= set(round.position.bets)
        paid = sum(bet.payout for bet in before.bets)
        assert paid <= sum(blackjack.top_payout(rules, bet) for bet in bets)
        assert (before.max_further_stake, blackjack.decided(before.state)) == (0, made)
        fullest = max(fullest, Fraction(staked, reserved))
    assert fullest == 1


def test_nothing_depends_on_a_hidden_card_until_a_choice_says_that_it_uses_one():
    followed = 0
    for number in range(1500):
        chance, rules, cards, bets = some_round(number)
        round, made = Replay(blackjack, rules, iter(cards), bets), []
        while round.position.choices:
            choice = chance.choice(round.position.choices)
            drawn = len(round.drawn)
            made.append(choice[:2])
            round.decide(Decision(*choice[:2]))
            if choice.uses_hidden_card:
                continue
            # The same round, from a shoe that ends here and has another hole card.
            other, hole = cards[:drawn], 2 * len({bet.box for bet in bets}) + 1
            is_before_peek = choice.action in ("insure", "decline")
            other[hole] = "Kc" if is_before_peek and other[hole][0] not in "TJQK" else "5d"
            assert played(blackjack, other, bets, *made, **rules) == round.position
            followed += 1
    assert followed > 300
