"""A bad network on loopback. Reads are slow or lost, and the test decides the fate of each move."""

import json
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue
from random import Random
from threading import Thread

LONGEST_HOLD_SECONDS = 120
OWN_HEADERS = {"connection", "content-length", "transfer-encoding"}


class Request:
    """It can be delivered at any time, even after its sender has been hung up on."""

    def __init__(self, port, method, path, headers, body):
        self.port, self.parts = port, (method, path, body, headers)
        self.answers = SimpleQueue()

    def deliver(self):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(*self.parts)
            answer = connection.getresponse()
            return answer.status, answer.getheaders(), answer.read()

    def answer(self, answer):
        self.answers.put(answer)

    def hang_up(self):
        self.answer(None)

    def refuse(self, status, code):
        body = json.dumps({"errors": [{"code": code}]}).encode()
        self.answer((status, [("Content-Type", "application/json")], body))


class Proxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, server, seed):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.upstream = f"http://127.0.0.1:{self.server_port}", server.port
        self.random, self.is_down, self.is_flaky = Random(seed), False, False
        # Deals, decisions and cancellations that wait for the test.
        self.moves = []
        # By a script's name, some of its text and what to put there.
        self.edits = {}

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *fault):
        self.shutdown()
        for request in self.moves:
            request.hang_up()
        self.server_close()

    def carry(self, request):
        """Return the answer, or None to hang up."""
        method, path, _, headers = request.parts
        if method == "POST" and path.startswith("/api/v1/rounds"):
            self.moves.append(request)
            return request.answers.get(timeout=LONGEST_HOLD_SECONDS)
        if edit := self.edits.get(path.rpartition("/")[2]):
            for name in ("accept-encoding", "if-none-match", "if-modified-since"):
                headers.pop(name, None)
            status, headers, script = request.deliver()
            assert edit[0].encode() in script
            return status, headers, script.decode().replace(*edit).encode()
        if not path.startswith("/api/"):
            return request.deliver()
        if self.is_down or (self.is_flaky and self.random.random() < 0.05):
            return None
        answer = request.deliver()
        if self.is_flaky and self.random.random() < 0.1:
            time.sleep(self.random.uniform(0, 0.3))
        return answer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # When a kept connection breaks, Chromium sends a copy unasked.
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The page was reloaded.
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.server.upstream, self.command, self.path, headers, body)
        if not (answer := self.server.carry(request)):
            self.close_connection = True
            return
        status, headers, body = answer
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in OWN_HEADERS:
                self.send_header(name, value)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *arguments):
        pass
