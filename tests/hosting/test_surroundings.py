"""The service among other people's defaults: the database's, a balancer's and the system's."""

import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from ipaddress import ip_network

import psycopg
import pytest
import requests
from django.core import checks
from django.db import connection

from casino.api.proxies import client_address
from casino.staff.models import Staff
from tests.harness import office
from tests.harness.pooler import set_default
from tests.harness.processes import Server, wait_for
from wallets.tasks import seal_ledger


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_a_deposit_sees_the_limit_that_it_queued_behind(
    postgres, committed, route_to_database, request, level
):
    set_default(postgres, f"default_transaction_isolation = '{level}'")
    player, operator = map(request.getfixturevalue, ["player", "operator"])
    limit = {"currency": "USD", "kind": "deposit", "period": "day", "amount": "10.00"}

    def send(call):
        try:
            return call()
        finally:
            connection.close()

    def waiting():
        return holder.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]

    with ThreadPoolExecutor(2) as threads, psycopg.connect(committed["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM players_player WHERE id = %s FOR UPDATE", [player.id])
        limited = threads.submit(send, lambda: player.send("PUT", "me/limits", limit))
        wait_for(lambda: waiting() == 1, "the limit to queue")
        deposited = threads.submit(send, lambda: operator.deposit(player, 50))
        wait_for(lambda: waiting() == 2, "the deposit to queue")
    limited.result().expect(200)
    assert deposited.result().refusal == (403, "limit_reached", None)


@pytest.mark.only_on("postgresql")
def test_the_databases_zone_and_client_encoding_do_not_matter(
    postgres, committed, route_to_database, request, clock
):
    set_default(postgres, "TimeZone = 'Asia/Kathmandu'")
    set_default(postgres, "client_encoding = 'LATIN1'")
    player = request.getfixturevalue("player")
    round = player.deal(("ante", 1), client_seed="жребий").expect(201)
    saved = player.get(f"rounds/{round['id']}").expect(200)
    assert saved["fairness"]["client_seed"] == "жребий"
    assert saved["created_at"] == clock.now.isoformat().replace("+00:00", "Z")


@pytest.mark.only_on("postgresql")
def test_the_deployment_check_names_each_harmful_default(postgres, committed):
    def found():
        ids = [it.id for it in checks.run_checks(include_deployment_checks=True)]
        return [it for it in ids if it.startswith("casino.") and it != "casino.E002"]  # The role.

    assert found() == ["casino.E003"]  # This server runs with fsync off, for speed.
    for setting in ("DateStyle = 'SQL, DMY'", "IntervalStyle = iso_8601", "synchronous_commit = 0"):
        set_default(postgres, setting)
    assert found() == ["casino.W002", "casino.W003", "casino.E003"]
    connection.close()
    connection.settings_dict["NAME"] = "absent"  # `committed` puts the usual one back.
    assert found() == ["casino.I001"]


@pytest.mark.only_on("postgresql")
def test_an_idle_connection_is_kept_alive(committed):
    connection.ensure_connection()
    with socket.fromfd(connection.connection.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link:
        assert link.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert link.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 5


@pytest.mark.only_on("sqlite")
def test_sqlite_flushes_the_drive(database):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def ask(server, path, *headers):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
        link.sendall("\r\n".join([f"GET {path} HTTP/1.0", *headers, "", ""]).encode())
        answer = HTTPResponse(link)
        answer.begin()
        return answer.status, answer.read()


@pytest.mark.only_on("sqlite")
def test_a_node_answers_probes_under_any_host_name(committed, operator):
    key = f"Authorization: Bearer {operator.token}"
    with Server(env=committed | {"CASINO_PUBLIC_URL": "https://casino.example"}) as server:
        for host in (["Host: 10.0.0.5:8001"], ["Host: [fd00::5]:8001"], ["Host: node_1"], []):
            for path in ("/healthz", "/readyz", "/readyz/", "/metrics"):
                assert ask(server, path, key, *host)[0] == 200, (path, host)
            assert ask(server, "/metrics", *host)[0] == 401


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/v1/tables", "/healthz/x", "/readyzz"])
def test_other_routes_refuse_an_unknown_host(anyone, path):
    balancer = {"Host": "10.0.0.5:8001"}
    assert anyone.send("GET", path, headers=balancer).refusal == (400, "unknown_host", "Host")
    anyone.send("GET", "/healthz", headers=balancer).expect(200)


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("203.0.113.7:51234", "203.0.113.7"),
        ("198.51.100.9:1, 203.0.113.7:51234, 127.0.0.2:443", "203.0.113.7"),
        ("[2001:db8::7]:51234", "2001:db8::/64"),
        ("[2001:db8::7]", "2001:db8::/64"),
        ("2001:db8::7:443", "2001:db8::/64"),
        ("[::ffff:203.0.113.7]:51234", "203.0.113.7"),
        ("203.0.113.7:port", "127.0.0.1"),
        ("[]:1", "127.0.0.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(rf, settings, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/8")]
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == client
    settings.TRUSTED_PROXIES = []
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == "127.0.0.1"


@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        ("tables", "GET, HEAD"),
        ("tokens", "POST"),
        ("rounds", "GET, POST, HEAD"),
        ("/api/schema", "GET, HEAD"),
        ("/api/docs", "GET, HEAD"),
    ],
)
def test_allow_lists_just_the_methods_that_a_route_takes(player, path, allowed):
    answer = player.send("OPTIONS", path)
    assert (answer.status, answer.headers["Allow"]) == (405, allowed)
    for method in allowed.split(", "):
        assert player.send(method, path).status != 405


@pytest.mark.only_on("sqlite")
def test_a_system_with_no_time_zones(committed, player, operator):
    staff = office.session(Staff.objects.create_superuser("root"))
    player.deal(("pairplus", 1)).expect(201)
    seal_ledger()
    cookies = {name: it.value for name, it in staff.cookies.items()}
    with Server(env=committed | {"PYTHONTZPATH": ""}) as server:
        operator.url = server.url
        assert operator.get("operator/ledger").expect(200)["results"]
        operator.get("operator/reports/games?time_zone=Europe/London").expect(200)
        for path in ("", "wallets/entry/", "reports/games/?time_zone=Asia/Tokyo"):
            url = f"{server.url}/admin/{path}"
            page = requests.get(url, cookies=cookies, allow_redirects=False, timeout=30)
            assert page.status_code == 200, path
