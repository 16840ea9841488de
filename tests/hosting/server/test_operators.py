"""Operators share threads fairly, and only a valid credential makes a request an operator's."""

import asyncio
import json
from contextlib import ExitStack
from functools import partial
from ipaddress import ip_network
from queue import Queue
from threading import Event
from time import monotonic

import pytest
from django.core.management import call_command
from django.utils import timezone

from casino.operators import models
from casino.staff.models import Staff
from hosting.server import caller_lookup, gateway, lanes
from hosting.server.batch_thread import MAX_BATCH
from hosting.server.fair_pool import FairPool
from seamless import protocol
from seamless.models import OperatorWallet
from tests.faults.noisy_operator import deposit, post, served_before_the_last
from tests.harness import office, stalls
from tests.harness.callers import RED_DOG, Operator
from tests.harness.processes import Server
from tests.harness.wallet import Wallet
from tests.hosting.server.test_lanes import code_of, run
from tests.hosting.server.test_stalls import EXPORT, answer_on, long_export  # noqa: F401


def test_a_free_thread_goes_to_whoever_has_fewest_and_then_to_each_in_turn():
    pool, begun, endings = FairPool("test", 2), Queue(), {}

    def work(name):
        begun.put(name)
        endings[name].wait(60)

    def submit(*names):
        for name in names:
            endings[name] = Event()
            pool.submit(name[0], partial(work, name))

    def after(name):
        endings[name].set()
        return begun.get(timeout=60)

    submit("a1", "a2", "a3", "a4", "b1")
    assert {begun.get(timeout=60) for _ in range(3)} == {"a1", "a2", "b1"}  # On the spare thread.
    submit("b2", "c1", "b3", "c2")
    assert [after(it) for it in ("b1", "b2", "c1", "a1", "a2")] == ["b2", "c1", "b3", "c2", "a3"]
    for ending in endings.values():
        ending.set()
    assert begun.get(timeout=60) == "a4"


