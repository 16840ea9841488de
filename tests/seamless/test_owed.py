"""Wins, voids and balances, and what a process leaves when it dies."""

import json
from decimal import Decimal
from itertools import count
from uuid import UUID

import pytest
from django.db import IntegrityError, connection, transaction

from backoffice import erasure
from casino.event_log.models import Event
from casino.players import tokens
from casino.refusals import Conflict, Invalid
from play import voids
from play.tasks import time_out_rounds
from seamless import circuit_breaker, sql, staff_actions
from seamless.models import Transfer
from tests.harness.callers import Operator
from tests.harness.obstacles import holding
from tests.seamless.conftest import (
    command,
    lose_answer,
    lose_request,
    only,
    refuse,
    settle,
    transfers,
)

UNAVAILABLE = (503, "wallet_unavailable", None)
TRIPS, NO_SPREAD = "7c 7d 7h", "3c Td Kh"  # In Red Dog: 11 to 1 at once; a decision, and a loss.
STRAIGHT = "2s 3d 4c  Jh 8d 5c"  # In poker: PAIRPLUS pays 6.00, and a call 4.00 more.


def red_dog(player, **fields):
    return player.red_dog(currency="USD", **fields)


def poker(player, **fields):
    return player.deal(("ante", 1), ("pairplus", 1), currency="USD", **fields)


def void(round):
    voids.void(round["id"], by="staff:root", reason="A fault")


def later(clock, **span):
    clock.advance(**span)
    circuit_breaker.health.clear()
    settle()


def test_pairplus_is_credited_at_the_deal(wallet, ann, stack):
    stack(STRAIGHT)
    round = poker(ann).expect(201)
    assert (round["status"], round["balance"]) == ("open", "104.00")
    assert (wallet.balance_of(ann), wallet.books.rounds[round["id"]]) == ("104.00", False)
    assert ann.wallet("USD")["in_play"] == "1.00"
    assert ann.act(round, "call").expect(200)["balance"] == "107.00"
    assert (wallet.kinds(), wallet.books.rounds[round["id"]]) == (["bet", "win"] * 2, True)


def test_a_round_that_ends_with_no_win_is_finished_even_by_its_time_limit(
    clock, wallet, ann, stack
):
    stack(NO_SPREAD)
    round = red_dog(ann).expect(201)
    clock.advance(hours=24)
    time_out_rounds()
    settle()
    assert (wallet.kinds(), wallet.books.rounds[round["id"]]) == (["bet", "finish"], True)
    assert wallet.calls[-1].fields["session_id"] == ann.session


@pytest.mark.parametrize("mishap", [lose_request, lose_answer, refuse("110")])
def test_a_win_stays_owed_after_the_session_and_is_paid_once(clock, wallet, ann, stack, mishap):
    stack(TRIPS)
    wallet.answer = only("win", mishap, times=4)
    assert red_dog(ann).expect(201)["paid"] == "12.00"
    refused = red_dog(ann)
    assert (refused.refusal, "win" in refused.detail) == (UNAVAILABLE, True)
    assert refused.body["errors"][0]["meta"] == {"owed": "12.00"}
    tokens.revoke_all(ann.id, by="staff:root")
    for _ in range(3):
        assert transfers() == [("bet", -100, "done"), ("win", 1200, "owed")]
        later(clock, hours=12)
    assert (transfers()[1], wallet.balance_of(ann)) == (("win", 1200, "done"), "111.00")
    assert len({call.body for call in wallet.calls if call.kind == "win"}) == 1


def test_an_owed_win_is_sent_before_the_next_stake_and_stops_no_decision(wallet, stack):
    stack(STRAIGHT)
    ann = wallet.launch("2")
    wallet.answer = only("win", lose_request, times=1)
    round = poker(ann).expect(201)
    assert (round["balance"], ann.act(round, "call").expect(200)["balance"]) == ("0.00", "9.00")

    wallet.answer = only("win", lose_request)
    assert ann.act(poker(ann).expect(201), "call").expect(200)["status"] == "settled"
    assert [it.tries for it in Transfer.objects.filter(state="owed").order_by("id")][1:] == [0]


