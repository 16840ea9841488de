"""Rate limits, proxies, CORS and passwords."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
import requests
from redis import Redis

from casino.api import throttling
from casino.api.proxies import client_address
from casino.event_log.models import Event
from casino.outbound import circuit_breaker
from casino.players import attempts, passwords
from casino.players.models import Attempts
from tests.concurrency import tally, together
from tests.harness.batches import batcher
from tests.harness.callers import PASSWORD, Caller, Player
from tests.harness.obstacles import frozen
from tests.harness.processes import Server

THROTTLED = (429, "throttled", None)


@pytest.fixture
def limited(settings):
    settings.RATE_LIMITS = True


@pytest.fixture
def per_hour(monkeypatch):
    def allow(requests):
        monkeypatch.setattr(throttling, "WINDOW_SECONDS", 3600)
        monkeypatch.setattr(throttling, "MAX_REQUESTS", requests)

    return allow


def test_twenty_wrong_sign_ins_at_once_on_two_workers(committed):
    with Server("--workers", 2, env=committed | {"CASINO_RATE_LIMITS": "on"}) as server:
        sign_in = partial(Caller(url=server.url).post, "tokens", username="ann", password="wrong")
        assert tally(together(*[sign_in] * 20)) == {"authentication_failed": 5, "throttled": 15}
    assert Event.objects.filter(action="sign_in_failed").count() == 5


def test_a_lockout_ends_and_a_right_password_clears_the_count(limited, anyone, player):
    def sign_in(password):
        return anyone.post("tokens", username=player.username.upper(), password=password)

    for password in ["wrong"] * 4 + [PASSWORD] + ["wrong"] * 5:
        assert sign_in(password).status == (201 if password == PASSWORD else 401)
    locked = sign_in(PASSWORD)
    assert locked.refusal == THROTTLED
    assert 0 < int(locked.headers["Retry-After"]) <= 900
    Attempts.objects.update(resets_at=0)
    sign_in(PASSWORD).expect(201)


def test_one_address_cannot_try_many_names_or_register_without_end(limited, anyone):
    for n in range(attempts.SIGN_IN_FROM_ADDRESS.attempts):
        assert anyone.post("tokens", username=f"p{n}", password="wrong").status == 401
    forged = {"X-Forwarded-For": "192.0.2.7"}
    assert anyone.send("POST", "tokens", {"username": "q", "password": "x"}, forged).status == 429
    for n in range(attempts.REGISTRATION_FROM_ADDRESS.attempts):
        anyone.post("players", username=f"p{n}", password=PASSWORD).expect(201)
    assert anyone.post("players", username="q", password=PASSWORD).refusal == THROTTLED


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("192.0.2.1", "198.51.100.9", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.9", "198.51.100.9"),
        ("::ffff:127.0.0.1", "203.0.113.5, 198.51.100.9, 127.0.0.2", "198.51.100.9"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("127.0.0.1", "2001:db8::1:2:3:4", "2001:db8::/64"),
    ],
)
def test_the_address_comes_from_a_trusted_proxy_only(rf, settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/8")]
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


def test_the_limit_on_play_is_generous_and_per_player(limited, player, per_hour):
    assert throttling.MAX_REQUESTS / throttling.WINDOW_SECONDS >= 20
    per_hour(3)
    assert [player.deal(("pairplus", 1)).status for _ in range(4)] == [201, 201, 201, 429]
    Player.register().deal(("pairplus", 1)).expect(201)


def test_a_workers_own_count_starts_again_after_each_period(monkeypatch, per_hour):
    per_hour(1)
    throttle, allowed = throttling.Throttle(None), []
    for seconds in (5, 3599, 3600, 3601):
        clock = SimpleNamespace(monotonic=time.monotonic, time=lambda at=seconds: at)
        monkeypatch.setattr(throttling, "time", clock)
        allowed.append(throttle.allows("ann"))
    assert allowed == [True, False, True, False]


def test_workers_share_the_limit_through_redis_and_count_alone_without_it(
    redis, monkeypatch, per_hour
):
    per_hour(3)
    monkeypatch.setattr(throttling, "SLOW_SECONDS", 60)
    one, another = throttling.Throttle(redis.url), throttling.Throttle(redis.url)
    assert [it.allows("ann") for it in (one, another, one, another)] == [True, True, True, False]
    redis.kill()
    assert [one.allows("bob") for _ in range(4)] == [True, True, True, False]
    assert [one.allows("ann") for _ in range(2)] == [True, False]  # It had counted two of hers.


def test_a_batch_is_counted_in_one_round_trip(committed, redis, per_hour):
    per_hour(1)
    throttle, watcher = throttling.Throttle(redis.url), Redis.from_url(redis.url)
    assert throttling.Throttle(redis.url).allows("b")  # Another worker.
    with batcher() as batch:
        assert batch(*(partial(throttle.allows, it) for it in "abc")) == [True, False, True]
    assert watcher.info("commandstats")["cmdstat_exec"]["calls"] == 2


def test_a_frozen_redis_is_tried_once_and_by_one_request(redis, monkeypatch, per_hour):
    per_hour(3)
    monkeypatch.setattr(circuit_breaker, "OPEN_SECONDS", 3600)
    throttle, watcher = throttling.Throttle(redis.url), Redis.from_url(redis.url)
    before = watcher.info()["total_connections_received"]
    with frozen(redis):
        assert [throttle.allows("ann") for _ in range(4)] == [True, True, True, False]
        throttle.breaker.open_until = time.monotonic()
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(throttle.allows, "abcd")) == [True] * 4
    # A new connection is accepted after those that were made while it was frozen.
    assert Redis.from_url(redis.url).info()["total_connections_received"] == before + 3
    throttle.breaker.open_until = time.monotonic()
    assert [throttle.allows("eve") for _ in range(4)] == [True, True, True, False]
    assert [int(watcher.get(key)) for key in watcher.scan_iter("*eve*")] == [3]


def test_a_slow_redis_is_left_alone_too(redis, monkeypatch, per_hour):
    per_hour(9)
    monkeypatch.setattr(circuit_breaker, "OPEN_SECONDS", 3600)
    monkeypatch.setattr(throttling, "SLOW_SECONDS", 0)
    throttle, watcher = throttling.Throttle(redis.url), Redis.from_url(redis.url)
    assert [throttle.allows("ann") for _ in range(10)] == [True] * 9 + [False]
    assert [int(watcher.get(key)) for key in watcher.scan_iter()] == [throttling.SLOW_ANSWERS]


def test_a_count_that_redis_keeps_too_long_ends_with_its_period(redis, monkeypatch, per_hour):
    per_hour(1)
    throttle, allowed = throttling.Throttle(redis.url), []
    for seconds in (7200, 7201, 3601):
        clock = SimpleNamespace(monotonic=lambda: 0, time=lambda at=seconds: at)
        monkeypatch.setattr(throttling, "time", clock)
        allowed.append(throttle.allows("ann"))
    assert allowed == [True, False, True]


def test_a_new_worker_takes_its_first_requests_all_at_once(committed, redis, player):
    with Server(env=committed | {"REDIS_URL": redis.url, "CASINO_RATE_LIMITS": "on"}) as server:
        player.url = server.url
        answers = together(*[lambda: player.get("me")] * 8)
    assert [answer.status for answer in answers] == [200] * 8


def test_changing_the_password_signs_out_everywhere_else(anyone, player):
    sign_in = partial(anyone.post, "tokens", username=player.username)
    elsewhere = Caller(sign_in(password=PASSWORD).body["token"])
    change = partial(
        player.post, "me/password", current_password=PASSWORD, new_password="nine calm otters"
    )
    assert change(current_password="wrong").refusal == (400, "wrong_password", "current_password")
    assert change(new_password="12345678").refusal[::2] == (400, "new_password")
    change().expect(204)
    assert (player.get("me").status, elsewhere.get("me").status) == (200, 401)
    assert (sign_in(password=PASSWORD).status, sign_in(password="nine calm otters").status) == (
        401,
        201,
    )


@pytest.mark.only_on("sqlite")
def test_cors_and_https_by_setting(committed):
    public = {
        "CASINO_CORS_ORIGINS": "https://Lobby.example/",
        "CASINO_PUBLIC_URL": "https://casino.example",
        "CASINO_TRUSTED_PROXIES": "127.0.0.1",
    }
    with Server(env=committed | public) as server:

        def ask(method, **headers):
            headers = {"Host": "casino.example", "X-Forwarded-Proto": "https"} | headers
            url = f"{server.url}/api/v1/tables?limit=1"
            return requests.request(method, url, headers=headers, allow_redirects=False)

        preflight = {"Access-Control-Request-Method": "POST"}
        allowed = ask("OPTIONS", Origin="https://lobby.example", **preflight).headers
        assert allowed["Access-Control-Allow-Origin"] == "https://lobby.example"
        assert "idempotency-key" in allowed["Access-Control-Allow-Headers"]
        other = ask("GET", Origin="https://other.example")
        assert "Access-Control-Allow-Origin" not in other.headers
        assert other.json()["next"].startswith("https://casino.example/api/v1/tables?")
        assert other.headers["Strict-Transport-Security"] == "max-age=31536000"
        assert ask("GET", **{"X-Forwarded-Proto": "http"}).status_code == 301


def test_a_sign_in_overtaken_by_a_password_change_gets_no_token(anyone, player, monkeypatch):
    check = passwords.check

    def overtaken(*arguments, **options):
        checked = check(*arguments, **options)
        passwords.replace(checked.id, passwords.hash_new("nine calm otters"))
        return checked

    monkeypatch.setattr(passwords, "check", overtaken)
    assert anyone.post("tokens", username=player.username, password=PASSWORD).status == 401