def test_an_operator_uses_up_only_its_own_share_of_a_lane(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_REQUESTS", 2)

    async def scene():
        lane, release = lanes.Lane("test", 1), Event()
        asked = [lanes.run(release.wait, lane, it, since=monotonic()) for it in "aaab"]
        release.set()
        return await asyncio.gather(*map(code_of, asked))

    assert run(scene()) == [True, True, "server_busy", True]


def whose(*requests):
    """The operator of each (path, headers, body), when they all arrive together."""

    async def scene():
        lookup, lane = (
            caller_lookup.CallerLookup(),
            lanes.Lane("test", 1, queue_timeout=60, answer_timeout=60),
        )
        asked = (
            lookup.find({"PATH_INFO": path} | headers, body, lane, monotonic())
            for path, headers, body in requests
        )
        return [it.operator for it in await asyncio.gather(*asked)]

    return run(scene())


def test_only_a_valid_credential_makes_a_request_an_operators(
    committed, acme, monkeypatch, settings
):
    def bearer(path, token):
        return f"/api/v1/{path}", {"HTTP_AUTHORIZATION": f"Bearer {token}"}, b""

    def launch(slug, secret):
        body = json.dumps({"casino_id": slug}).encode()
        signed = {"HTTP_X_REQUEST_SIGN": protocol.sign(body, secret)}
        return "/api/v1/softswiss/launcher/real", signed, body

    def sign_in(code):
        return "/api/v1/tokens", {}, json.dumps({"launch_code": code}).encode()

    def admin(key):
        return "/admin/", {"HTTP_COOKIE": f"csrftoken=x; sessionid={key}"}, b""

    revoked = Operator.named("gone")
    models.OperatorKey.objects.filter(operator="gone").update(revoked_at=timezone.now())
    player = acme.new_player()
    url = acme.post(f"operator/players/{player.id}/tokens").expect(201)["launch_url"]
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    with Wallet() as wallet:
        call_command("create_operator", "own", "--wallet-url", wallet.url)
    (secret,) = OperatorWallet.objects.get().secrets()
    demo = wallet.client(secret=secret, slug="own").launch_demo({"game": RED_DOG})
    member = Staff.objects.create_user("ann", is_staff=True, operator_id="acme")
    proven = [
        bearer("operator/players", acme.token),
        bearer("operator/players", Operator.named("acme").token),
        bearer("rounds", player.token),
        sign_in(url.partition("#launch_code=")[2]),
        admin(office.session(member).session.session_key),
        launch(" OWN", secret),
        sign_in(demo.partition("#launch_code=")[2]),
    ]
    unproven = [
        bearer("operator/players", revoked.token),
        bearer("operator/players", player.token),
        bearer("rounds", "\xff"),
        sign_in(player.token),
        admin("a" * 32),
        *(launch("own", "a guess"), launch("\0", secret), launch("\ud800", secret)),
        ("/api/v1/softswiss/launcher/real", {}, b"[" * 5000),
        ("/play/acme", {}, b""),
    ]
    batches, run_in_lane = [], lanes.run
    monkeypatch.setattr(
        lanes, "run", lambda *it, **at: batches.append(it) or run_in_lane(*it, **at)
    )
    anonymous = [caller_lookup.ANONYMOUS.operator] * len(unproven)
    assert whose(*unproven, *proven) == [*anonymous, *["acme"] * 5, "own", "own"]
    assert len(batches) == 1


@pytest.mark.slow(on_demand=True)
def test_a_burst_does_not_hold_up_another_operator_or_its_players(committed, operator):
    def deal(player):
        bets = [{"spot": "bet", "amount": 1}]
        return post("rounds", player.token, table=RED_DOG, currency="USD", bets=bets)

    call_command("create_operator", "noisy")
    keys = [Operator.named("noisy") for _ in range(20)]
    crowd, quiet = [keys[0].new_player() for _ in range(100)], operator.new_player()
    deposits = [deposit(key, player.id) for key, player in zip(keys * 5, crowd, strict=True)]
    with Server(env=committed) as server:
        assert served_before_the_last(server, [*deposits, deposit(operator, quiet.id)]) < 50
        # It may have to wait for a whole batch, and come last in the next.
        assert served_before_the_last(server, [*map(deal, crowd), deal(quiet)]) <= 2 * MAX_BATCH


@pytest.mark.only_on("sqlite")
@pytest.mark.usefixtures("long_export")
def test_an_operators_slow_downloads_take_none_of_anothers_places(committed, operator, acme):
    with Server(env=committed) as server, ExitStack() as clients:

        def start_download(caller):
            client = stalls.stalled_client(server, stalls.get(EXPORT, caller.token))
            return clients.enter_context(answer_on(clients.enter_context(client))).status

        assert {start_download(operator) for _ in range(gateway.MAX_EXPORTS)} == {200}
        assert start_download(acme) == 200
        assert start_download(Operator.named("house")) == 503


def test_requests_keep_their_order_while_their_key_is_looked_up(committed, operator, monkeypatch):
    checks, done, check = [], Event(), caller_lookup._look_up
    monkeypatch.setattr(
        caller_lookup, "_look_up", lambda it: checks.append(done.wait(60)) or check(it)
    )
    request = {"PATH_INFO": "/api/v1/operator/players", "HTTP_AUTHORIZATION": operator.token}
    found = []

    async def arrive(lookup, lane, number):
        await lookup.find(request, b"", lane, monotonic())
        found.append(number)

    async def scene():
        lookup, lane, requests = caller_lookup.CallerLookup(), lanes.Lane("test", 2), []
        for number in range(5):
            requests.append(asyncio.create_task(arrive(lookup, lane, number)))
            await asyncio.sleep(0.01)
        done.set()
        await asyncio.gather(*requests)

    run(scene())
    # With a second look-up, later requests would find the first one's answer, and overtake.
    assert (found, len(checks)) == ([0, 1, 2, 3, 4], 1)
