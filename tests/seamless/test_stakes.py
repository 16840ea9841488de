"""What becomes of a debit, whatever the wallet does with it."""

import time
from decimal import Decimal
from threading import Event

import pytest
from beexar import Money
from django.db import connection

from casino.api.times import FOREVER
from casino.players import accounts
from casino.refusals import Conflict
from games.engine import shuffle
from play import moves, orders, seamless_moves, voids
from seamless import calling, circuit_breaker
from seamless.circuit_breaker import FAILURE_THRESHOLD
from seamless.models import Transfer
from tests.harness.callers import RED_DOG
from tests.harness.processes import wait_for
from tests.seamless.conftest import (
    command,
    lose_answer,
    lose_request,
    only,
    refuse,
    settle,
    transfers,
)

UNAVAILABLE, BUSY = (503, "wallet_unavailable", None), (503, "server_busy", None)
SPREAD = "3c Td 7h"  # In Red Dog: a decision, and then a win at evens.


def deal(player, amount="1", **fields):
    return player.red_dog(amount, currency="USD", **fields)


def test_no_card_is_drawn_and_nothing_is_held_until_the_debit_is_confirmed(
    committed, wallet, ann, meanwhile, monkeypatch
):
    shuffles, seen = [], []
    monkeypatch.setattr(shuffle, "shoe", lambda *_: shuffles.append(1) or iter(["7c", "7d", "7h"]))
    meanwhile(lambda: seen.extend([connection.in_atomic_block, len(shuffles), transfers()]))
    round = deal(ann).expect(201)

    assert seen == [False, 0, [("bet", -100, "pending")]]
    bet, win = (call.fields for call in wallet.calls)
    same = {"account_id": ann.account, "currency": "USD", "session_id": ann.session}
    same |= {"game_id": round["table"], "round_id": round["id"]}
    ids = [str(it) for it in Transfer.objects.order_by("id").values_list("id_provider", flat=True)]
    assert bet == same | {
        "finished": False,
        "transactions": [{"id_provider": ids[0], "type": "bet", "amount": "1.00"}],
    }
    assert win == same | {
        "finished": True,
        "transactions": [{"id_provider": ids[1], "type": "win", "amount": "12.00"}],
    }


@pytest.mark.parametrize(
    ("api_code", "refusal"),
    [
        ("100", (409, "insufficient_funds", None)),
        ("105", (403, "limit_reached", None)),
        ("106", (403, "limit_reached", None)),
        ("101", (403, "player_blocked", None)),
        ("110", (403, "player_blocked", None)),
        ("154", (400, "currency_not_offered", "currency")),
        ("403", UNAVAILABLE),
    ],
)
def test_a_refused_debit_uses_no_seed_and_needs_no_rollback(wallet, ann, api_code, refusal):
    before = ann.standing()
    wallet.answer = only("bet", refuse(api_code, Money.parse("0.25")))
    answer = deal(ann)
    settle()
    assert (answer.refusal, ann.standing()) == (refusal, before)
    assert (transfers(), wallet.kinds()) == ([("bet", -100, "refused")], ["bet"])
    assert "Ann Example" not in f"{answer.body} {Transfer.objects.get().calls}"


def test_a_refused_raise_leaves_the_round_open_and_a_new_try_has_a_new_id(wallet, stack):
    stack(SPREAD)
    ann = wallet.launch("1.25")
    round = deal(ann).expect(201)
    refused = ann.act(round, "raise")
    assert refused.refusal == (409, "insufficient_funds", None)
    assert refused.body["errors"][0]["meta"] == {"shortfall": "0.75"}
    assert ann.get(f"rounds/{round['id']}").body["actions"] == round["actions"]

    wallet.books.balances[ann.account] += 1
    assert ann.act(round, "raise").expect(200)["balance"] == wallet.balance_of(ann) == "4.25"
    assert len({it.transaction["id_provider"] for it in wallet.calls if it.kind == "bet"}) == 3


@pytest.mark.parametrize("mishap", [lose_request, lose_answer])
def test_an_unknown_debit_is_sent_again_with_the_same_bytes(wallet, ann, stack, mishap):
    stack(SPREAD)
    wallet.answer = only("bet", mishap, times=2)
    assert deal(ann).expect(201)["balance"] == wallet.balance_of(ann) == "99.00"
    assert [call.body for call in wallet.calls if call.kind == "bet"] == [wallet.calls[0].body] * 3
    outcomes = [call["outcome"] for call in Transfer.objects.get().calls]
    assert outcomes == ["unknown", "unknown", "done"]


