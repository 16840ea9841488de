"""The period that a file should cover.

The operator dates a transaction when it arrives: after we made it, and before we settled it. So
one that was resent past midnight may be in either day's file.
"""

from dataclasses import dataclass
from datetime import datetime

from casino.api.times import BEGINNING, DAY, FOREVER, floor


@dataclass
class Period:
    """Without --from or --to, that end is inferred from the UTC days of the file's transfers."""

    asked_start: datetime | None = None
    asked_end: datetime | None = None
    first_settled: datetime = FOREVER
    last_made: datetime | None = None

    def allows(self, earliest: datetime, latest: datetime) -> bool:
        return (self.asked_start or BEGINNING) <= latest and earliest < (self.asked_end or FOREVER)

    def extend_to(self, made: datetime, settled: datetime | None) -> bool:
        """Extend to a transfer of the file, unless it is outside what was asked for."""
        latest = max(made, settled or FOREVER)
        if not self.allows(made, latest):
            return False
        self.first_settled = min(self.first_settled, latest)
        self.last_made = max(self.last_made or made, made, self.asked_start or made)
        return True

    @property
    def is_known(self) -> bool:
        return bool(self.asked_start or self.asked_end or self.last_made)

    @property
    def start(self) -> datetime:
        if self.asked_start or not self.last_made:
            return self.asked_start or BEGINNING
        return floor(min(self.first_settled, self.last_made), DAY)

    @property
    def end(self) -> datetime:
        if self.asked_end or not self.last_made:
            return self.asked_end or FOREVER
        return floor(self.last_made, DAY) + DAY
