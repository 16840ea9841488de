"""deploy/nginx.conf in a real nginx, before a stand-in for the nodes."""

import json
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import contextmanager
from http.client import HTTPResponse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from benchmarks.deploy_files import UNPRIVILEGED, Listener, example, program
from benchmarks.deployment import NGINX
from tests.harness.callers import Answer
from tests.harness.processes import NotInstalled, free_port


class Node(BaseHTTPRequestHandler):
    """Says what it was sent, with the status that the request asks for."""

    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "X-Hang-Up" in self.headers:
            return
        self.send_response(int(self.headers.get("X-Status", 200)))
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "7")
        self.send_header("Location", self.path)
        self.end_headers()
        seen = {"bytes": len(body), "from": self.headers["X-Forwarded-For"]}
        self.wfile.write(json.dumps(seen).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def node():
    with ThreadingHTTPServer(("127.0.0.1", 0), Node) as server:
        server.asked = []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def nginx_before(node, changes=None):
    try:
        nginx, openssl = program("nginx"), program("openssl")
    except NotInstalled as advice:
        pytest.skip(str(advice))
    with tempfile.TemporaryDirectory(prefix="casino-nginx-") as name:
        folder, port = Path(name), free_port()
        if UNPRIVILEGED:
            shutil.chown(folder, **UNPRIVILEGED)
        request = """req -x509 -newkey rsa:2048 -nodes -subj /CN=casino
            -addext subjectAltName=IP:127.0.0.1 -keyout private-key.pem -out certificate.pem"""
        command = [openssl, *request.split()]
        subprocess.run(command, check=True, capture_output=True, cwd=folder, **UNPRIVILEGED)
        places = {
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            **dict.fromkeys([":8001", ":8002"], f":{node.server_port}"),
            "/etc/casino": folder,
        }
        (folder / "casino.conf").write_text(example("nginx.conf", places | (changes or {})))
        (folder / "nginx.conf").write_text(NGINX)
        with Listener([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port) as proxy:
            proxy.tls = ssl.create_default_context(cafile=folder / "certificate.pem")
            yield proxy


@pytest.fixture(scope="module")
def proxy(node):
    with nginx_before(node) as running:
        yield running


def connect(proxy, *, tls=True):
    plain = socket.create_connection(("127.0.0.1", proxy.port), timeout=30)
    return proxy.tls.wrap_socket(plain, server_hostname="127.0.0.1") if tls else plain


def ask(proxy, line, *headers, body="", tls=True):
    head = [f"{line} HTTP/1.1", "Host: casino.example.com", *headers]
    with connect(proxy, tls=tls) as connection:
        connection.sendall("\r\n".join([*head, "", body]).encode())
        answer = HTTPResponse(connection)
        answer.begin()
        assert answer.headers["Content-Type"] == "application/json"
        return Answer(answer.status, json.loads(answer.read()), answer.headers)


def post(proxy, size, path="/api/v1/rounds"):
    return ask(proxy, f"POST {path}", f"Content-Length: {size}", body="x" * size)


@pytest.mark.parametrize("path", ["/api/v1/rounds", "/admin/reports/games/", "/page.html"])
def test_a_body_is_limited_as_on_a_node(proxy, path):
    assert post(proxy, 65_536, path).expect(200) == {"bytes": 65_536, "from": "127.0.0.1"}
    for size in (65_537, 1_100_000):
        assert post(proxy, size, path).refusal == (413, "body_too_large", None)


def test_a_chunked_body_is_limited_too(proxy):
    chunks = f"{70_000:x}\r\n{'x' * 70_000}\r\n0\r\n\r\n"
    answer = ask(proxy, "POST /api/v1/rounds", "Transfer-Encoding: chunked", body=chunks)
    assert answer.refusal == (413, "body_too_large", None)


REFUSED = {
    "a long header": (["GET /", "X-A: " + "a" * 17_000], 431, "headers_too_large"),
    "many headers": (["GET /", *["X-A: " + "a" * 1000] * 40], 431, "headers_too_large"),
    "a long URL": (["GET /" + "a" * 17_000], 431, "headers_too_large"),
    "a bad URL": (["GET /%"], 400, "bad_request"),
    "a bad length": (["POST /", "Content-Length: many"], 400, "bad_request"),
    "a bad coding": (["POST /", "Transfer-Encoding: morse"], 400, "bad_request"),
    "TRACE": (["TRACE /"], 405, "method_not_allowed"),
    "metrics": (["GET /metrics"], 404, "not_found"),
    "an error's own address": (["GET /.errors/node_unavailable"], 404, "not_found"),
}


@pytest.mark.parametrize(("sent", "status", "code"), REFUSED.values(), ids=REFUSED)
def test_nginx_refuses_in_the_shape_of_the_api(proxy, sent, status, code):
    assert ask(proxy, *sent).refusal == (status, code, None)


def test_plain_http_to_the_tls_port(proxy):
    assert ask(proxy, "GET /", tls=False).refusal == (400, "bad_request", None)


def test_a_long_url_and_a_redirect_that_quotes_it_pass(proxy):
    path = "/admin/?q=" + "a" * 15_000
    answer = ask(proxy, f"GET {path}", "X-Status: 302")
    assert (answer.status, answer.headers["Location"]) == (302, path)


@pytest.mark.parametrize("status", [400, 404, 408, 413, 431, 500, 503])
def test_a_nodes_refusal_passes_unchanged_and_is_not_tried_again(proxy, node, status):
    answer = ask(proxy, f"GET /refused/{status}", f"X-Status: {status}")
    assert answer.expect(status) == {"bytes": 0, "from": "127.0.0.1"}
    assert answer.headers.get_all("Retry-After") == ["7"]
    assert node.asked.count(f"/refused/{status}") == 1


def test_a_post_that_a_node_drops_is_not_sent_again(node):
    with nginx_before(node) as proxy:
        answer = ask(proxy, "POST /dropped", "X-Hang-Up: yes", "Content-Length: 2", body="{}")
    assert answer.refusal == (503, "node_unavailable", None)
    assert (answer.headers["Retry-After"], node.asked.count("/dropped")) == ("1", 1)


def test_half_a_body_is_dropped_and_reaches_no_node(node):
    impatient = {"client_body_timeout 15s": "client_body_timeout 200ms"}
    with nginx_before(node, impatient) as proxy, connect(proxy) as connection:
        connection.sendall(b"POST /half HTTP/1.1\r\nHost: casino\r\nContent-Length: 9\r\n\r\n{")
        assert connection.recv(1000) == b""
    assert "/half" not in node.asked
