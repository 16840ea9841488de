"""An operator's server on loopback, which keeps what it is sent."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

from standardwebhooks import Webhook


class Call(NamedTuple):
    path: str
    headers: dict
    body: bytes
    port: int  # The caller's, which tells one connection from another.

    @property
    def event(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        call = Call(self.path, dict(self.headers), body, self.client_address[1])
        self.server.calls.append(call)
        self.server.awake.wait(60)
        answer = self.server.answer(call)
        if isinstance(answer, int):
            answer = [f"HTTP/1.1 {answer} \r\nContent-Length: 0\r\n\r\n".encode()]
        for piece in answer:
            self.wfile.write(piece)

    def handle(self):
        with suppress(OSError):  # The caller gave up.
            super().handle()


class Receiver(ThreadingHTTPServer):
    """`answer` gives each call a status, or raw pieces. None is answered unless `awake`."""

    request_queue_size = 64

    def __init__(self, answer=lambda call: 204, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.answer, self.calls, self.awake = answer, [], Event()
        self.awake.set()

    def subscribe(self, operator, path="/", **fields):
        added = operator.post("operator/webhooks", url=self.url + path, **fields).expect(201)
        self.id, self.secret = added["id"], added["secret"]
        return self

    def events(self):
        """What it was sent, in order, once the other side's library has verified it."""
        return [Webhook(self.secret).verify(it.body, it.headers) for it in list(self.calls)]

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *fault):
        self.awake.set()
        self.shutdown()
        self.server_close()
