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

CALL_SECONDS = 20
START_SECONDS = 3  # No call is begun later than this, so a turn ends within the sum of the two.
MOST_FAILURES = 8  # After this many signs of strain with no success, the endpoint is down.
REST_SECONDS = 5.0
# These, like silence, tell of the endpoint. Any other status tells only of the one event.
STRAINED = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT)


@dataclass
class Outcome:
    # By event id: why its call failed, or "" if it did not. One that was not tried is left out.
    tried: dict[int, str] = field(default_factory=dict)
    strains: int = 0
    rest: float = 0  # How many seconds the endpoint is to be left alone.
    gone: bool = False

    def note(self, event: int, answer: calls.Answer) -> None:
        if 200 <= answer.status < 300:
            self.tried[event] = ""
        elif answer.status == HTTPStatus.GONE:
            self.gone = True
        else:
            asked = _seconds(answer.retry_after)
            if asked or answer.status == HTTPStatus.TOO_MANY_REQUESTS:
                self.rest = max(self.rest, asked or REST_SECONDS)
            failure = f"It answered with status {answer.status}."
            self.fail(event, failure, is_strain=answer.status in STRAINED)

    def fail(self, event: int, failure: str, *, is_strain: bool) -> None:
        self.tried[event] = failure
        self.strains += is_strain


async def send_all(url: str, secret: str, events: list[dict[str, Any]], at_once: int) -> Outcome:
    """Send each player's events in order. Players take turns, so a run of one's holds up nobody."""
    outcome, by_player = Outcome(), defaultdict(list)
    places, deadline = asyncio.Semaphore(at_once), time.monotonic() + START_SECONDS

    async def send(run: list[dict[str, Any]]) -> None:
        for event in run:
            async with places:
                if outcome.rest or outcome.gone or time.monotonic() > deadline:
                    return
                try:
                    outcome.note(int(event["id"]), await _post(url, secret, event))
                except calls.Failed as fault:
                    outcome.fail(int(event["id"]), str(fault), is_strain=True)

    for event in events:
        by_player[event["data"]["player"]].append(event)
    await asyncio.gather(*map(send, by_player.values()))
    if outcome.strains >= MOST_FAILURES and all(outcome.tried.values()):
        outcome.rest = max(outcome.rest, REST_SECONDS)
    return outcome


async def _post(url: str, secret: str, event: dict[str, Any]) -> calls.Answer:
    body = json.dumps(event, separators=(",", ":")).encode()
    headers = {"Content-Type": "application/json"} | signed_headers(secret, event["id"], body)
    return await calls.post(url, body, headers, seconds=CALL_SECONDS)


def _seconds(retry_after: str) -> float:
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
