"""Giving up on a deal whose answer has not come."""

from functools import partial
from uuid import uuid4

import pytest

from tests.concurrency import together
from tests.harness.callers import Player


def cancel(player, key, commitment):
    return player.post("rounds/cancellations", idempotency_key=key, commitment=commitment)


def test_a_cancelled_deal_is_refused_when_it_arrives(player):
    commitment = player.commitment()
    answer = cancel(player, "late", commitment).expect(200)
    assert answer == {"round": None, "next_commitment": player.commitment()}
    late = player.deal(("ante", 2), key="late", commitment=commitment)
    assert late.refusal == (409, "commitment_changed", None)
    assert (player.balance(), player.everything("rounds")) == ("1000.00", [])

    assert cancel(player, "late", commitment).expect(200) == answer
    player.deal(("ante", 1), commitment=answer["next_commitment"]).expect(201)


@pytest.mark.parametrize("header", ["k", "k,k"])
def test_a_deal_that_was_made_stands(player, header):
    commitment = player.commitment()
    round = player.deal(("ante", 2), key=header, commitment=commitment).expect(201)
    before = player.standing()
    answer = cancel(player, header, commitment).expect(200)
    assert answer == {"round": round["id"], "next_commitment": round["next_commitment"]}
    assert player.standing() == before


def test_another_round_is_not_taken_for_the_deal(player):
    commitment, other = player.commitment(), Player.register()
    other.deal(("ante", 1), key="mine").expect(201)
    elsewhere = player.deal(("ante", 1), key="other tab", commitment=commitment).expect(201)
    answer = cancel(player, "mine", commitment).expect(200)
    assert answer == {"round": None, "next_commitment": elsewhere["next_commitment"]}


@pytest.mark.parametrize(
    ("key", "commitment", "attr"), [("é", "0" * 64, "idempotency_key"), ("k", "0", "commitment")]
)
def test_what_could_name_no_deal_is_refused(player, key, commitment, attr):
    assert cancel(player, key, commitment).refusal == (400, "invalid", attr)


def test_in_a_race_the_answer_says_what_became_of_the_deal(committed, player):
    for _ in range(10):
        key, commitment = uuid4().hex, player.commitment()
        dealt, cancelled = together(
            partial(player.deal, ("pairplus", 1), key=key, commitment=commitment),
            partial(cancel, player, key, commitment),
        )
        round = cancelled.expect(200)["round"]
        assert (dealt.status, dealt.body.get("id")) == (201 if round else 409, round)


@pytest.mark.parametrize(
    "decision", [{"action": "call"}, {"decisions": [{"action": "call", "box": 1}]}]
)
def test_a_decision_that_names_the_commitment_can_be_called_off(player, operator, decision):
    round = player.deal(("ante", 2)).expect(201)
    path, old = f"rounds/{round['id']}/actions", round["next_commitment"]
    operator.amend(player, status="blocked").expect(200)
    new = cancel(player, "unused", old).expect(200)["next_commitment"]
    late = player.post(path, **decision, commitment=old)
    assert (late.refusal, player.balance()) == ((409, "commitment_changed", None), "998.00")

    assert player.post(path, **decision, commitment=new).expect(200)["staked"] == "4.00"
    cancel(player, "unused", new).expect(200)
    assert player.post(path, **decision, commitment=new).expect(200)["staked"] == "4.00"
