"""One URL for Celery and the rate limit, against a real Redis with a password and with TLS."""

import subprocess
import traceback
from contextlib import suppress

import pytest
from django.core.exceptions import ImproperlyConfigured
from redis import Redis as Client

from casino.api import throttling
from casino.config import redis_url
from casino.jobs import broker
from casino.jobs.models import Job
from casino.refusals import Unavailable
from tests.harness.processes import Celery, NotInstalled, Redis, free_port, manage, wait_for

SEAL = "wallets.tasks.seal_ledger"


@pytest.fixture
def read(monkeypatch):
    def read(url):
        monkeypatch.setenv("TEST_URL", url)
        return redis_url.read("TEST_URL")

    return read


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """Its certificate is for 127.0.0.1 alone, and signed by itself."""
    try:
        server = Redis()
    except NotInstalled as advice:
        pytest.skip(str(advice))
    folder = tmp_path_factory.mktemp("tls")
    for name in ("ours", "other"):
        command = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            f"-subj /CN={name} -addext subjectAltName=IP:127.0.0.1 "
            f"-keyout {name}.key -out {name}.pem"
        )
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    server.tls_port, server.folder = free_port(), folder
    server.command += [
        *("--tls-port", str(server.tls_port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", f"{folder}/ours.pem", "--tls-key-file", f"{folder}/ours.key"),
    ]
    with server:
        yield server


def reached(url, watcher):
    """Whether Celery and the rate limit each wrote to the database that `watcher` reads."""
    watcher.flushall()
    with broker.client(url) as app, suppress(Unavailable):
        broker.send(app, SEAL)
    throttling.Throttle(url).allows("ann")
    return watcher.llen("celery") == 1, any(watcher.scan_iter("casino:requests:*"))


@pytest.mark.parametrize(
    ("host", "query", "trusted"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "ssl_cert_reqs=CERT_REQUIRED", False),
        ("127.0.0.1", "ssl_ca_certs={}/other.pem", False),
        ("localhost", "ssl_ca_certs={}/ours.pem", False),
        ("127.0.0.1", "ssl_ca_certs={}/ours.pem", True),
        ("127.0.0.1", "ssl_ca_certs={}/ours.pem&ssl_cert_reqs=CERT_REQUIRED", True),
        ("127.0.0.1", "ssl_ca_certs={}/ours.pem&ssl_cert_reqs=required", True),
        ("localhost", "ssl_ca_certs={}/ours.pem&ssl_check_hostname=no", True),
        ("localhost", "ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_both_check_the_certificate_and_the_host_name(secure, read, host, query, trusted):
    url = read(f"rediss://{host}:{secure.tls_port}/0?{query.format(secure.folder)}")
    assert reached(url, Client.from_url(secure.url)) == (trusted, trusted)


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("sqlite")
def test_a_real_worker_refuses_a_certificate_until_it_is_trusted(committed, secure):
    url = f"rediss://127.0.0.1:{secure.tls_port}/0"
    trusting = f"{url}?ssl_ca_certs={secure.folder}/ours.pem"
    with broker.client(secure.url) as app:
        broker.send(app, SEAL)
    with Celery("worker", env=committed | {"REDIS_URL": url}) as worker:
        wait_for(lambda: "CERTIFICATE_VERIFY_FAILED" in worker.output(), "the refusal")
        worker.kill()
    assert not Job.objects.exists()
    with Celery("worker", env=committed | {"REDIS_URL": trusting}):
        assert wait_for(Job.objects.exclude(succeeded_at=None).exists, "the job")


@pytest.mark.parametrize(
    "url",
    [
        "redis://:a%2Fb%3F%23;c@d+@{}/2",
        "redis://default:a%2Fb%3F%23%3Bc%40d%2B@{}/2/?socket_timeout=9",
        "redis://{}?db=2&password=a/b?%23%3Bc@d%2B",
    ],
)
def test_both_read_one_password_and_database(redis, read, url):
    password = "a/b?#;c@d+"
    Client.from_url(redis.url).config_set("requirepass", password)
    watcher = Client("127.0.0.1", redis.port, db=2, password=password)
    assert reached(read(url.format(f"127.0.0.1:{redis.port}")), watcher) == (True, True)


@pytest.mark.parametrize(
    "url",
    [
        *(f"redis://:hunter{mark}swordfish@localhost:6379/0" for mark in "/?#[\N{ACCOUNT OF}"),
        *(f"redis://:4711{mark}swordfish@localhost/0" for mark in ("/", "?", "#", "?hunter=")),
        *(f"redis://:hunter@{mark}swordfish@localhost/0" for mark in "/?#"),
        "redis://:hunter@localhost:swordfish/0",
        "redis://:hunter@localhost:471100/0",
        "redis://:hunter@localhost:0/0",
        "redis://:hunter@localhost/swordfish",
        "redis://:hunter@localhost/-1",
        "redis://:hunter@localhost/0?ssl_cert_reqs=required",
        "rediss://:hunter@localhost/0?ssl_cert_reqs=swordfish",
        "rediss://:hunter@localhost/0?ssl_check_hostname=swordfish",
        "hunter://localhost",
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(read, url):
    with pytest.raises(ImproperlyConfigured, match="TEST_URL") as refused:
        read(url)
    told = "".join(traceback.format_exception(refused.value))
    assert [part for part in ("hunter", "swordfish", "4711") if part in told] == []


def test_no_url_is_no_redis(read):
    assert read(" ") == ""


@pytest.mark.only_on("sqlite")
def test_a_slash_in_the_password_stops_the_start_with_advice(committed):
    env = committed | {"REDIS_URL": "redis://:hunter/swordfish@127.0.0.1:1/0"}
    done = manage("check", env=env, check=False)
    assert (done.returncode, "%2F" in done.stderr, "hunter" in done.stderr) == (1, True, False)
