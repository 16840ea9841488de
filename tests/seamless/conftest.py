import io
import json
import time
from collections import defaultdict
from contextlib import ExitStack
from ipaddress import ip_network
from itertools import count

import pytest
from beexar import WalletError
from django.core.management import call_command

from casino import pausing
from seamless import calling, circuit_breaker, delivery
from seamless.models import Transfer
from seamless.tasks import settle_transfers
from tests.harness.processes import wait_for
from tests.harness.wallet import Wallet


@pytest.fixture
def connect(database, settings, monkeypatch):
    """Starts a wallet, and makes the seamless operator whose wallet it is."""
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    monkeypatch.setattr(circuit_breaker, "health", defaultdict(circuit_breaker.Health))
    monkeypatch.setattr(delivery, "_in_flight", {})
    monkeypatch.setattr(calling, "PAUSE_SECONDS", 0.005)

    with ExitStack() as running:

        def connect(slug):
            wallet = running.enter_context(Wallet(slug))
            wallet.secret = command("create_operator", slug, "--wallet-url", wallet.url).strip()
            return wallet

        yield connect


@pytest.fixture
def wallet(connect):
    return connect("acme")


@pytest.fixture
def ann(wallet):
    """Has 100.00 USD in Acme's wallet."""
    return wallet.launch("100")


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something in a request's nth wait for the wallet, once the wallet has answered."""
    wait = pausing.wait

    def arrange(action, *, nth=1):
        waits = count(1)

        def interrupted(future):
            result = wait(future)
            if next(waits) == nth:
                monkeypatch.setattr(pausing, "wait", wait)
                action()
            return result

        monkeypatch.setattr(pausing, "wait", interrupted)

    return arrange


@pytest.fixture
def hurry(monkeypatch):
    """From then on, a request has time for one short call."""

    def deadline():
        return time.monotonic() + calling.MIN_CALL_SECONDS + 0.05

    return lambda: monkeypatch.setattr(calling, "deadline", deadline)


def command(*arguments):
    printed = io.StringIO()
    call_command(*arguments, stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


def settle():
    """Run the job until it has nothing more to do for now."""
    wait_for(lambda: not settle_transfers(), "the transfers")


def transfers():
    return list(Transfer.objects.order_by("id").values_list("kind", "amount", "state"))


def only(kind, answer, times=None):
    """For `wallet.answer`: treats this kind of call so, and every other kind properly."""
    seen = []

    def choose(call):
        if call.kind != kind or len(seen) == times:
            return call.take()
        seen.append(call)
        return answer(call)

    return choose


def lose_request(call):
    return None


def lose_answer(call):
    call.take()


def refuse(api_code, balance=None):
    error = WalletError.with_api_code(api_code, "Ann Example may not.", balance)
    return lambda call: (error.status, json.dumps(error.to_envelope()).encode())
