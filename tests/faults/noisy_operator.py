"""One operator sends a burst, and another's request arrives just behind it."""

import json
from contextlib import ExitStack
from datetime import datetime
from http.client import HTTPResponse
from uuid import uuid4

from tests.harness import stalls


def post(path, token, **fields):
    body = json.dumps(fields)
    head = stalls.get(f"/api/v1/{path}", token).replace("GET", "POST", 1).removesuffix("\r\n")
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"


def deposit(operator, player_id):
    fields = {"currency": "USD", "amount": 1, "reference": uuid4().hex}
    return post(f"operator/players/{player_id}/deposits", operator.token, **fields)


def all_at_once(server, requests):
    """Each one's status and body. They lack their last bytes until all have been sent."""
    with ExitStack() as stack:
        clients = [stack.enter_context(stalls.stalled_client(server, it[:-1])) for it in requests]
        for client, request in zip(clients, requests, strict=True):
            client.sendall(request[-1].encode())
        answers = [stack.enter_context(HTTPResponse(client)) for client in clients]
        for answer in answers:
            answer.begin()
        return [(answer.status, json.load(answer)) for answer in answers]


def served_before_the_last(server, requests):
    """How many of the others took effect before it, by the casino's clock. None if it failed."""
    *others, (status, last) = all_at_once(server, requests)
    if status != 201:
        return None
    assert {status for status, _ in others} <= {201, 503}, others
    times = [body["created_at"] for status, body in others if status == 201]
    turn = datetime.fromisoformat(last["created_at"])
    return sum(datetime.fromisoformat(it) < turn for it in times)
