"""A generous limit on a player's requests, counted in Redis if there is one, or else per worker."""

import logging
import time
from collections import Counter
from typing import Any

from django.conf import settings
from redis import Redis, RedisError

from casino import pausing
from casino.outbound.circuit_breaker import CircuitBreaker
from casino.refusals import TooMany

logger = logging.getLogger(__name__)

MAX_REQUESTS, WINDOW_SECONDS = 500, 10
REDIS_TIMEOUTS: dict[str, Any] = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
# This many slow answers in a row open the circuit, as one failure does.
SLOW_SECONDS, SLOW_ANSWERS = 0.1, 3


class Throttle:
    """Redis is behind a circuit breaker. While that is open, each worker counts alone."""

    def __init__(self, redis_url: str | None) -> None:
        self.window, self.counts = 0, Counter[str]()
        # A Redis client that is made from a URL does not retry, so the timeouts are the whole wait.
        self.redis: Any = redis_url and Redis.from_url(redis_url, **REDIS_TIMEOUTS)
        self.breaker, self.slow_answers = CircuitBreaker(), 0

    def allows(self, who: str) -> bool:
        if (window := int(time.time()) // WINDOW_SECONDS) != self.window:
            self.window, self.counts = window, Counter()
        # The worker always counts, so that nobody starts afresh when Redis goes or comes back.
        self.counts[who] += 1
        if self.counts[who] > MAX_REQUESTS:
            return False
        # Each window has its own key, since a key outlives it if Redis's clock is put back.
        key = f"casino:requests:{who}:{window}"
        return not self.redis or pausing.together(self._redis_allows, key)

    def _redis_allows(self, keys: list[str]) -> list[bool]:
        """One round trip counts a whole batch."""
        if not self.breaker.allows_call():
            return [True] * len(keys)
        began, commands = time.monotonic(), self.redis.pipeline()
        for key in keys:
            commands.incr(key).expire(key, WINDOW_SECONDS)
        try:
            counts = commands.execute()[::2]
        except RedisError as fault:
            self._open_circuit(f"is away ({fault})")
            return [True] * len(keys)

        self.breaker.close()
        slow = time.monotonic() - began > SLOW_SECONDS
        self.slow_answers = self.slow_answers + 1 if slow else 0
        if self.slow_answers >= SLOW_ANSWERS:
            self._open_circuit("is slow")
        return [count <= MAX_REQUESTS for count in counts]

    def _open_circuit(self, cause: str) -> None:
        logger.warning("Redis %s, so this worker counts requests alone for now.", cause)
        self.breaker.open()


throttle = Throttle(settings.REDIS_URL)


def spend(who: str) -> None:
    if settings.RATE_LIMITS and not throttle.allows(who):
        raise TooMany(wait=WINDOW_SECONDS)