def test_a_debit_that_stays_unknown_is_rolled_back(wallet, ann):
    nonsense = [
        None,
        (500, b""),
        (404, b"<h1>Not found</h1>"),
        (400, b"Bad request"),
        (302, b'{"balance":"99.00"}'),
        (200, b""),
        (200, b"\xff\xfe\xfd"),
        (200, b"[" * 60_000),
        (200, b'{"balance":"lots"}'),
        (200, b'{"balance":NaN}'),
        (200, b'{"balance":"1e999999999"}'),
        (200, b'{"balance":"99.00","transactions":[{"id_provider":"another"}]}'),
        (200, b'{"balance":"99.00","transactions":7}'),
        (200, b'{"balance":"99.00"}' + b" " * 70_000),
    ]
    before = ann.standing()
    for answer in nonsense:
        circuit_breaker.health.clear()
        wallet.answer = only("bet", lambda call, answer=answer: call.take() and answer)
        refused = deal(ann)
        assert (refused.refusal, refused.headers["Retry-After"]) == (UNAVAILABLE, "5"), answer
        assert wallet.balance_of(ann) == "100.00"
    assert ann.standing() == before
    given_back = [("bet", -100, "rolled_back"), ("rollback", 100, "done")]
    assert transfers() == given_back * len(nonsense)
    assert all(wallet.books.rounds.values())


def test_a_refusal_after_an_unknown_try_proves_nothing(wallet, ann):
    answers = iter([lose_answer, refuse("110")])
    wallet.answer = only("bet", lambda call: next(answers)(call))
    assert deal(ann).refusal == UNAVAILABLE
    assert (wallet.kinds(), wallet.balance_of(ann)) == (["bet", "bet", "rollback"], "100.00")


def test_a_bet_that_arrives_after_its_rollback_takes_nothing(wallet, ann, monkeypatch):
    monkeypatch.setattr(calling, "has_time", lambda until: True)  # However busy this machine is.
    monkeypatch.setattr(seamless_moves, "DEBIT_TRIES", 1)
    monkeypatch.setattr(calling, "deadline", time.monotonic)
    released, late = Event(), []
    wallet.answer = only("bet", lambda call: released.wait(60) and late.append(call.take()))
    assert deal(ann).refusal == UNAVAILABLE
    wait_for(lambda: wallet.books.rolled_back, "the rollback")
    released.set()
    wait_for(lambda: late, "the bet")
    assert (late[0][0], wallet.balance_of(ann)) == (400, "100.00")
    assert "did not answer within" in Transfer.objects.get(kind="bet").calls[0]["detail"]


def test_a_rollback_keeps_its_id_and_its_bet_is_never_sent_again(clock, wallet, ann, stack):
    stack(SPREAD)
    wallet.answer = lose_answer
    assert deal(ann, key="once").refusal == UNAVAILABLE
    clock.advance(seconds=5)
    settle()
    wallet.answer = lambda call: call.take()
    round = deal(ann, key="once").expect(201)

    assert wallet.kinds() == [*["bet"] * 3, *["rollback"] * 3, "bet"]
    assert len({call.body for call in wallet.calls if call.kind == "rollback"}) == 1
    first, last = wallet.calls[0], wallet.calls[-1]
    assert first.transaction["id_provider"] != last.transaction["id_provider"]
    assert first.fields["round_id"] != round["id"]
    assert round["balance"] == wallet.balance_of(ann) == "99.00"


def test_a_retry_makes_no_second_debit(wallet, ann, stack):
    stack(SPREAD)
    round = deal(ann, key="once").expect(201)
    again = deal(ann, key="once")
    assert (again.body, again.headers["Idempotent-Replayed"]) == (round, "true")
    assert ann.act(round, "raise").expect(200) == ann.act(round, "raise").expect(200)
    assert wallet.kinds() == ["bet", "bet", "win"]


def test_a_twin_request_makes_no_debit_while_the_first_is_under_way(wallet, ann, meanwhile, hurry):
    twins = []

    def send_twin():
        hurry()
        twins.append(deal(ann, key="once"))

    meanwhile(send_twin)
    deal(ann, key="once").expect(201)
    assert (twins[0].refusal, wallet.kinds().count("bet")) == (BUSY, 1)


def test_a_free_decision_does_not_end_a_round_whose_raise_is_under_way(
    wallet, ann, stack, meanwhile, hurry
):
    def call():
        hurry()
        assert ann.act(round, "call").refusal == BUSY

    stack(SPREAD)
    round = deal(ann).expect(201)
    meanwhile(call)
    assert ann.act(round, "raise").expect(200)["paid"] == "4.00"
    assert wallet.kinds() == ["bet", "bet", "win"]


def test_an_exclusion_during_a_debit_gives_the_stake_back(wallet, ann, meanwhile):
    commitment = ann.commitment()
    meanwhile(lambda: accounts.exclude_until(ann.id, FOREVER, by="staff:root"))
    assert deal(ann).refusal == (403, "self_excluded", None)
    assert (wallet.kinds(), wallet.balance_of(ann)) == (["bet", "rollback"], "100.00")
    assert (ann.everything("rounds"), ann.commitment()) == ([], commitment)


