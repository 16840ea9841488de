"""Signs events as Standard Webhooks v1 and sends them to one endpoint. It uses no database."""

import asyncio
import base64
import hmac
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import Any

from casino.outbound import calls
from casino.outbound.circuit_breaker import OPEN_SECONDS

CALL_SECONDS = 20
START_SECONDS = 3  # No call starts later than this, so a batch ends within the sum of the two.
FAILURE_THRESHOLD = 8  # This many overloads with no success open the circuit breaker.
# These statuses, like no answer, mean that the endpoint is in trouble. Others concern one event.
OVERLOADED = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


@dataclass
class Outcome:
    # By event id: why its call failed, or "" if it did not. One that was not tried is left out.
    tried: dict[int, str] = field(default_factory=dict)
    overloads: int = 0
    pause_seconds: float = 0  # How long the endpoint is to be left alone.
    gone: bool = False

    def record(self, event: int, answer: calls.Answer) -> None:
        if 200 <= answer.status < 300:
            self.tried[event] = ""
        elif answer.status == HTTPStatus.GONE:
            self.gone = True
        else:
            asked = _retry_after_seconds(answer.retry_after)
            if asked or answer.status == HTTPStatus.TOO_MANY_REQUESTS:
                self.pause_seconds = max(self.pause_seconds, asked or OPEN_SECONDS)
            failure = f"It answered with status {answer.status}."
            self.fail(event, failure, is_overload=answer.status in OVERLOADED)

    def fail(self, event: int, failure: str, *, is_overload: bool) -> None:
        self.tried[event] = failure
        self.overloads += is_overload


async def send_all(
    url: str, secret: str, events: list[dict[str, Any]], concurrency: int
) -> Outcome:
    """Send each player's events in order. Players share the slots, so none delays another."""
    outcome, by_player = Outcome(), defaultdict(list)
    slots, deadline = asyncio.Semaphore(concurrency), time.monotonic() + START_SECONDS

    async def send(run: list[dict[str, Any]]) -> None:
        for event in run:
            async with slots:
                if outcome.pause_seconds or outcome.gone or time.monotonic() > deadline:
                    return
                try:
                    outcome.record(int(event["id"]), await _post(url, secret, event))
                except calls.Failed as fault:
                    outcome.fail(int(event["id"]), str(fault), is_overload=True)

    for event in events:
        by_player[event["data"]["player"]].append(event)
    await asyncio.gather(*map(send, by_player.values()))
    if outcome.overloads >= FAILURE_THRESHOLD and all(outcome.tried.values()):
        outcome.pause_seconds = max(outcome.pause_seconds, OPEN_SECONDS)
    return outcome


async def _post(url: str, secret: str, event: dict[str, Any]) -> calls.Answer:
    body = json.dumps(event, separators=(",", ":")).encode()
    headers = {"Content-Type": "application/json"} | signed_headers(secret, event["id"], body)
    return await calls.post(url, body, headers, seconds=CALL_SECONDS)


def _retry_after_seconds(retry_after: str) -> float:
    """The header holds seconds or a date. One that cannot be read asks for no wait."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return 0


def signed_headers(secret: str, id: str, body: bytes) -> dict[str, str]:
    key, now = base64.b64decode(secret.removeprefix("whsec_")), int(time.time())
    signature = base64.b64encode(hmac.digest(key, f"{id}.{now}.".encode() + body, "sha256"))
    return {
        "webhook-id": id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{signature.decode()}",
    }
