"""A generous limit on a player's requests, counted in Redis if there is one, or else per worker."""

import logging
import time
from collections import Counter

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from casino.outbound.circuit_breaker import CircuitBreaker
from casino.refusals import TooMany

logger = logging.getLogger(__name__)

RATE = RateLimitItemPerSecond(500, 10, namespace="casino")
REDIS_TIMEOUTS = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
# This many slow answers in a row open the circuit, as one failure does.
SLOW_SECONDS, SLOW_ANSWERS = 0.1, 3


class InMemory:
    """Counts in this worker. `limits` has such a storage, but starts 100 threads a second."""

    def __init__(self) -> None:
        self.window, self.counts = "", Counter[str]()

    def allows(self, who: str) -> bool:
        if (window := _window()) != self.window:
            self.window, self.counts = window, Counter()
        self.counts[who] += 1
        return self.counts[who] <= RATE.amount


class InRedis:
    """Counts in Redis, behind a circuit breaker. While that is open, each worker counts alone."""

    def __init__(self, redis_url: str) -> None:
        # A Redis client that is made from a URL does not retry, so the timeouts are the whole wait.
        storage = storage_from_string(redis_url, wrap_exceptions=True, **REDIS_TIMEOUTS)
        self.limiter = FixedWindowRateLimiter(storage)
        self.breaker, self.slow_answers = CircuitBreaker(), 0
        self.local = InMemory()

    def allows(self, who: str) -> bool:
        # The worker always counts, so that nobody starts afresh when Redis goes or comes back.
        return self.local.allows(who) and self._redis_allows(who)

    def _redis_allows(self, who: str) -> bool:
        if not self.breaker.allows_call():
            return True
        began = time.monotonic()
        try:
            # Each window has its own key, since a key outlives it if Redis's clock is put back.
            allowed = self.limiter.hit(RATE, who, _window())
        except StorageError as fault:
            self._open_circuit(f"is away ({fault.storage_error})")
            return True

        self.breaker.close()
        slow = time.monotonic() - began > SLOW_SECONDS
        self.slow_answers = self.slow_answers + 1 if slow else 0
        if self.slow_answers >= SLOW_ANSWERS:
            self._open_circuit("is slow")
        return allowed

    def _open_circuit(self, cause: str) -> None:
        logger.warning("Redis %s, so this worker counts requests alone for now.", cause)
        self.breaker.open()


def _window() -> str:
    return str(int(time.time()) // RATE.get_expiry())


throttle = InRedis(settings.REDIS_URL) if settings.REDIS_URL else InMemory()


def spend(who: str) -> None:
    if settings.RATE_LIMITS and not throttle.allows(who):
        raise TooMany(wait=RATE.get_expiry())
