"""Random play over the API, against a model of the balance that shares no code with the service."""

import random
from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from pokerkit import RhodeIslandHoldemHand

from casino.operators import api_keys
from games import seeds
from tests.harness.callers import POKER, RED_DOG, Operator

RANKS = "23456789TJQKA"
PAIRPLUS = {"Straight flush": 41, "Three of a kind": 21, "Straight": 6, "Flush": 5, "One pair": 2}
BONUS = {"Straight flush": 4, "Three of a kind": 3, "Straight": 1}
QUALIFIES = RhodeIslandHoldemHand("Qs3d2c")


def poker_books(state, bets):
    """Cents staked, paid and still in play, from the cards on the table."""
    staked = paid = in_play = 0
    dealer = state["dealer"] and RhodeIslandHoldemHand("".join(state["dealer"]["cards"]))
    for box in state["boxes"]:
        hand = RhodeIslandHoldemHand("".join(box["cards"]))
        name = hand.entry.label.value
        ante, pairplus = (bets.get((box["box"], spot), 0) for spot in ("ante", "pairplus"))
        down = 2 * ante if box["decision"] == "call" else ante
        staked += down + pairplus
        paid += pairplus * PAIRPLUS.get(name, 0)
        if box["decision"] == "fold":
            continue
        if dealer is None:
            in_play += down
        else:
            back = 3 if dealer < QUALIFIES else 4 if hand > dealer else 2 if hand == dealer else 0
            paid += ante * (back + BONUS.get(name, 0))
    return staked, paid, in_play


def red_dog_books(state, bets):
    first, second, *third = (RANKS.index(card[0]) for card in state["cards"])
    staked = bets[1, "bet"] * (2 if state["decision"] == "raise" else 1)
    between = range(min(first, second) + 1, max(first, second))
    if not between:
        return staked, staked * (12 if [first] == [second] == third else 1), 0
    if not third:
        return staked, 0, staked
    return staked, staked * {1: 6, 2: 5, 3: 3}.get(len(between), 2) * (third[0] in between), 0


BOOKS = {POKER: poker_books, RED_DOG: red_dog_books}
STAKES = st.integers(10, 500) | st.sampled_from([9, 10, 500, 501])
SPOTS = st.tuples(st.integers(1, 5), st.sampled_from(["ante", "pairplus"]))


def dollars(cents):
    return f"{Decimal(cents) / 100:.2f}"


class Casino(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.example = transaction.atomic()
        self.example.__enter__()
        self.operator = Operator(api_keys.create("model", operator="house"))
        self.player = self.operator.new_player()
        self.cash = 0
        self.payments = {}  # Those not yet reversed, by reference.
        self.rounds = {}  # The latest answer, the opening bets and the request, by id.

    def teardown(self):
        transaction.set_rollback(True)
        self.example.__exit__(None, None, None)

    def books(self):
        rows = [BOOKS[it["table"]](it["state"], bets) for it, bets, _ in self.rounds.values()]
        staked, paid, in_play = (sum(row[column] for row in rows) for column in range(3))
        return self.cash - staked + paid, in_play

    def unfinished(self):
        return [round for round, _, _ in self.rounds.values() if round["status"] == "open"]

    @initialize(salts=st.integers(0, 2**32), cents=st.integers(1, 4000))
    def start(self, salts, cents):
        self.salts.seed(salts)
        self.pay(cents)

    @rule(cents=st.integers(-2000, 2000).filter(bool))
    def pay(self, cents):
        pay = self.operator.deposit if cents > 0 else self.operator.withdraw
        answer = pay(self.player, dollars(abs(cents)))
        if self.moved(answer, cents):
            self.payments[answer.body["reference"]] = cents

    @precondition(lambda self: self.payments)
    @rule(data=st.data())
    def reverse(self, data):
        reference = list(self.payments)[data.draw(st.integers(0, len(self.payments) - 1))]
        answer = self.operator.post("operator/reversals", reference=reference)
        if self.moved(answer, -self.payments[reference]):
            del self.payments[reference]

    def moved(self, answer, cents):
        if self.books()[0] + cents < 0:
            assert answer.refusal[1] == "insufficient_funds"
            return False
        answer.expect(201)
        self.cash += cents
        return True

    @rule(stake=STAKES)
    def deal_red_dog(self, stake):
        self.deal(RED_DOG, {(1, "bet"): stake})

    @rule(bets=st.dictionaries(SPOTS, STAKES, min_size=1, max_size=5))
    def deal_poker(self, bets):
        self.deal(POKER, bets)

    @rule(table=st.sampled_from(list(BOOKS)))
    def rebet(self, table):
        earlier = [bets for round, bets, _ in self.rounds.values() if round["table"] == table]
        self.deal(table, earlier[-1] if earlier else None, rebet=True)

    def deal(self, table, bets, rebet=False):
        request = {"table": table, "currency": "USD", "key": f"k{len(self.rounds)}", "rebet": rebet}
        if not rebet:
            request["bets"] = [
                {"box": box, "spot": spot, "amount": dollars(cents)}
                for (box, spot), cents in bets.items()
            ]
        answer = self.player.deal(**request)
        if any(round["table"] == table for round in self.unfinished()):
            assert answer.refusal[1] == "round_in_progress"
        elif bets is None:
            assert answer.refusal[1] == "nothing_to_rebet"
        elif not all(10 <= cents <= 500 for cents in bets.values()):
            assert answer.refusal[1] in ("stake_below_minimum", "stake_above_maximum")
        elif sum(bets.values()) > self.books()[0]:
            assert answer.refusal[1] == "insufficient_funds"
        else:
            self.rounds[answer.expect(201)["id"]] = answer.body, bets, request

    @precondition(unfinished)
    @rule(data=st.data())
    def decide(self, data):
        choices = [(round, choice) for round in self.unfinished() for choice in round["actions"]]
        round, choice = choices[data.draw(st.integers(0, len(choices) - 1))]
        answer = self.player.act(round, choice["action"], choice["box"])
        if Decimal(choice["cost"]) * 100 > self.books()[0]:
            assert answer.refusal[1] == "insufficient_funds"
        else:
            self.rounds[round["id"]] = answer.expect(200), *self.rounds[round["id"]][1:]
            assert self.player.act(round, choice["action"], choice["box"]).body == answer.body

    @precondition(lambda self: self.rounds)
    @rule()
    def retry_the_last_deal(self):
        round, _, request = list(self.rounds.values())[-1]
        assert self.player.deal(**request).expect(201)["bets"] == round["bets"]

    @invariant()
    def the_wallet_agrees_with_the_model(self):
        balance, in_play = self.books()
        wallet = self.player.wallet("USD")
        assert (wallet["balance"], wallet["in_play"]) == (dollars(balance), dollars(in_play))
        entries = self.player.statement("USD")
        assert sum(Decimal(entry["amount"]) for entry in entries) == Decimal(wallet["balance"])


@pytest.mark.parametrize("examples", [8, pytest.param(25, marks=pytest.mark.slow(on_demand=True))])
def test_the_balance_follows_the_model(database, monkeypatch, examples):
    # Seeds come from the example, so that a failure can be played again.
    Casino.salts = random.Random()
    monkeypatch.setattr(seeds.secrets, "token_hex", lambda n: Casino.salts.randbytes(n).hex())
    monkeypatch.setattr(seeds, "_derive", lambda key, player_id, salt: salt)
    length = settings(max_examples=examples, stateful_step_count=40)
    run_state_machine_as_test(Casino, settings=length)
