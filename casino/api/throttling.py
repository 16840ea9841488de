"""A generous limit on a player's requests: shared through Redis, or else counted per worker."""

import logging
import time
from collections import Counter
from functools import cache
from threading import Lock

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from casino.refusals import TooMany

logger = logging.getLogger(__name__)

RATE = RateLimitItemPerSecond(500, 10, namespace="casino")
REDIS_RETRY_SECONDS = 5
SLOW_SECONDS, SLOW_ANSWERS = 0.1, 3  # So many slow answers in a row count as Redis being away.


class LocalCount:
    """The library's own starts a thread every 10 ms, and that walks through every player."""

    def __init__(self) -> None:
        self.hits, self.until, self.lock = Counter[str](), 0.0, Lock()

    def hit(self, rate: RateLimitItem, who: str) -> bool:
        with self.lock:
            if time.monotonic() >= self.until:
                self.hits, self.until = Counter(), time.monotonic() + rate.get_expiry()
            self.hits[who] += 1
            return self.hits[who] <= rate.amount


class Throttle:
    def __init__(self, redis_url: str) -> None:
        self.local = LocalCount()
        self.shared: FixedWindowRateLimiter | None = None
        self.redis_away_until, self.slow_answers = 0.0, 0
        if redis_url:
            # A client that is made from a URL does not retry, unlike one from redis.Redis().
            patience = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
            storage = RedisStorage(redis_url, wrap_exceptions=True, **patience)  # type: ignore[arg-type]
            self.shared = FixedWindowRateLimiter(storage)

    def allows(self, who: str) -> bool:
        began = time.monotonic()
        if self.shared is None or began < self.redis_away_until:
            return self.local.hit(RATE, who)
        if self.redis_away_until:  # One request finds out whether it is back. The rest go on.
            self.redis_away_until = began + REDIS_RETRY_SECONDS
        # Each period has its own key. If Redis's clock is put back, a key outlives its period.
        period = str(int(time.time()) // RATE.get_expiry())
        try:
            allowed = self.shared.hit(RATE, who, period)
        except StorageError as fault:
            self._count_alone(f"is away ({fault.storage_error})")
            return self.local.hit(RATE, who)

        self.redis_away_until = 0.0
        self.slow_answers = self.slow_answers + 1 if time.monotonic() - began > SLOW_SECONDS else 0
        if self.slow_answers >= SLOW_ANSWERS:
            self._count_alone("is slow")
        return allowed

    def _count_alone(self, cause: str) -> None:
        logger.warning("Redis %s, so each worker counts alone.", cause)
        self.redis_away_until = time.monotonic() + REDIS_RETRY_SECONDS


throttle_for = cache(Throttle)
_first_use = Lock()  # `limits` imports redis then, and fails if another thread is halfway through.


def spend(who: str) -> None:
    if not settings.RATE_LIMITS:
        return
    with _first_use:
        throttle = throttle_for(settings.REDIS_URL)
    if not throttle.allows(who):
        raise TooMany(wait=RATE.get_expiry())
