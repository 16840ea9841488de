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
        self.shared: FixedWindowRateLimiter | LocalCount = self.local
        self.redis_away_until = 0.0
        if redis_url:
            patience = {"socket_timeout": 0.25, "socket_connect_timeout": 0.25}
            storage = RedisStorage(redis_url, wrap_exceptions=True, **patience)  # type: ignore[arg-type]
            self.shared = FixedWindowRateLimiter(storage)

    def allows(self, who: str) -> bool:
        if time.monotonic() >= self.redis_away_until:
            try:
                return self.shared.hit(RATE, who)
            except StorageError as fault:
                logger.warning(
                    "Redis is away, so each worker counts alone: %s", fault.storage_error
                )
                self.redis_away_until = time.monotonic() + REDIS_RETRY_SECONDS
        return self.local.hit(RATE, who)


throttle_for = cache(Throttle)
_first_use = Lock()  # `limits` imports redis then, and fails if another thread is halfway through.


def spend(who: str) -> None:
    if not settings.RATE_LIMITS:
        return
    with _first_use:
        throttle = throttle_for(settings.REDIS_URL)
    if not throttle.allows(who):
        raise TooMany(wait=RATE.get_expiry())
