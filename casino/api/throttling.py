"""A generous limit on a player's requests, counted in Redis if there is one, or else per worker."""

import logging
import time
from collections import Counter

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

from casino.refusals import TooMany

logger = logging.getLogger(__name__)

RATE = RateLimitItemPerSecond(500, 10, namespace="casino")
REDIS_PATIENCE = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
REDIS_RETRY_SECONDS = 5
# After this many slow answers in a row, Redis is treated as unavailable.
SLOW_SECONDS, SLOW_ANSWERS = 0.1, 3


class InMemory:
    """`limits` has a storage for this too, but it starts a thread 100 times a second."""

    def __init__(self) -> None:
        self.period, self.counts = "", Counter[str]()

    def allows(self, who: str) -> bool:
        if (period := _period()) != self.period:
            self.period, self.counts = period, Counter()
        self.counts[who] += 1
        return self.counts[who] <= RATE.amount


class InRedis:
    """Play must not wait for Redis. While it is away or slow, each worker counts alone."""

    def __init__(self, redis_url: str) -> None:
        # A Redis client that is made from a URL does not retry, so the timeouts are the whole wait.
        storage = storage_from_string(redis_url, wrap_exceptions=True, **REDIS_PATIENCE)
        self.limiter = FixedWindowRateLimiter(storage)
        self.redis_away_until, self.slow_answers = 0.0, 0
        self.alone = InMemory()

    def allows(self, who: str) -> bool:
        # The worker always counts, so that nobody starts afresh when Redis goes or comes back.
        return self.alone.allows(who) and self._redis_allows(who)

    def _redis_allows(self, who: str) -> bool:
        began = time.monotonic()
        if began < self.redis_away_until:
            return True
        # Only this request tests whether Redis is back. Other requests keep skipping it meanwhile.
        if self.redis_away_until:
            self.redis_away_until = began + REDIS_RETRY_SECONDS
        try:
            # A key outlives its period if Redis's clock is put back, so each period has its own.
            allowed = self.limiter.hit(RATE, who, _period())
        except StorageError as fault:
            self._pause(f"is away ({fault.storage_error})")
            return True

        self.redis_away_until = 0.0
        slow = time.monotonic() - began > SLOW_SECONDS
        self.slow_answers = self.slow_answers + 1 if slow else 0
        if self.slow_answers >= SLOW_ANSWERS:
            self._pause("is slow")
        return allowed

    def _pause(self, cause: str) -> None:
        logger.warning("Redis %s, so this worker counts requests alone for now.", cause)
        self.redis_away_until = time.monotonic() + REDIS_RETRY_SECONDS


def _period() -> str:
    return str(int(time.time()) // RATE.get_expiry())


throttle = InRedis(settings.REDIS_URL) if settings.REDIS_URL else InMemory()


def spend(who: str) -> None:
    if settings.RATE_LIMITS and not throttle.allows(who):
        raise TooMany(wait=RATE.get_expiry())
