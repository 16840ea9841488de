from datetime import timedelta
from typing import NamedTuple


class Backoff(NamedTuple):
    """Exponential backoff with no count of tries: each wait is a share of the time since the first.

    With a `share` of 1, the waits double.
    """

    share: float
    min_wait: timedelta
    max_wait: timedelta
    give_up_after: timedelta

    def wait(self, elapsed: timedelta) -> timedelta:
        return min(max(elapsed * self.share, self.min_wait), self.max_wait)
