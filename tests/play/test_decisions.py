"""Several boxes decided in one request."""

import pytest

from tests.audit.splits import full_audit
from tests.harness.callers import Player

ANTES = ("ante", 1, 1), ("ante", 2, 2), ("ante", 3, 3)
CHOSEN = ("call", 1), ("fold", 2), ("call", 3)


def test_the_round_ends_as_it_would_one_box_at_a_time(player, stack):
    stack("2s 3d 4c  9c 9d 2h  Kh 7s 3c  Qh 8d 5c")
    together = player.decide(player.deal(*ANTES).expect(201), *CHOSEN).expect(200)
    other = Player.register()
    round = other.deal(*ANTES).expect(201)
    *_, apart = (other.act(round, *decision).expect(200) for decision in CHOSEN)
    assert (together["status"], together["staked"], together["paid"]) == (
        "settled",
        "10.00",
        "17.00",
    )
    for part in ("state", "bets", "balance"):
        assert together[part] == apart[part]


def test_what_was_decided_before_is_passed_over(player):
    round = player.deal(*ANTES).expect(201)
    player.act(round, "call", 1).expect(200)
    assert len(player.decide(round, *CHOSEN[:2]).expect(200)["actions"]) == 2
    ended = player.decide(round, *CHOSEN).expect(200)
    before = player.standing()
    assert player.decide(round, *CHOSEN[::-1]).expect(200) == ended
    assert (ended["staked"], player.standing()) == ("10.00", before)
    assert full_audit().findings == []


@pytest.mark.parametrize(
    ("decisions", "refusal"),
    [
        ([("call", 1), ("call", 2), ("fold", 3)], (409, "insufficient_funds", None)),
        ([("call", 1), ("call", 3)], (409, "action_not_allowed", None)),
        ([("call", 1), ("fold", 4)], (409, "action_not_allowed", None)),
        ([("call", 1), ("raise", 2)], (409, "action_not_allowed", None)),
        ([("call", 1), ("fold", 1)], (400, "invalid", "decisions.1.box")),
        ([("call", 1), ("call", 1)], (400, "invalid", "decisions.1.box")),
        ([("call", 1), ("twist", 2)], (400, "invalid_choice", "decisions.1.action")),
        ([("call", 1), ("fold", None)], (400, "required", "decisions.1.box")),
        ([], (400, "min_length", "decisions")),
        ([("fold", 1)] * 6, (400, "max_length", "decisions")),
    ],
)
def test_if_one_is_refused_none_is_taken(player, operator, decisions, refusal):
    operator.deposit(player, 8).expect(201)  # This leaves enough for either call, and not for both.
    round = player.deal(*ANTES, currency="USD").expect(201)
    player.act(round, "fold", 3).expect(200)
    before = player.standing()
    assert player.decide(round, *decisions).refusal == refusal
    assert player.standing() == before


def test_a_request_has_one_action_or_a_list(player):
    path = f"rounds/{player.deal(('ante', 1)).expect(201)['id']}/actions"
    listed = {"decisions": [{"action": "CALL"}]}
    assert player.post(path).refusal == (400, "required", "action")
    for beside in ({"action": "call"}, {"box": 1}):
        assert player.post(path, **listed, **beside).refusal == (400, "invalid", "decisions")
    assert player.post(path, **listed, action=None).expect(200)["status"] == "settled"
