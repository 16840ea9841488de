"""A box that decides again and again: `step` tells a second hit from a retry."""

from functools import partial

import pytest

from games.models import Round
from play import moves
from tests.audit.splits import full_audit
from tests.concurrency import tally, together
from tests.harness.callers import BLACKJACK, Player

LOW_CARDS = "2c 9d 3h 8s 2d 2h 3c 4d"
NOT_ALLOWED = (409, "action_not_allowed", None)


def send(player, round, **body):
    return player.post(f"rounds/{round['id']}/actions", **body)


def cards(round):
    return round["state"]["hands"][0]["cards"]


def test_a_hit_at_the_next_step_draws_and_at_the_same_step_does_not(player, stack):
    stack(LOW_CARDS)
    round = player.blackjack().expect(201)
    first = send(player, round, action="hit", step=0).expect(200)
    assert send(player, round, action="hit", step=0).expect(200) == first
    second = send(player, round, action="hit", step=1).expect(200)
    assert [(it["step"], len(cards(it))) for it in (round, first, second)] == [
        (0, 2),
        (1, 3),
        (2, 4),
    ]
    assert send(player, round, action="hit", step=0).expect(200) == second
    ended = send(player, round, action="stand", step=2).expect(200)
    assert send(player, round, action="hit", step=1).expect(200) == ended
    assert send(player, round, action="hit", step=3).refusal == NOT_ALLOWED


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"action": "hit"}, (400, "required", "step")),
        ({"decisions": [{"action": "hit"}]}, (400, "required", "step")),
        ({"action": "stand", "step": 0}, NOT_ALLOWED),
        ({"action": "hit", "step": 2}, NOT_ALLOWED),
        ({"action": "double", "step": 1}, NOT_ALLOWED),
        ({"action": "hit", "step": -1}, (400, "min_value", "step")),
        ({"action": "hit", "step": 10**30}, (400, "max_value", "step")),
        ({"action": "hit", "step": 1.5}, (400, "invalid", "step")),
        ({"decisions": [{"action": "hit", "step": 1}], "step": 0}, (400, "invalid", "step")),
    ],
)
def test_a_wrong_step_changes_nothing(player, stack, body, refusal):
    stack(LOW_CARDS)
    round = player.act(player.blackjack().expect(201), "hit").expect(200)
    before = player.standing()
    assert send(player, round, **body).refusal == refusal
    assert player.standing() == before


def test_the_other_games_take_a_step_too(player):
    round = player.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    assert send(player, round, action="fold", box=2, step=0).expect(200)["step"] == 1
    assert send(player, round, action="call", box=1, step=0).refusal == NOT_ALLOWED
    assert send(player, round, action="stay", box=1, step=1).refusal == NOT_ALLOWED
    assert send(player, round, action="call", box=1, step=1).expect(200)["status"] == "settled"


def three_boxes(player):
    return player.deal(*[("bet", 1, box) for box in (1, 2, 3)], table=BLACKJACK).expect(201)


def test_a_list_is_taken_in_its_order_and_can_be_sent_again(player, stack):
    stack("Tc Td 5h Ad  9c 9d 6h 7s  Kc")
    round = three_boxes(player)
    for listed, step in [
        ([("decline", 1), ("insure", 2), ("decline", 3)], 0),
        ([("stand", 1), ("stand", 2), ("double", 3)], 3),
    ]:
        assert player.decide(round, *listed[::-1], step=step).refusal == NOT_ALLOWED
        taken = player.decide(round, *listed, step=step).expect(200)
        assert player.decide(round, *listed, step=step).expect(200) == taken
    assert (taken["step"], taken["staked"], taken["paid"]) == (6, "4.50", "8.00")
    assert full_audit().findings == []


@pytest.mark.parametrize(
    ("shoes", "listed"),
    [
        (["Tc Td Th 9d 6c 6d 6h 9s Kc", "Tc Td Th 9d 6c 6d 6h 9s 2c"], [("hit", 1), ("stand", 2)]),
        (["Tc Td Th 9d 6c 6d 6h 9s Kc", "Tc Td Th 9d 6c 6d 6h 9s 2c"], [("hit", 1), ("stand", 1)]),
        (["Tc Td Th 9d Tc 6d 6h 9s Ac", "Tc Td Th 9d Tc 6d 6h 9s 2c"], [("split", 1), ("hit", 2)]),
    ],
)
def test_no_list_can_ask_what_the_next_card_is(database, stack, shoes, listed):
    answers = []
    for shoe in shoes:
        stack(shoe)
        player = Player.register()
        round = three_boxes(player)
        answers.append(player.decide(round, *listed, step=0))
        assert player.get(f"rounds/{round['id']}").body["step"] == 0
    assert answers[0][:2] == answers[1][:2]


@pytest.mark.parametrize("hole", ["Ks", "5s"])
def test_no_list_can_ask_what_the_hole_card_is(player, stack, hole):
    stack(f"Tc Td Ad 6c 6d {hole}")
    round = player.deal(("bet", 1, 1), ("bet", 1, 2), table=BLACKJACK).expect(201)
    player.act(round, "decline", 1).expect(200)
    refused = player.decide(round, ("decline", 2), ("stand", 1), step=1)
    assert refused.refusal == NOT_ALLOWED
    assert refused.detail.startswith("Nothing can follow decline on box 2")


def test_copies_of_a_hit_that_race_a_stand_and_the_time_limit_take_one_step(
    committed, player, stack
):
    stack(LOW_CARDS + " 5c 5d 5h")
    for _ in range(3):
        round = player.blackjack().expect(201)
        hit, stand = (partial(player.act, round, it) for it in ("hit", "stand"))
        outcomes = tally(together(hit, hit, hit, stand))
        assert outcomes in ({200: 3, "action_not_allowed": 1}, {200: 1, "action_not_allowed": 3})
        assert len(Round.objects.get(id=round["id"]).decisions) == 1
        together(hit, partial(moves.time_out, player.id, round["id"]))
    assert full_audit().findings == []
