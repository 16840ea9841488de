"""Sends an audit's parts to Celery's workers, which put their results on a list in Redis.

The parts have a queue of their own, so that they never stand in the way of a job's message.
"""

import json
import secrets
import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import islice
from typing import Any

from celery import shared_task
from django.conf import settings
from kombu.exceptions import KombuError
from redis import Redis, RedisError

from audit.checks.scope import Basis, Part
from audit.report import Json
from audit.runner import Result, try_part
from casino.database import deadlines
from casino.jobs import broker

QUEUE = "audit"
MAX_SENT = 1000  # Parts that are on the queue or being checked, at one time.
TIMEOUTS: dict[str, Any] = {"socket_timeout": 5, "socket_connect_timeout": 5}
# Redis drops an audit's keys this long after the audit last touched them.
KEY_SECONDS = 60


@shared_task  # type: ignore[untyped-decorator]
def check_part(audit: str, basis: Json, number: int, part: list[Any]) -> None:
    with Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as redis:
        if redis.exists(audit):  # Otherwise nobody is waiting for the result any more.
            with deadlines.within(deadlines.COMMAND):
                result = json.dumps(try_part(Basis(**basis), number, Part(*part)))
            results = f"{audit}:results"
            redis.pipeline().rpush(results, result).expire(results, KEY_SECONDS).execute()


def run(basis: Basis, waiting: Mapping[int, Part], *, timeout: float) -> Iterator[Result]:
    """Gives up after `timeout` seconds with no result."""
    audit, unsent = f"casino:audit:{secrets.token_hex(16)}", iter(waiting.items())
    sent: set[int] = set()
    try:
        with (
            Redis.from_url(settings.REDIS_URL, **TIMEOUTS) as redis,
            broker.client(settings.REDIS_URL) as app,
            app.connection_for_write(transport_options=TIMEOUTS) as connection,
        ):
            options = {"queue": QUEUE, "connection": connection, "retry": False}
            deadline = time.monotonic() + timeout
            while time.monotonic() < deadline:
                redis.set(audit, 1, ex=KEY_SECONDS)
                for number, part in islice(unsent, MAX_SENT - len(sent)):
                    app.send_task(check_part.name, (audit, asdict(basis), number, part), **options)
                    sent.add(number)
                if not sent:
                    break
                if popped := redis.blpop([f"{audit}:results"], timeout=1):
                    result = Result(*json.loads(popped[1]))
                    sent.discard(result.number)
                    yield result
                    deadline = time.monotonic() + timeout
            redis.delete(audit)
    except (KombuError, OSError, RedisError) as fault:
        for number in waiting:
            yield Result(number, None, f"Redis is unavailable ({type(fault).__name__}).")
