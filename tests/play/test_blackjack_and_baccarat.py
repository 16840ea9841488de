"""All that surrounds a game, tried with the two that have side bets and parts of a stake."""

import json
import random

import pytest
from django.core.management import call_command

from casino import signing
from games import receipts
from games.models import Round
from play import tasks
from tests.games.test_new_games import assert_provable
from tests.harness.callers import BACCARAT, BLACKJACK, Operator
from tests.harness.office import url

# Box 1 insures, splits its eights and doubles both. Box 2 has a natural.
LONGEST = "8c Ah Ad 8c Kd 6s  3c Tc 2d 9d"
BETS = ("bet", 2, 1), ("perfect_pairs", 1, 1), ("twenty_one_three", 1, 1), ("bet", 4, 2)
MOVES = [("insure", 1), ("decline", 2), ("split", 1), ("double", 1), ("double", 1)]


def faults(document):
    return [fault for step in receipts.verify(document) for fault in step.faults]


def limit(player, amount):
    body = {"currency": "FUN", "kind": "wager", "period": "day", "amount": amount}
    player.send("PUT", "me/limits", body).expect(200)


def test_the_longest_round_hides_its_hole_card_and_can_be_proved(
    player, operator, staff, stack, tmp_path, capsys
):
    stack(LONGEST)
    round = player.deal(*BETS, table=BLACKJACK).expect(201)
    for action, box in MOVES:
        told = [round, operator.everything("operator/rounds"), list(Round.objects.values())]
        told += [player.statement(), staff.get(url(Round, "change", round["id"])).context["hands"]]
        assert "'6s'" not in repr(told)
        round = player.act(round, action, box).expect(200)

    assert round["state"]["dealer"]["cards"] == ["Ad", "6s"]
    assert {(it["box"], it["spot"]): it["payout"] for it in round["bets"]} == {
        **{(1, spot): "4.00" for spot in ("bet", "double", "split", "split_double")},
        (1, "insurance"): "0.00",
        (1, "perfect_pairs"): "26.00",
        (1, "twenty_one_three"): "0.00",
        (2, "bet"): "10.00",
    }
    assert (round["staked"], round["balance"], faults(round)) == ("15.00", "1037.00", [])
    assert_provable(player)
    page = staff.get(url(Round, "change", round["id"]))
    assert list(page.context["fairness"].values()) == [True] * 4
    assert [it.name for it in page.context["hands"]] == ["dealer", "box 1", "box 1", "box 2"]
    assert "Decisions: insure, split, double" in page.text
    proof = tmp_path / "proof.json"
    proof.write_text(json.dumps(player.get(f"rounds/{round['id']}/proof").expect(200)))
    call_command("verify_round", str(proof), key=signing.public_keys())
    assert "is in the log" in capsys.readouterr().out


@pytest.mark.parametrize("moves", range(len(MOVES) + 1))
def test_a_void_at_any_step_returns_everything(player, stack, moves):
    stack(LONGEST)
    round = player.deal(*BETS, table=BLACKJACK).expect(201)
    for action, box in MOVES[:moves]:
        round = player.act(round, action, box).expect(200)
    Operator.named().post(f"operator/rounds/{round['id']}/voids", reason="A test").expect(201)
    assert (player.wallet()["balance"], player.wallet()["in_play"]) == ("1000.00", "0.00")
    assert faults(player.get(f"rounds/{round['id']}/receipt").expect(200)) == []
    listed = [("stand", 1), ("stand", 2)]
    assert player.decide(round, *listed, step=moves).refusal[1] == "action_not_allowed"
    call_command("audit")


def test_random_rounds_on_the_real_shuffle_are_provable(player):
    chance = random.Random(1)
    for _ in range(12):
        round = player.deal(*BETS, table=BLACKJACK).expect(201)
        while round["actions"]:
            choice = chance.choice(round["actions"])
            round = player.act(round, choice["action"], choice["box"]).expect(200)
        player.deal(("banker", "0.20"), ("tie", "0.11"), ("player_pair", 1), table=BACCARAT).expect(
            201
        )
    assert_provable(player)


def test_a_time_out_plays_every_box_to_the_end_and_stakes_nothing(player, stack, clock):
    stack("5c Td Ad 6c Th 7s  2c 8d")
    player.deal(("bet", 1, 1), ("bet", 1, 2), table=BLACKJACK).expect(201)
    Round.objects.update(expires_at=clock.now)
    tasks.time_out_rounds()
    (round,) = player.everything("rounds")
    made = [hand["decisions"] for hand in round["state"]["hands"]]
    assert made == [["decline", "hit", "hit"], ["decline", "stand"]]
    assert (round["timed_out"], round["staked"], round["paid"]) == (True, "2.00", "4.00")
    assert_provable(player)


