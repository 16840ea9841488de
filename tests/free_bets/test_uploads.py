"""Only the form for a list of players takes a large body."""

import socket
from contextlib import ExitStack

import pytest
import requests
from django.urls import reverse

from casino.api import sizes
from casino.api.middleware import REPORTS
from hosting.server.gateway import MAX_UPLOADS
from tests.harness.processes import ROOT, Server, wait_for

pytestmark = pytest.mark.only_on("sqlite")

FORM = "/admin/free_bets/promotion/add/"


def test_the_node_and_the_proxy_name_the_form():
    assert reverse("admin:free_bets_promotion_add") == FORM
    for routes in (sizes.UPLOADS, REPORTS):
        assert f"location ~ ^{routes.pattern} " in (ROOT / "deploy/nginx.conf").read_text()


def test_large_bodies_are_bounded_in_size_and_in_number(committed):
    with Server("--workers", "1", env=committed) as server, ExitStack() as senders:

        def post(size, path=FORM):
            return requests.post(server.url + path, data=b"x" * size, timeout=30).status_code

        def begin_upload(size):
            port = int(server.url.rpartition(":")[2])
            sender = senders.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            head = f"POST {FORM} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}"
            sender.sendall(f"{head}\r\n\r\n".encode())
            return sender

        assert post(sizes.MAX_UPLOAD_BYTES) == 403  # It was read, and has no CSRF token.
        assert post(sizes.MAX_BODY_BYTES + 1, "/admin/login/") == 413
        assert b" 413 " in begin_upload(sizes.MAX_UPLOAD_BYTES + 1).recv(100)
        for _ in range(MAX_UPLOADS):
            begin_upload(100)
        wait_for(lambda: post(1) == 503, "the limit")
        assert post(1, "/admin/login/") == 403
        senders.close()
        wait_for(lambda: post(1) == 403, "room again")
