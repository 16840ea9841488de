"""What a batch thread does with requests that pause."""

from concurrent.futures import Future
from functools import partial
from threading import Event, Thread

import pytest
from django.db import transaction

from casino import pausing
from casino.operators import isolation
from casino.refusals import Unavailable
from hosting.server import batch_thread, lanes
from tests.harness.batches import batcher
from tests.harness.processes import wait_for


@pytest.fixture
def batch(committed):
    with batcher() as running:
        yield running


def doubler(seen):
    return lambda items: seen.append(items) or [it * 2 if it else KeyError() for it in items]


def test_each_request_gets_its_own_result_or_exception_from_one_call(batch):
    ask = partial(pausing.together, doubler(seen := []))
    one, none, three = batch.start(*(partial(ask, it) for it in (1, 0, 3)))
    assert (one.result(60), type(none.exception(60)), three.result(60)) == (2, KeyError, 6)
    assert seen == [[1, 0, 3]]
    assert ask(4) == 8  # Off a batch thread, a batch is one.


def test_operators_take_turns_at_the_places_in_a_batch(batch, monkeypatch):
    monkeypatch.setattr(batch_thread, "MAX_BATCH", 4)
    ask, names = partial(pausing.together, doubler(seen := [])), [*"aaaaaab", "c", "c"]
    batch(*(partial(ask, it) for it in names), operators=names)
    assert ["".join(it) for it in seen] == ["abca", "caaa", "a"]


@pytest.mark.parametrize(("seconds", "batches"), [(60, [[1, 2]]), (0, [[1], [2]])])
def test_a_late_request_joins_a_batch_that_is_still_young(batch, monkeypatch, seconds, batches):
    monkeypatch.setattr(batch_thread, "JOINING_SECONDS", seconds)
    first, last, begun, go_on = doubler([]), doubler(seen := []), Event(), Event()

    def request(number):
        pausing.together(first, number)
        begun.set()
        assert go_on.wait(60)
        return pausing.together(last, number, is_last=True)

    (early,) = batch.start(partial(request, 1))
    assert begun.wait(60)
    (late,) = batch.start(partial(request, 2))
    wait_for(lambda: batch.thread.waiting, "the late request")
    go_on.set()
    assert (early.result(60), late.result(60), seen) == (2, 4, batches)


def test_a_request_that_waits_holds_up_no_other_and_takes_no_place_in_its_lane(batch, monkeypatch):
    monkeypatch.setattr(lanes, "MAX_REQUESTS", 2)
    wallet, lock = Future(), Event()
    waiting = batch.start(partial(pausing.wait, wallet), partial(pausing.alone, lock.wait))
    wait_for(lambda: batch.lane.waiting_outside["a"], "the pause")
    served, refused = batch.start(lambda: "served", lambda: "served")
    assert (served.result(60), refused.exception(60).code) == ("served", "server_busy")
    wallet.set_result("paid")
    lock.set()
    assert [it.result(60) for it in waiting] == ["paid", True]


def test_each_request_stays_confined_to_its_own_operator_through_every_pause(batch):
    def request(operator):
        with isolation.confined_to(operator):
            shared = pausing.together(confinements, None)
            return shared, pausing.alone(isolation.current), isolation.current()

    def confinements(items):
        return [isolation.current()] * len(items)

    answers = batch(partial(request, "acme"), partial(request, "brio"))
    assert answers == [(None, "acme", "acme"), (None, "brio", "brio")]


def test_work_that_gets_no_thread_in_time_is_refused_unless_it_has_called_out(batch):
    batch.lane.queue_timeout, answered = 1, Future()
    answered.set_result(None)

    def request(calls_out):
        if calls_out:
            pausing.wait(answered)
        pausing.alone(partial(Event().wait, 1))
        return pausing.alone(lambda: "done")

    refused, done = batch.start(partial(request, False), partial(request, True))
    assert (type(refused.exception(60)), done.result(60)) == (Unavailable, "done")


def test_a_thread_that_cannot_be_started_strands_no_request(batch, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    lock, begun = Event(), Event()
    (first,) = batch.start(partial(pausing.alone, lambda: begun.set() or lock.wait(60)))
    assert begun.wait(60)
    monkeypatch.setattr(Thread, "start", refuse)
    second, other = batch.start(partial(pausing.alone, lambda: "later"), lambda: "served")
    assert other.result(60) == "served"
    lock.set()
    assert (first.result(60), second.result(60)) == (True, "later")


def test_no_request_may_pause_inside_a_transaction(batch):
    with pytest.raises(RuntimeError, match="inside a transaction"):
        batch(transaction.atomic(partial(pausing.alone, print)))
