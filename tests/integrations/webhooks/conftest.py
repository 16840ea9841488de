from contextlib import ExitStack
from ipaddress import ip_network

import pytest

from casino.jobs.models import Job
from integrations.tasks import deliver_events
from integrations.webhooks import delivery
from tests.harness.processes import wait_for
from tests.harness.receiver import Receiver


@pytest.fixture
def endpoint(acme, settings, monkeypatch):
    """Starts a receiver, and adds it as one of Acme's webhooks."""
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    monkeypatch.setattr(delivery, "POLL_SECONDS", 0)
    monkeypatch.setattr(delivery, "_in_flight", [])
    with ExitStack() as running:
        yield lambda *answer, of=acme, **fields: running.enter_context(Receiver(*answer)).subscribe(
            of, **fields
        )


@pytest.fixture
def clock(clock, monkeypatch):
    """Stops the database's clock too."""
    monkeypatch.setattr(Job, "now", lambda: clock.now)
    return clock


def deliver():
    wait_for(lambda: not deliver_events(), "the deliveries")


def pay(operator, player, *references):
    for reference in references:
        operator.deposit(player, 1, reference=str(reference)).expect(201)


def references(receiver):
    return [event["data"]["reference"] for event in receiver.events()]


def state(operator, receiver):
    return next(it for it in operator.everything("operator/webhooks") if it["id"] == receiver.id)
