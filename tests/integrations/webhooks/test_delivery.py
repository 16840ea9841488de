import time
from email.utils import formatdate
from itertools import pairwise
from threading import Barrier

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from casino.outbound import calls
from integrations.models import Retry
from integrations.models import Webhook as Stored
from integrations.tasks import deliver_events
from integrations.webhooks import delivery, sending
from tests.harness.callers import Operator
from tests.harness.processes import free_port, wait_for
from tests.integrations.webhooks.conftest import deliver, pay, references, state


def keep_delivering(until):
    wait_for(lambda: (deliver_events(), until())[1], "the deliveries")


def test_a_webhook_gets_its_operators_events_from_now_on_signed(acme, endpoint):
    house, player = Operator.named(), acme.new_player(external_id="Zoë 7")
    pay(acme, player, "before")
    everything, rounds, others = endpoint(), endpoint(types=[" Round.Ended"]), endpoint(of=house)
    pay(acme, player, "a")
    player.deal(("pairplus", 1), currency="USD").expect(201)
    deliver()
    deliver()

    _, *expected = acme.everything("operator/events")
    assert everything.events() == expected
    assert (rounds.events(), others.events()) == ([expected[1]], [])
    call = everything.calls[0]
    assert call.headers["webhook-id"] == expected[0]["id"]
    assert call.headers["Content-Type"] == "application/json"
    with pytest.raises(WebhookVerificationError):
        Webhook(rounds.secret).verify(call.body, call.headers)