@pytest.mark.parametrize(("cause", "balance"), [("time limit", "101.00"), ("void", "100.00")])
def test_a_round_that_ends_during_a_raise_has_one_outcome(
    wallet, ann, stack, meanwhile, cause, balance
):
    stack(SPREAD)
    round = deal(ann).expect(201)
    if cause == "void":
        meanwhile(lambda: voids.void(round["id"], by="staff:root", reason="A fault"))
    else:
        meanwhile(lambda: moves.time_out(accounts.find(ann.id).id, round["id"]))
    assert ann.act(round, "raise").refusal == (409, "action_not_allowed", None)
    settle()
    assert ann.get(f"rounds/{round['id']}").body["staked"] == "1.00"
    assert (wallet.balance_of(ann), dict(wallet.books.rounds)) == (balance, {round["id"]: True})
    # The raise goes back before the call that finishes the round.
    assert wallet.kinds()[2] == "rollback"
    assert [call.fields["finished"] for call in wallet.calls] == [False, False, False, True]
    assert "sound" in command("audit")


def test_a_request_that_outlives_its_lease_deals_nothing(clock, wallet, ann, meanwhile):
    meanwhile(lambda: (clock.advance(seconds=17), settle()))
    assert deal(ann).refusal == UNAVAILABLE
    assert (ann.everything("rounds"), wallet.balance_of(ann)) == ([], "100.00")
    assert transfers() == [("bet", -100, "rolled_back"), ("rollback", 100, "done")]
    assert Transfer.objects.get(kind="bet").tries == 1


def test_an_account_that_keeps_failing_is_rested_alone(wallet, ann):
    bob = wallet.launch()
    wallet.answer = lambda call: call.take() if call.fields["account_id"] == bob.account else None
    for _ in range(FAILURE_THRESHOLD + 3):
        assert deal(ann).refusal == UNAVAILABLE
    assert Transfer.objects.filter(kind="bet").count() == FAILURE_THRESHOLD
    deal(bob).expect(201)


def test_a_wallet_that_keeps_failing_is_rested(connect, wallet, ann):
    other = connect("brio").launch()
    wallet.answer = only("bet", lose_request)
    players = [ann, *(wallet.launch() for _ in range(FAILURE_THRESHOLD - 1))]
    for player in players * 2:
        assert deal(player).refusal == UNAVAILABLE
    assert Transfer.objects.filter(kind="bet").count() == FAILURE_THRESHOLD
    deal(other).expect(201)

    breaker = circuit_breaker.health["acme", "bet"].breaker
    breaker.open_until = 0  # One trial call is let through, and then it opens again.
    assert deal(ann).refusal == deal(ann).refusal == UNAVAILABLE
    assert Transfer.objects.filter(kind="bet", operator="acme").count() == FAILURE_THRESHOLD + 1

    breaker.open_until, wallet.answer = 0, lambda call: call.take()
    for _ in range(2):
        ann.finish(deal(ann).expect(201))


def test_python_callers_cannot_deal_money_that_the_operator_holds(wallet, ann):
    order = orders.Deal(RED_DOG, "USD", [orders.Chips(1, "bet", Decimal(1))])
    with pytest.raises(Conflict, match="operator holds"):
        moves.make(accounts.find(ann.id).id, order)
    assert (ann.everything("rounds"), wallet.calls) == ([], [])


def test_our_own_limits_refuse_before_any_call(wallet, ann):
    limit = {"kind": "wager", "period": "day", "currency": "USD", "amount": "1"}
    assert ann.send("PUT", "me/limits", limit).status == 200
    assert deal(ann).refusal[:2] == (403, "limit_reached")
    assert (wallet.kinds(), wallet.books.balances[ann.account]) == ([], Decimal(100))


def test_a_wallet_whose_address_is_no_longer_allowed_is_not_called(settings, wallet, ann):
    settings.OUTBOUND_NETWORKS = []
    assert deal(ann).refusal == UNAVAILABLE
    assert wallet.calls == []
    assert "not allowed" in Transfer.objects.get(kind="bet").calls[0]["detail"]


def test_boxes_that_are_called_together_are_one_debit(ann, stack):
    stack("2s 3d 4c  9c 9d 2h  Qh 8d 5c")
    round = ann.deal(("ante", 1, 1), ("ante", 2, 2), currency="USD").expect(201)
    for _ in range(2):
        assert ann.decide(round, ("call", 1), ("call", 2)).expect(200)["balance"] == "107.00"
    assert transfers() == [("bet", -300, "done"), ("bet", -300, "done"), ("win", 1300, "done")]