def test_after_three_days_staff_resend_a_win_or_settle_it(clock, wallet, ann, stack):
    stack(TRIPS)
    bob = wallet.launch()
    wallet.answer = only("win", refuse("110"))
    for player in (ann, bob):
        red_dog(player).expect(201)
    later(clock, days=3)
    calls = len(wallet.calls)
    later(clock, days=1)
    anns, bobs = Transfer.objects.filter(state="stuck").order_by("id")
    assert len(wallet.calls) == calls
    with pytest.raises(Conflict, match="not settled"):
        erasure.erase_player(anns.player_id, by="staff:root", reason="Asked")

    wallet.answer = lambda call: call.take()
    staff_actions.resend(anns.id, by="staff:root")
    with pytest.raises(Invalid):
        staff_actions.settle(bobs.id, by="staff:root", reason=" ")
    staff_actions.settle(bobs.id, by="staff:root", reason="Paid by the operator's cashier")
    settle()
    assert (wallet.balance_of(ann), wallet.balance_of(bob)) == ("111.00", "99.00")
    assert Event.objects.get(action="transfer_settled").subject == str(bobs.id_provider)
    for transfer in (anns, bobs):
        with pytest.raises(Conflict, match="nothing is owed"):
            staff_actions.resend(transfer.id, by="staff:root")

    void({"id": bobs.round})  # The wallet never had this win, so it cannot take it back.
    settle()
    assert transfers()[-2:] == [("rollback", 100, "done"), ("rollback", -1200, "stuck")]
    red_dog(wallet.launch(account=bob.account)).expect(201)


def test_a_win_that_is_settled_by_hand_during_a_debit_is_not_sent(wallet, ann, stack, meanwhile):
    def settle_by_hand():
        staff_actions.settle(Transfer.objects.get(kind="win").id, by="staff:root", reason="Paid")

    stack(STRAIGHT)
    wallet.answer = only("win", lose_request, times=2)
    round = poker(ann).expect(201)
    meanwhile(settle_by_hand, nth=2)
    assert ann.act(round, "call").expect(200)["balance"] == wallet.balance_of(ann) == "101.00"


def test_a_balance_counts_an_earlier_win_that_follows_the_stake(wallet, ann, stack):
    stack("2s 3d 4c  Jh 8d 5c  Kh 9d 6c")
    wallet.answer = only("win", lose_request, times=2)
    bets = ("ante", 1, 1), ("pairplus", 1, 1), ("ante", 1, 2)
    round = ann.deal(*bets, currency="USD").expect(201)
    called = ann.act(round, "call", box=1).expect(200)
    assert wallet.kinds() == ["bet", "win", "win", "bet", "win"]
    assert called["balance"] == wallet.balance_of(ann) == "102.00"


def test_finishes_that_pile_up_are_not_read_by_play(wallet, ann, stack):
    stack(NO_SPREAD)
    wallet.answer = only("finish", lambda call: (404, b""))
    for _ in range(2):
        ann.finish(red_dog(ann).expect(201))
    assert transfers().count(("finish", 0, "owed")) == 2
    assert sql.read_account(UUID(ann.id)).unsettled == []


@pytest.mark.only_on("postgresql")
def test_a_locked_transfer_holds_up_no_other(committed, clock, wallet, ann, stack):
    stack(TRIPS)
    bob = wallet.launch()
    wallet.answer = only("win", lose_request, times=2)
    for player in (ann, bob):
        red_dog(player).expect(201)
    with holding(committed, Transfer.objects.filter(kind="win", player=ann.id)):
        later(clock, seconds=2)
    assert (wallet.balance_of(ann), wallet.balance_of(bob)) == ("99.00", "111.00")


def test_a_void_gives_the_stakes_back_before_it_takes_the_wins(clock, wallet, ann, stack):
    stack(STRAIGHT)
    round = ann.finish(poker(ann).expect(201))
    wallet.books.balances[ann.account] = Decimal(7)  # Just the net winnings are left.
    void(round)
    void(round)
    wallet.answer = only("rollback", lose_request, times=1)
    settle()
    assert wallet.kinds().count("rollback") == 1  # The others wait behind it.
    later(clock, seconds=2)
    undone = [it.change for it in wallet.books.transactions.values() if it.type == "rollback"]
    assert (undone, wallet.balance_of(ann)) == ([2, 1, -6, -4], "0.00")
    assert [call.fields["finished"] for call in wallet.calls[-4:]] == [False, False, False, True]
    assert "sound" in command("audit")