def test_a_time_out_keeps_a_straight_flush(player, stack, clock):
    stack("5s 6s 7s  9c 4d 2h  Kh 8d 3c")
    player.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    Round.objects.update(expires_at=clock.now)
    tasks.time_out_rounds()
    (round,) = player.everything("rounds")
    assert [box["decision"] for box in round["state"]["boxes"]] == ["stay", "fold"]
    assert (round["staked"], round["paid"], faults(round)) == ("2.00", "6.00", [])
    assert_provable(player)
    receipt = player.get(f"rounds/{round['id']}/receipt").expect(200)
    receipt["decisions"][0]["by"] = "player"
    assert "not open to the player" in faults(receipt)[0]


@pytest.mark.parametrize(
    ("table", "bets", "refusal"),
    [
        (BLACKJACK, [("bet", "1.01")], ("stake_off_step", "bets.0.amount")),
        (BACCARAT, [("player", "0.10"), ("banker", "0.10")], ("stake_off_step", "bets.1.amount")),
        (BLACKJACK, [("perfect_pairs", 1)], ("main_bet_missing", "bets.0.spot")),
        (
            BLACKJACK,
            [("bet", 1, 1), ("twenty_one_three", 1, 2)],
            ("main_bet_missing", "bets.1.spot"),
        ),
        (BLACKJACK, [("bet", 1, 4)], ("max_value", "bets.0.box")),
        (BLACKJACK, [("insurance", 1)], ("invalid_choice", "bets.0.spot")),
        (BACCARAT, [("bet", 1)], ("invalid_choice", "bets.0.spot")),
    ],
)
def test_a_bad_deal_stakes_nothing(player, table, bets, refusal):
    before = player.standing()
    assert player.deal(*bets, table=table).refusal == (400, *refusal)
    assert player.standing() == before


def test_a_forged_round_gets_a_message(player, stack):
    stack("Ac 9d Kh 7s")
    round = player.blackjack().expect(201)
    (bet,) = round["bets"]
    assert "not a whole amount" in faults(round | {"bets": [bet | {"stake": "1.01"}]})[0]
    assert "without its main bet" in faults(round | {"bets": [bet | {"spot": "perfect_pairs"}]})[0]


def test_a_rebet_places_the_side_bets_and_no_double(player, stack):
    stack(LONGEST)
    round = player.deal(*BETS, table=BLACKJACK).expect(201)
    for action, box in MOVES:
        round = player.act(round, action, box).expect(200)
    assert player.deal(table=BLACKJACK, rebet=True).expect(201)["staked"] == "8.00"


def test_a_limit_judges_a_deal_by_the_most_that_it_can_come_to(player, stack):
    stack(LONGEST)
    limit(player, "28.99")
    refused = player.deal(*BETS, table=BLACKJACK)
    assert refused.body["errors"][0]["meta"]["needed"] == "29.00"


def test_an_open_round_holds_what_it_may_still_stake_against_a_limit(player, stack):
    stack("8c Ad 8h 6s 3c Tc 2d 9d")
    limit(player, "9")
    round = player.blackjack(2).expect(201)
    for action in ("insure", "split", "double", "double"):
        assert player.deal(("tie", "0.10"), table=BACCARAT).refusal[1] == "limit_reached"
        round = player.act(round, action).expect(200)
    assert round["staked"] == "9.00"


def test_a_double_that_cannot_be_paid_for_draws_no_card(player, operator, stack):
    stack("5c 9d 6h 8s")
    operator.deposit(player, "1.50").expect(201)
    round = player.blackjack(currency="USD").expect(201)
    assert player.act(round, "double").refusal[1] == "insufficient_funds"
    assert player.act(round, "stand").expect(200)["status"] == "settled"


def test_side_bets_can_have_a_lower_maximum(player):
    def put(**stakes):
        body = {"minimum": "0.10", "maximum": 5, "reason": "A test"} | stakes
        return house.send("PUT", "operator/tiers/white-low/limits/FUN", body)

    house = Operator.named()
    assert put(side_maximum=6).refusal == (400, "max_value", "side_maximum")
    assert put(side_maximum="0.05").refusal[::2] == (400, "side_maximum")
    put(side_maximum=1).expect(200)
    put(maximum=1).expect(200)
    assert put(maximum=4).expect(200)["side_maximum"] == "1.00"
    table = player.get(f"tables/{BLACKJACK}").expect(200)
    assert table["side_bets"] == {"perfect_pairs": "bet", "twenty_one_three": "bet"}

    refused = player.deal(("bet", 4), ("perfect_pairs", "1.01"), table=BLACKJACK)
    assert refused.refusal == (400, "stake_above_maximum", "bets.1.amount")
    assert refused.body["errors"][0]["meta"]["maximum"] == "1.00"
    assert player.deal(("tie", 2), table=BACCARAT).refusal[1] == "stake_above_maximum"
    player.deal(("tie", 1), ("player", 4), table=BACCARAT).expect(201)
    player.deal(("pairplus", 4)).expect(201)

    put(side_maximum=5).expect(200)
    assert put(maximum=9).expect(200)["side_maximum"] == "9.00"
