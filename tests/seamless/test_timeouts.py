"""How long a wallet is waited for, and that accounts which fail hold up no other."""

import time
from threading import Barrier, Event
from types import SimpleNamespace

import pytest

from casino import pausing
from casino.outbound import calls
from casino.outbound.circuit_breaker import OPEN_SECONDS
from play import voids
from seamless import circuit_breaker, delivery
from seamless.models import Transfer
from seamless.tasks import settle_transfers
from tests.harness.processes import wait_for
from tests.harness.wallet import Call
from tests.seamless.conftest import lose_request, only, settle
from wallets.models import Currency, Wallet

TRIPS, SPREAD = "7c 7d 7h", "3c Td 7h"  # In Red Dog: 11 to 1 at once; a decision.


@pytest.fixture
def allowed(monkeypatch):
    """The seconds that each call was given."""
    seconds, post = [], calls.post

    def noting(*arguments, **limit):
        seconds.append(limit["seconds"])
        return post(*arguments, **limit)

    monkeypatch.setattr(calls, "post", noting)
    return seconds


def test_a_requests_calls_have_all_the_time_that_it_has(wallet, ann, stack, allowed, monkeypatch):
    stack(TRIPS)
    monkeypatch.setattr(pausing, "deadline", lambda: time.monotonic() + 200)
    ann.red_dog(currency="USD").expect(201)
    assert ann.balance("USD") == "111.00"
    assert len(allowed) == 3
    assert all(100 < it <= 199 for it in allowed)


def test_the_job_leaves_a_debit_alone_while_its_request_may_wait(clock, wallet, ann, meanwhile):
    meanwhile(lambda: (clock.advance(seconds=11), settle()))
    ann.red_dog(currency="USD").expect(201)
    assert "rollback" not in wallet.kinds()


def test_what_is_owed_gets_15_seconds_however_often_its_player_tries(
    clock, wallet, ann, stack, allowed
):
    stack(TRIPS)
    wallet.answer = only("win", lose_request, times=2)
    ann.red_dog(currency="USD").expect(201)
    clock.advance(minutes=1)
    assert ann.red_dog(currency="USD").status == 503
    settle()
    assert (allowed[-1], wallet.balance_of(ann)) == (pytest.approx(15, abs=3), "111.00")


def test_balances_are_asked_for_together(wallet, ann):
    euro = Currency.objects.create(code="EUR", digits=2)
    Wallet.objects.create(player_id=ann.id, currency=euro, clearing=True)
    both = Barrier(2, timeout=30)
    wallet.answer = lambda call: (both.wait(), call.take())[1]
    assert [it["balance"] for it in ann.everything("wallets")].count("100.00") == 2


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("hangs", [False, True])
def test_thirty_accounts_that_fail_hold_up_no_others_void(
    clock, wallet, ann, stack, monkeypatch, request, hangs
):
    def answer(call):
        if call.fields["account_id"] == ann.account:
            return call.take()
        if hangs:
            released.wait(60)
        return 500, b""

    released = Event()
    request.addfinalizer(released.set)
    monkeypatch.setattr("casino.outbound.circuit_breaker.OPEN_SECONDS", 600)
    stack(SPREAD)
    *theirs, hers = (
        it.red_dog(currency="USD").expect(201)
        for it in [*(wallet.launch() for _ in range(30)), ann]
    )
    wallet.answer = answer
    for round in theirs:
        voids.void(round["id"], by="staff:root", reason="A fault")
    settle_transfers() if hangs else settle()
    clock.advance(seconds=2)
    voids.void(hers["id"], by="staff:root", reason="A fault")
    refund = Transfer.objects.filter(kind="rollback", player=ann.id, state="done")
    wait_for(lambda: (settle_transfers(), refund.exists())[1], "the refund")
    assert wallet.balance_of(ann) == "100.00"
    if hangs:  # None of those calls had to end first.
        assert [it.tries for it in Transfer.objects.filter(kind="rollback", state="owed")] == [
            0
        ] * 30
    else:  # None was made again before hers. Her success closes the breaker, so some may follow.
        called = [it.fields["account_id"] for it in wallet.calls if it.kind == "rollback"]
        assert called.index(ann.account) == len(set(called[:30])) == 30


def test_accounts_that_fail_stop_no_others_deal(wallet, ann):
    wallet.answer = only("bet", lose_request)
    for _ in range(circuit_breaker.FAILURE_THRESHOLD):
        assert wallet.launch().red_dog(currency="USD").status == 503
    wallet.answer = Call.take
    ann.red_dog(currency="USD").expect(201)


def test_ever_more_accounts_that_fail_do_not_put_off_a_retry(monkeypatch, wallet):
    now = 0
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr("casino.outbound.circuit_breaker.time", clock)
    allowed = []
    for now in range(0, 60, OPEN_SECONDS - 1):
        circuit_breaker.call_started("acme", "rollback")
        circuit_breaker.call_ended("acme", "rollback", f"account-{now}", failed=True)
        allowed.append(circuit_breaker.may_call("acme", "rollback"))
    assert set(allowed[-2:]) == {True, False}


def test_a_requests_extra_try_leaves_the_jobs_lease(clock, wallet, ann, stack, meanwhile):
    stack(TRIPS)
    wallet.answer = only("win", lose_request)
    ann.red_dog(currency="USD").expect(201)
    clock.advance(minutes=1)
    win = Transfer.objects.get(kind="win")
    meanwhile(lambda: delivery._take_lease(win))
    ann.red_dog(currency="USD").expect(503)
    assert Transfer.objects.get(kind="win").due_at == clock.now + delivery.LEASE
