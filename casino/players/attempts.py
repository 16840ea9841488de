"""Counts attempts, such as to sign in, in the database, so that all workers and nodes agree."""

import hashlib
import time
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import F

from casino.players.models import Attempts
from casino.refusals import TooMany

# COUNT is one statement, so concurrent requests each get their own count. If a stored window ends
# later than a new one would, the clock was put back. That window keeps its count and takes the new
# end.
COUNT = """
    INSERT INTO players_attempts AS counted (key, count, resets_at) VALUES (%s, 1, %s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN counted.resets_at <= %s THEN 1 ELSE counted.count + 1 END,
        resets_at = CASE WHEN counted.resets_at <= %s OR counted.resets_at > excluded.resets_at
            THEN excluded.resets_at ELSE counted.resets_at END
    RETURNING count, resets_at"""


class AttemptLimit(NamedTuple):
    name: str
    attempts: int
    seconds: int

    def spend(self, who: str) -> None:
        """Count an attempt, and raise TooMany if it is past the limit.

        Call this outside a transaction and before hashing a password, so that concurrent requests
        see the attempt at once.
        """
        if not settings.RATE_LIMITS:
            return
        now = int(time.time())
        with connection.cursor() as cursor:
            cursor.execute(COUNT, [self._key(who), now + self.seconds, now, now])
            count, resets_at = cursor.fetchone()
        if count > self.attempts:
            raise TooMany(wait=resets_at - now)

    def refund(self, who: str) -> None:
        Attempts.objects.filter(key=self._key(who), count__gt=0).update(count=F("count") - 1)

    def reset(self, who: str) -> None:
        Attempts.objects.filter(key=self._key(who)).delete()

    def _key(self, who: str) -> str:
        # The key is hashed, because people sometimes type their password as their username.
        return hashlib.sha256(f"{self.name}:{who}".encode()).hexdigest()


PLAYER_SIGN_IN = AttemptLimit("player", attempts=5, seconds=15 * 60)
STAFF_SIGN_IN = AttemptLimit("staff", attempts=5, seconds=15 * 60)
SIGN_IN_FROM_ADDRESS = AttemptLimit("address", attempts=50, seconds=15 * 60)
REGISTRATION_FROM_ADDRESS = AttemptLimit("registration", attempts=30, seconds=60 * 60)
OWN_EXPORT = AttemptLimit("export", attempts=5, seconds=60 * 60)