@pytest.mark.parametrize("mishap", [lose_request, lose_answer])
def test_a_void_overtakes_a_win_that_is_owed(clock, wallet, ann, stack, mishap):
    stack(STRAIGHT)
    wallet.answer = only("win", mishap)
    round = poker(ann).expect(201)
    void(round)
    later(clock, minutes=1)
    assert (wallet.kinds(), wallet.balance_of(ann)) == (["bet", "win", *["rollback"] * 2], "100.00")
    assert wallet.books.rounds[round["id"]]
    assert "sound" in command("audit")


@pytest.mark.parametrize("kind", ["bet", "win"])
def test_a_balance_is_never_taken_from_a_repeated_answer(wallet, ann, stack, kind):
    def answer_lost_and_money_paid_in(call):
        call.take()
        wallet.books.balances[ann.account] += 500

    stack("3c Td 7h" if kind == "bet" else TRIPS)
    wallet.answer = only(kind, answer_lost_and_money_paid_in, times=1)
    expected = "599.00" if kind == "bet" else "611.00"
    for _ in range(2):  # The retry sends the win again.
        assert red_dog(ann, key="once").expect(201)["balance"] == expected


def test_the_wallets_routes_ask_the_operator(wallet, ann):
    acme = Operator.named("acme")
    wallet.books.balances[ann.account] = Decimal("12.3499999")
    theirs = acme.everything(f"operator/players/{ann.id}/wallets")
    assert theirs == ann.everything("wallets")
    assert {it["currency"]: it["balance"] for it in theirs} == {"USD": "12.34", "FUN": "0.00"}

    wallet.answer = lambda call: (200, json.dumps({"balance": -3.5}).encode())
    assert ann.balance("USD") == "0.00"
    wallet.books.balances[ann.account] = Decimal(5)
    wallet.answer = refuse("154")
    assert {it["balance"] for it in ann.everything("wallets")} == {"0.00"}
    wallet.answer = lose_request
    assert ann.get("wallets/USD").refusal == ann.get("wallets").refusal == UNAVAILABLE


def test_a_decision_with_no_stake_is_made_while_the_wallet_is_away(wallet, ann, stack):
    stack("3c Td 7h")
    round = red_dog(ann).expect(201)
    wallet.answer = lose_request
    ended = ann.act(round, "call").expect(200)
    assert (ended["paid"], ended["balance"]) == ("2.00", "99.00")


class Killed(BaseException):
    """No `except Exception` sees it, and an open transaction is lost, as when a process dies."""


def test_both_sides_agree_whichever_statement_we_die_at(clock, wallet, stack):
    stack(STRAIGHT)
    endings = set()
    for lives in count():
        ann, statements = wallet.launch(), count()

        def die_in_time(execute, sql, *arguments, lives=lives, statements=statements):
            if "SAVEPOINT" not in sql and "seamless_" in sql and next(statements) == lives:
                raise Killed
            return execute(sql, *arguments)

        try:
            with connection.execute_wrapper(die_in_time):
                ann.finish(poker(ann).expect(201))
            break
        except Killed:
            later(clock, seconds=17)
        rounds = ann.everything("rounds")
        net = sum(Decimal(it["paid"]) - Decimal(it["staked"]) for it in rounds)
        assert wallet.books.balances[ann.account] == 100 + net
        assert not Transfer.objects.filter(settled_at=None).exists()
        endings.add(net)
    assert endings == {0, 4, 7}
    assert Transfer.objects.filter(kind="rollback").count() >= 2
    assert "sound" in command("audit")


def test_a_dead_requests_debit_is_given_up_by_the_next_one(clock, wallet, ann, stack, meanwhile):
    def die():
        raise Killed

    stack("3c Td 7h")
    meanwhile(die)
    with pytest.raises(Killed):
        red_dog(ann, key="once")
    clock.advance(hours=-1)  # Even a clock that is put back does not leave it pending.
    assert red_dog(ann, key="once").expect(201)["balance"] == "99.00"
    assert wallet.kinds() == ["bet", "rollback", "bet"]


def test_the_database_keeps_a_transfer_as_it_was_settled(wallet, ann):
    red_dog(ann).expect(201)
    bets = Transfer.objects.filter(kind="bet")
    for change in [{"amount": -1}, {"state": "refused"}, {"booked": False}, {"session": "other"}]:
        with pytest.raises(IntegrityError), transaction.atomic():
            bets.update(**change)
    with pytest.raises(IntegrityError), transaction.atomic():
        bets.delete()
