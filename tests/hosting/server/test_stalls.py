"""Whatever is stuck, everyone else is answered, and so in the end is whoever is stuck."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from http.client import HTTPResponse, IncompleteRead

import psycopg
import pytest
import requests
from django.db import connection
from django.utils import timezone

from casino.event_log.models import Event
from hosting import logs
from tests.harness import stalls
from tests.harness.callers import PASSWORD, Caller, Player
from tests.harness.processes import Server, wait_for

EXPORT = "/api/v1/operator/reports/events?format=csv"


def answer_on(client):
    answer = HTTPResponse(client)
    answer.begin()
    return answer


def refusal_on(client):
    answer = answer_on(client)
    assert answer.headers["X-Request-ID"]
    return answer.status, json.load(answer)["errors"][0]["code"]


def plays(player):
    assert player.finish(player.deal(("ante", 1)).expect(201))["status"] == "settled"
    assert player.get("/healthz").status == 200


@pytest.fixture
def long_export(committed):
    event = partial(
        Event, operator_id="house", created_at=timezone.now(), action="note", actor="tests"
    )
    Event.objects.bulk_create(event(reason="long " * 100) for _ in range(4000))


@pytest.mark.only_on("postgresql")
def test_a_locked_player_holds_one_thread_however_many_tokens_they_have(committed, operator):
    with Server("--threads", 2, env=committed) as server, ThreadPoolExecutor(12) as threads:
        operator.url = server.url
        stuck, other = operator.new_player(), operator.new_player()
        tokens = [operator.post(f"operator/players/{stuck.id}/tokens").body for _ in range(8)]
        with stalls.holding_row_of(committed, stuck):
            waiting = [
                threads.submit(Player(it["token"], server.url).deal, ("ante", 1)) for it in tokens
            ]
            waiting += [threads.submit(operator.deposit, stuck, 1) for _ in range(4)]
            wait_for(lambda: connections("wait_event_type = 'Lock'") >= 2, "both to wait")
            other.deal(("pairplus", 1)).expect(201)
            operator.deposit(other, 1).expect(201)
            assert stuck.balance() == "1000.00"
            assert connections("wait_event_type = 'Lock'") <= 2
            answers = [it.result() for it in waiting]
        assert {it.refusal for it in answers} == {(503, "database_unavailable", None)}
        assert all(it.headers["Retry-After"] for it in answers)
        assert (stuck.balance(), stuck.balance("USD")) == ("1000.00", "0.00")
        plays(stuck)


@pytest.mark.only_on("sqlite")
def test_while_sqlite_is_locked_writes_are_refused_and_reads_go_on(committed, player):
    with Server(env=committed) as server, ThreadPoolExecutor() as threads:
        player.url = server.url
        with stalls.holding_row_of(committed, player):
            waiting = [threads.submit(player.deal, ("ante", 1)) for _ in range(4)]
            assert player.balance() == "1000.00"
            assert {it.result().refusal[:2] for it in waiting} == {(503, "database_unavailable")}
        plays(player)


def connections(condition="TRUE"):
    with connection.cursor() as cursor:
        cursor.execute(f"""SELECT count(*) FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid() AND {condition}""")
        return cursor.fetchone()[0]


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_stalled_clients_hold_nobody_up_and_are_dropped(committed, long_export, player, operator):
    with Server(env=committed) as server, ExitStack() as open_clients:
        player.url = operator.url = server.url

        def stall(text, count):
            clients = (stalls.stalled_client(server, text) for _ in range(count))
            return list(map(open_clients.enter_context, clients))

        silent, heads = stall("", 20), stall(stalls.HALF_A_HEAD, 60)
        bodies, files = stall(stalls.HALF_A_BODY, 60), stall(stalls.get(stalls.LARGE_FILE), 60)
        exports = stall(stalls.get(EXPORT, operator.token), 4)
        plays(player)
        assert len(operator.get(EXPORT).expect(200).splitlines()) > 4000
        stall(stalls.get(EXPORT, operator.token), 200)
        plays(player)

        assert {refusal_on(it) for it in bodies} == {(408, "request_timeout")}
        assert {it.recv(1) for it in silent + heads} == {b""}
        for client in exports + files:
            with pytest.raises(ConnectionResetError):
                answer_on(client).read()
        plays(player)
        assert "Traceback" not in server.output()


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("path", ["/admin/login/", "/api/v1/tokens", "/healthz", "/nothing"])
@pytest.mark.parametrize(
    ("headers", "refusal"),
    [
        (f"Content-Length: {300 << 20}", (413, "body_too_large")),
        ('Content-Type: a/b;a="' + ";" * 64_000, (431, "headers_too_large")),
        ('Accept: a/b;a="' + ";" * 2000, (431, "headers_too_large")),
        ("\r\n".join(f"X-{n}: {'x' * 1000}" for n in range(17)), (431, "headers_too_large")),
    ],
    ids=["body", "content type", "accept", "many headers"],
)
def test_what_is_too_large_is_refused_unread_on_any_route(server, path, headers, refusal):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n"
    with stalls.stalled_client(server, head) as client:
        assert refusal_on(client) == refusal


@pytest.mark.only_on("sqlite")
def test_the_same_limits_hold_under_another_wsgi_server(committed):
    with Server(command=("runserver", "--noreload"), env=committed) as server:
        anyone = Caller(url=server.url)
        assert anyone.send("POST", "/admin/login/", "x" * 70_000).refusal[0] == 413
        assert anyone.send("GET", "tables", headers={"X-A": "x" * 17_000}).refusal[0] == 431


@pytest.mark.only_on("sqlite")
def test_what_is_not_http_is_refused_and_not_logged(server):
    broken_body = stalls.HALF_A_HEAD + "pe: a/b\r\nTransfer-Encoding: chunked\r\n\r\nsecret\r\n"
    for text in ("GET / HTTP/1.1\r\nsecret\r\n\r\n", broken_body):
        with stalls.stalled_client(server, text) as client:
            assert answer_on(client).status == 400
    last = Caller(url=server.url).get("/a%0Ab%FF")
    assert last.refusal == (404, "not_found", None)
    wait_for(lambda: last.headers["X-Request-ID"] in server.output(), "the log to catch up")
    assert "secret" not in server.output()


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_play_does_not_queue_behind_passwords(committed, player):
    with Server("--threads", 1, env=committed) as server, ThreadPoolExecutor(12) as threads:
        player.url = server.url
        plays(player)
        register = partial(Caller(url=server.url).post, "players", password=PASSWORD)
        crowd = [threads.submit(register, username=f"p{n}") for n in range(12)]
        wait_for(lambda: any(it.done() for it in crowd), "a registration")
        player.deal(("pairplus", 1)).expect(201)
        assert not all(it.done() for it in crowd)


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_log_lines_that_nobody_reads_are_dropped_and_counted(committed, operator):
    with Server(env=committed, stderr=subprocess.PIPE) as server, requests.Session() as session:
        operator.url = server.url
        for _ in range(logs.Handler.MAX_LINES + 500):
            assert session.get(f"{server.url}/{'x' * 200}", timeout=30).status_code == 404
        metrics = operator.get("/metrics").expect(200).splitlines()
        (dropped,) = (it for it in metrics if it.startswith("casino_log_lines_dropped_total"))
        assert float(dropped.split()[1]) > 0

        def has_said_so():
            session.get(f"{server.url}/healthz")
            return b"log lines were dropped" in os.read(server.process.stderr.fileno(), 1 << 20)

        wait_for(has_said_so, "word of the dropped lines")
    server.process.stderr.close()


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_a_worker_keeps_a_fixed_number_of_connections(committed, operator, redis):
    env = committed | {"REDIS_URL": redis.url}  # So that `serve` runs no jobs.
    with Server("--threads", 3, env=env) as server, ThreadPoolExecutor(32) as threads:
        operator.url = server.url
        players = [operator.new_player() for _ in range(16)]
        for _ in range(3):
            reports = [threads.submit(operator.get, f"{EXPORT}&limit={n + 1}") for n in range(8)]
            deposits = [threads.submit(operator.deposit, it, 1) for it in players]
            list(threads.map(plays, players))
            assert {it.result().status for it in reports + deposits} == {200, 201}
            assert connections() <= 4 + 3 + 2  # Play, operator and reports, each with a spare.


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_an_export_that_loses_its_database_does_not_look_whole(committed, long_export, operator):
    with (
        Server(env=committed) as server,
        stalls.stalled_client(server, stalls.get(EXPORT, operator.token)) as client,
    ):
        answer = answer_on(client)
        assert answer.status == 200
        with psycopg.connect(committed["DATABASE_URL"]) as other:
            other.execute("LOCK TABLE players_event")
            with pytest.raises((ConnectionResetError, IncompleteRead)):
                answer.read()


@pytest.mark.only_on("sqlite")
def test_a_client_that_asks_first_is_invited_only_if_its_body_fits(server):
    head = "POST /api/v1/tokens HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
    for length, status in ((2, b"100"), (300 << 20, b"413")):
        with stalls.stalled_client(server, f"{head}Content-Length: {length}\r\n\r\n") as client:
            assert client.recv(12) == b"HTTP/1.1 " + status


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("content_type", ["a/b; x*=bogus''%41", "a/b; charset=hex"])
def test_a_content_type_that_django_cannot_read_is_refused(server, content_type):
    answer = Caller(url=server.url).send("GET", "tables?limit=1", content_type=content_type)
    assert answer.refusal == (400, "bad_request", "Content-Type")


@pytest.mark.only_on("sqlite")
def test_an_export_ends_for_a_client_of_http_1_0(server, server_operator):
    asked = stalls.get(EXPORT, server_operator.token).replace(
        "1.1", "1.0\r\nConnection: keep-alive"
    )
    with stalls.stalled_client(server, asked) as client:
        answer = answer_on(client)
        assert (answer.headers["Connection"], answer.read(3)) == (None, b"id,")
