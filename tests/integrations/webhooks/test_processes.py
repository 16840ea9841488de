"""Delivery by the real `serve` and the real Celery."""

import os
import signal

import pytest
from django.db.models import F

from integrations.models import Webhook
from integrations.webhooks import delivery
from tests.harness.callers import Player
from tests.harness.processes import MANAGE, Celery, Process, Server, wait_for
from tests.integrations.webhooks.conftest import pay, references, state


@pytest.fixture
def env(committed):
    return committed | {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8"}


@pytest.mark.slow(on_demand=True)
def test_serve_delivers_through_sigkill_and_play_does_not_wait(env, acme, endpoint):
    def freeze_at_the_twelfth(call):
        if len(receiver.calls) == 11:
            receiver.awake.clear()
        return 200

    receiver, player = endpoint(freeze_at_the_twelfth), acme.new_player()
    pay(acme, player, *range(20))
    with Server(env=env) as server:
        wait_for(lambda: len(receiver.calls) >= 12, "a call that hangs")
        Player(player.token, server.url).deal(("pairplus", 1), currency="USD").expect(201)
        (scheduler,) = (pid for pid, it in server.children().items() if "run_jobs" in it)
        os.kill(scheduler, signal.SIGKILL)
        server.kill()
    unanswered = receiver.events()[11]
    receiver.awake.set()

    Webhook.objects.update(busy_until=F("busy_until") - delivery.LEASE)  # Saves waiting for it.
    with Process([*MANAGE, "run_jobs"], env=env):
        wait_for(lambda: state(acme, receiver)["backlog"] == 0, "the rest")
    once_each = {event["id"]: event for event in receiver.events()}
    assert list(once_each.values()) == acme.everything("operator/events")
    assert receiver.events().count(unanswered) > 1


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_two_celery_workers_share_the_work_and_send_each_event_once(env, acme, endpoint, redis):
    receivers, player = [endpoint() for _ in range(3)], acme.new_player()
    env |= {"REDIS_URL": redis.url}
    with Celery("worker", env=env), Celery("worker", env=env), Celery("beat", env=env):
        for count in (10, 20):
            pay(acme, player, *range(count - 10, count))
            wait_for(lambda: not any(state(acme, it)["backlog"] for it in receivers), "deliveries")
    assert [references(it) for it in receivers] == [[*map(str, range(20))]] * 3
