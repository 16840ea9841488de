"""Signs events as Standard Webhooks v1 and sends them to one endpoint. It uses no database."""

import asyncio
import base64
import hmac
import json
import time
from typing import Any

from casino.outbound import calls

CALL_SECONDS = 10
START_SECONDS = 3  # No call is begun later than this, so a turn ends within the sum of the two.
MOST_FAILURES = 8  # After this many with no success, the endpoint is taken to be down.

# By event id: why the call failed, or "" if it did not. An event that was not tried is left out.
Outcomes = dict[int, str]


async def send_all(url: str, secret: str, events: list[dict[str, Any]], at_once: int) -> Outcomes:
    """Begin the calls in order, each when its player's last one has ended."""
    outcomes: Outcomes = {}
    latest: dict[str, asyncio.Task[None]] = {}
    places, deadline = asyncio.Semaphore(at_once), time.monotonic() + START_SECONDS

    async def send(event: dict[str, Any]) -> None:
        try:
            outcomes[int(event["id"])] = await _failure_of(url, secret, event)
        finally:
            places.release()

    async with asyncio.TaskGroup() as group:
        for event in events:
            player = event["data"]["player"]
            if player in latest:
                await latest[player]
            await places.acquire()
            if time.monotonic() > deadline or is_down(outcomes):
                break
            latest[player] = group.create_task(send(event))
    return outcomes


def is_down(outcomes: Outcomes) -> bool:
    return len(outcomes) >= MOST_FAILURES and all(outcomes.values())


async def _failure_of(url: str, secret: str, event: dict[str, Any]) -> str:
    body = json.dumps(event, separators=(",", ":")).encode()
    headers = {"Content-Type": "application/json"} | signed_headers(secret, event["id"], body)
    try:
        answer = await calls.post(url, body, headers, seconds=CALL_SECONDS)
    except calls.Failed as fault:
        return str(fault)
    return "" if 200 <= answer.status < 300 else f"It answered with status {answer.status}."


def signed_headers(secret: str, id: str, body: bytes) -> dict[str, str]:
    key, now = base64.b64decode(secret.removeprefix("whsec_")), int(time.time())
    signature = base64.b64encode(hmac.digest(key, f"{id}.{now}.".encode() + body, "sha256"))
    return {
        "webhook-id": id,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{signature.decode()}",
    }