def test_batches_miss_nothing_and_keep_each_players_order(acme, endpoint, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH_SIZE", 4)
    monkeypatch.setattr(delivery, "MAX_SCANNED", 9)
    answered = []

    def slower_at_first(call):
        number = int(call.event["data"]["reference"])
        time.sleep(0.03 if number % 4 < 2 else 0)
        answered.append(number)
        return 200

    endpoint(slower_at_first, types=["payment.made"])
    players = acme.new_player(), acme.new_player()
    for number in range(20):
        pay(acme, players[number % 2], number)
        if number > 14:
            acme.amend(players[0], vip=number % 2 == 1).expect(200)
    deliver()
    assert sorted(answered, key=lambda it: it % 2) == [*range(0, 20, 2), *range(1, 20, 2)]


def test_retries_go_from_five_seconds_apart_to_three_days_in_all(
    acme, endpoint, clock, monkeypatch
):
    shorter_test = delivery.BACKOFF._replace(max_wait=delivery.BACKOFF.max_wait * 24)
    monkeypatch.setattr(delivery, "BACKOFF", shorter_test)
    receiver, times = endpoint(lambda call: 500), [clock.now]
    pay(acme, acme.new_player(), "a")
    deliver()
    clock.advance(seconds=4)
    deliver()
    assert (len(receiver.calls), state(acme, receiver)["backlog"]) == (1, 1)
    while retry := Retry.objects.first():
        clock.now = retry.due_at
        times.append(clock.now)
        deliver()

    waits = [(later - earlier).total_seconds() for earlier, later in pairwise(times)]
    assert (waits[:5], max(waits), sum(waits)) == ([5, 5, 10, 20, 40], 86400, 3 * 86400)
    assert receiver.events() == acme.everything("operator/events") * len(times)
    shown = state(acme, receiver)
    assert (shown["backlog"], shown["given_up"]) == (0, 1)
    assert shown["last_failure"]["detail"] == "It answered with status 500."


def test_an_event_that_is_always_refused_holds_up_no_other(acme, endpoint):
    receiver = endpoint(lambda call: 400 if call.event["data"]["reference"] == "bad" else 200)
    pay(acme, acme.new_player(), "bad", "a", "b")
    deliver()
    assert (references(receiver), state(acme, receiver)["backlog"]) == (["bad", "a", "b"], 1)


@pytest.mark.parametrize("status", [400, 500])
def test_a_type_that_is_always_refused_holds_up_nobody(acme, endpoint, clock, status):
    receiver = endpoint(lambda call: status if call.event["type"] == "player.changed" else 200)
    changed = acme.new_player()
    for number in range(60):
        acme.amend(changed, vip=number % 2 == 0).expect(200)
    pay(acme, acme.new_player(), "a")
    deliver()  # The clock stands still, so any pause would last for ever.
    assert "payment.made" in [it["type"] for it in receiver.events()]
    assert (len(receiver.calls), state(acme, receiver)["backlog"]) == (61, 60)


def test_runs_of_each_players_events_fill_every_place(acme, endpoint, monkeypatch):
    monkeypatch.setattr(delivery, "CONCURRENCY", 4)
    monkeypatch.setattr(sending, "START_SECONDS", 60)
    together = Barrier(4, timeout=10)  # No call is answered until four are under way.
    receiver = endpoint(lambda call: (together.wait(), 200)[1])
    Stored.objects.update(answering=True)
    for first in range(0, 12, 3):
        pay(acme, acme.new_player(), *range(first, first + 3))
    deliver()
    assert sorted(map(int, references(receiver)), key=lambda it: it // 3) == [*range(12)]
    assert state(acme, receiver)["last_failure"] is None


def test_what_a_batch_did_not_reach_is_sent_once_and_in_order(acme, endpoint, monkeypatch):
    monkeypatch.setattr(delivery, "BATCH_SIZE", 6)
    monkeypatch.setattr(sending, "START_SECONDS", 0.05)
    receiver = endpoint(lambda call: time.sleep(0.06) or 200)
    for first in range(0, 15, 5):
        pay(acme, acme.new_player(), *range(first, first + 5))
    deliver()
    assert sorted(map(int, references(receiver)), key=lambda it: it // 5) == [*range(15)]
    assert not Retry.objects.exists()


@pytest.mark.parametrize(
    ("status", "header", "too_soon", "enough"),
    [
        (429, "", 4, 5),
        (429, "soon", 4, 5),
        (429, "120", 119, 120),
        (503, "a date", 540, 600),
        (503, "9" * 5000, 3599, 3600),
    ],
    ids=["none", "unreadable", "seconds", "date", "endless"],
)
def test_an_endpoint_that_asks_for_a_wait_gets_it(
    acme, endpoint, clock, status, header, too_soon, enough
):
    def busy(call):
        wait = header.replace("a date", formatdate(time.time() + 600, usegmt=True))
        return [f"HTTP/1.1 {status} \r\nRetry-After: {wait}\r\nContent-Length: 0\r\n\r\n".encode()]

    receiver = endpoint(busy)
    pay(acme, acme.new_player(), "a", "b")
    deliver()
    receiver.answer = lambda call: 200
    clock.advance(seconds=too_soon)
    deliver()
    assert references(receiver) == ["a"]
    clock.advance(seconds=enough - too_soon)
    deliver()
    assert references(receiver) == ["a", "a", "b"]


@pytest.mark.parametrize("status", [502, 504])
def test_an_endpoint_under_load_gets_one_call_at_a_time(acme, endpoint, clock, monkeypatch, status):
    paces, send_all = [], sending.send_all
    monkeypatch.setattr(sending, "send_all", lambda *it: paces.append(it[-1]) or send_all(*it))
    monkeypatch.setattr(sending, "START_SECONDS", 60)
    receiver = endpoint(lambda call: status if len(receiver.calls) in range(9, 20) else 200)
    player = acme.new_player()
    for batch in (range(20), range(20, 30)):
        pay(acme, player, *batch)
        deliver()
    assert (paces, references(receiver)) == ([1, 16, 1, 16], [*map(str, range(30))])


def test_a_type_that_meets_a_bad_gateway_holds_up_nobody(acme, endpoint, clock, monkeypatch):
    monkeypatch.setattr(sending, "START_SECONDS", 60)
    *others, last = (acme.new_player() for _ in range(21))
    receiver = endpoint(lambda call: 502 if call.event["type"] == "player.changed" else 200)
    pay(acme, last, "first")
    deliver()
    for player in others:
        acme.amend(player, vip=True).expect(200)
    pay(acme, last, "second")
    deliver()
    assert "second" in [event["data"].get("reference") for event in receiver.events()]


def test_an_endpoint_has_the_time_that_the_standard_gives(acme, endpoint, monkeypatch):
    given, post = [], calls.post
    monkeypatch.setattr(
        calls, "post", lambda *it, seconds: given.append(seconds) or post(*it, seconds=seconds)
    )
    endpoint()
    pay(acme, acme.new_player(), "a")
    deliver()
    assert 15 <= given[0] <= 30


def test_an_endpoint_that_is_down_gets_few_calls_and_then_catches_up(acme, endpoint, clock):
    receiver = endpoint(lambda call: 502)
    pay(acme, acme.new_player(), *range(20))
    deliver()
    assert (len(receiver.calls), state(acme, receiver)["backlog"]) == (
        sending.FAILURE_THRESHOLD,
        20,
    )
    receiver.calls.clear()
    receiver.answer = lambda call: 200
    clock.advance(seconds=5)
    deliver()
    assert sorted(map(int, references(receiver))) == [*range(20)]
    assert state(acme, receiver)["backlog"] == 0


def test_frozen_and_dead_endpoints_delay_no_other(acme, endpoint, monkeypatch):
    monkeypatch.setattr(sending, "CALL_SECONDS", 60)
    frozen, player = [endpoint() for _ in range(3)], acme.new_player()
    for receiver in frozen:
        receiver.awake.clear()
    acme.post("operator/webhooks", url=f"http://127.0.0.1:{free_port()}").expect(201)
    healthy = endpoint()
    for count in (1, 2, 3):
        pay(acme, player, count)
        keep_delivering(lambda: len(healthy.calls) == count)  # noqa: B023
    keep_delivering(lambda: all(it.calls for it in frozen))
    assert [(len(it.calls), state(acme, it)["last_failure"]) for it in frozen] == [(1, None)] * 3

    for receiver in frozen:
        receiver.awake.set()
    deliver()
    assert [references(it) for it in frozen] == [["1", "2", "3"]] * 3


def test_a_batch_that_runs_out_of_time_leaves_the_rest_for_the_next(acme, endpoint, monkeypatch):
    monkeypatch.setattr(sending, "CALL_SECONDS", 0.2)
    monkeypatch.setattr(sending, "START_SECONDS", 0.1)
    receiver = endpoint()
    receiver.awake.clear()
    pay(acme, acme.new_player(), "a", "b")
    deliver()
    shown = state(acme, receiver)
    assert (shown["backlog"], Retry.objects.count()) == (2, 2)
    assert shown["last_failure"]["detail"] == "It did not answer within 0.2 s."


def test_a_replay_is_not_undone_by_a_batch_that_was_under_way(acme, endpoint):
    player = acme.new_player()
    pay(acme, player, "a")
    receiver = endpoint()
    receiver.awake.clear()
    pay(acme, player, "b")
    keep_delivering(lambda: receiver.calls)
    acme.post(f"operator/webhooks/{receiver.id}/replays").expect(202)
    receiver.awake.set()
    delivery._in_flight[0].outcome.result(20)
    deliver()
    assert references(receiver) == ["b", "a", "b"]


def test_the_address_is_checked_again_at_each_call(acme, endpoint, settings):
    receiver = endpoint()
    settings.OUTBOUND_NETWORKS = []
    pay(acme, acme.new_player(), "a")
    deliver()
    assert "not allowed" in state(acme, receiver)["last_failure"]["detail"]
    assert receiver.calls == []


def test_nothing_is_lost_while_the_key_is_missing(acme, endpoint, settings, clock):
    receiver = endpoint()
    pay(acme, acme.new_player(), "a")
    ours, settings.SEED_KEYS = settings.SEED_KEYS, ["another key" * 3]
    deliver()
    assert "CASINO_SEED_KEYS" in state(acme, receiver)["last_failure"]["detail"]
    settings.SEED_KEYS = ours
    clock.advance(days=4)
    deliver()
    assert references(receiver) == ["a"]
