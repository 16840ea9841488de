"""Every call here is to a server of the test's own. Other addresses are only classified."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_network
from itertools import repeat
from threading import Event

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from casino import encryption
from casino.outbound import addresses, calls
from casino.refusals import Invalid
from tests.harness.processes import free_port
from tests.harness.receiver import Receiver

PUBLIC = ["1.2.3.4", "172.32.0.1", "2a00::1", "::ffff:1.2.3.4"]
NOT_PUBLIC = """0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 172.16.0.1 192.0.0.9 192.168.0.1
    198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1
    2001::1 2002:a00:1:: fc00::1 fe80::1%1 fec0::1 ff0e::1""".split()  # noqa: SIM905


@pytest.fixture
def loopback(settings):
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]


def post(url, seconds=20):
    return calls.start(calls.post(url, b"{}", {}, seconds=seconds)).result()


def test_only_public_addresses_over_https_and_the_listed_networks_are_allowed(settings):
    def allowed(https):
        return [it for it in PUBLIC + NOT_PUBLIC if addresses.is_allowed(it, https=https)]

    assert (allowed(https=True), allowed(https=False)) == (PUBLIC, [])
    settings.OUTBOUND_NETWORKS = [ip_network("10.0.0.0/8")]
    assert allowed(https=False) == ["10.0.0.1", "::ffff:10.0.0.1"]


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_when_saved_and_when_called(scheme, host):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        url = f"{scheme}://{host}:{ours.getsockname()[1]}/"
        with pytest.raises(Invalid, match="CASINO_OUTBOUND_NETWORKS"):
            addresses.require_allowed(url)
        with pytest.raises(calls.Failed, match=r"not allowed|InvalidUrl"):
            post(url)
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):  # Nobody has connected.
            ours.accept()


def test_a_name_with_one_forbidden_address_or_a_slow_lookup_is_refused(loopback, monkeypatch):
    found, ended = ["127.0.0.1"], Event()
    ended.set()

    def look_up(*question, **options):
        ended.wait(20)
        return [(socket.AF_INET, (address, 0)) for address in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    addresses.require_allowed("https://ours.test/")
    found.append("::1")
    with pytest.raises(Invalid):
        addresses.require_allowed("https://ours.test/")

    found.pop()
    ended.clear()
    monkeypatch.setattr(addresses, "LOOKUP_SECONDS", 0.01)
    with pytest.raises(Invalid):
        addresses.require_allowed("https://ours.test/")
    ended.set()


def test_calls_share_a_connection_and_keep_no_cookie(loopback):
    answer = b"HTTP/1.1 200 OK\r\nSet-Cookie: a=b\r\nContent-Length: 2\r\n\r\nhi"
    with Receiver(lambda call: [answer]) as server:
        url = server.url.replace("127.0.0.1", "localhost")
        assert [post(url), post(url)] == [(200, b"hi", "")] * 2
    first, second = server.calls
    assert (first.port, "Cookie" in second.headers) == (second.port, False)


@pytest.mark.parametrize(
    ("given", "called"),
    [
        ("/a%2Fb%7e/../c?sig=d%2Fe%3d+f&g[]=%40", "/a%2Fb%7e/../c?sig=d%2Fe%3d+f&g[]=%40"),
        ("?a=%2F", "/?a=%2F"),
        ("/zoë?é=%2F#top", "/zo%C3%AB?%C3%A9=%2F"),
    ],
)
def test_a_url_is_called_as_it_was_given(loopback, given, called):
    with Receiver() as server:
        post(server.url + given)
    assert [it.path for it in server.calls] == [called]


def test_an_answer_with_a_long_header_is_read(loopback):
    answer = b"HTTP/1.1 200 OK\r\nSet-Cookie: a=%s\r\nContent-Length: 2\r\n\r\nhi" % (b"x" * 30_000)
    with Receiver(lambda call: [answer]) as server:
        assert post(server.url)[:2] == (200, b"hi")


def test_no_redirect_is_followed_and_no_proxy_used(loopback, monkeypatch):
    with Receiver() as other:
        monkeypatch.setenv("http_proxy", other.url)
        monkeypatch.setenv("no_proxy", "")
        moved = f"HTTP/1.1 307 \r\nLocation: {other.url}\r\nContent-Length: 0\r\n\r\n".encode()
        with Receiver(lambda call: [moved]) as server:
            assert post(server.url).status == 307
    assert other.calls == []


def test_a_long_answer_is_not_read(loopback):
    pieces = [b"HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n", *repeat(b"x" * 1024, 99)]
    with Receiver(lambda call: pieces) as server:
        assert post(server.url) == (200, None, "")


def test_the_deadline_is_for_the_whole_call(loopback):
    def drip(call):
        yield b"HTTP/1.1 200 OK\r\nContent-Length: 200\r\n\r\n"
        for _ in range(200):
            time.sleep(0.02)
            yield b"x"

    with Receiver(drip) as server, pytest.raises(calls.Failed, match=r"within 0\.2 s"):
        post(server.url, seconds=0.2)


def test_a_failure_is_told_in_words_that_quote_neither_url_nor_answer(loopback):
    with pytest.raises(calls.Failed, match=r"^It could not be connected to\.$"):
        post(f"http://127.0.0.1:{free_port()}/secret")
    with Receiver(lambda call: [b"secret\r\n\r\n"]) as server, pytest.raises(calls.Failed) as fault:
        post(f"{server.url}/secret")
    assert "no valid answer" in str(fault.value)
    assert "secret" not in str(fault.value)


def test_a_certificate_that_nobody_vouches_for_is_refused(loopback, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem, pkcs8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (tmp_path / "pem").write_bytes(
        key.private_bytes(pem, pkcs8, serialization.NoEncryption())
        + unsigned.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "pem")
    with Receiver(tls=tls) as server, pytest.raises(calls.Failed, match="certificate"):
        post(server.url)
    assert server.calls == []


def test_a_stored_secret_outlasts_a_rotation_and_needs_its_key(settings):
    stored = encryption.encrypt("a secret")
    settings.SEED_KEYS = ["new" * 11, *settings.SEED_KEYS]
    assert encryption.decrypt(stored) == "a secret"
    settings.SEED_KEYS = ["new" * 11]
    with pytest.raises(encryption.KeyMissing, match="CASINO_SEED_KEYS"):
        encryption.decrypt(stored)
