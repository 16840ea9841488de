"""Writes exclusions, blocks and erasures to the service's log, where they outlive the database.

Each line ends in a record that is encrypted under the seed keys. So text that a user puts in the
log cannot pass for one, and the log alone cannot confirm a guess at an external id. A record is
base64, which survives however a collector quotes the line.
"""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from casino import encryption
from casino.api.times import BEGINNING, FOREVER
from casino.players import erased
from casino.players.models import Player

logger = logging.getLogger("casino.protection")
logger.setLevel(logging.INFO)  # No setting turns it off.

# Never change the mark or the record's fields: kept logs hold them.
MARK = "protection-1:"
RECORD = re.compile(rf"{MARK}([\w=-]*)", re.ASCII)


class Protection(NamedTuple):
    """How a player stood at one time."""

    at: datetime
    player: UUID
    operator: str
    digest: str  # Of the external id, or empty.
    until: datetime  # BEGINNING if they were never excluded.
    blocked: bool
    erased: bool

    def __str__(self) -> str:
        length = "indefinitely" if self.until == FOREVER else f"until {self.until.isoformat()}"
        facts = {
            f"excluded {length}": self.until > self.at,
            "blocked": self.blocked,
            "erased": self.erased,
        }
        state = ", ".join(fact for fact, holds in facts.items() if holds) or "free to play"
        return f"player {self.player} of {self.operator} is {state}"


def write(player: Player, *, is_erased: bool = False) -> None:
    """Log how the player stands now, if and when this transaction commits."""
    now = Protection(
        at=timezone.now(),
        player=player.id,
        operator=player.operator_id,
        digest=digest_of(player.operator_id, player.external_key),
        until=player.excluded_until or BEGINNING,
        blocked=player.status == Player.Status.BLOCKED,
        erased=is_erased,
    )
    record = encryption.encrypt(MARK + json.dumps(now, default=str))
    transaction.on_commit(lambda: logger.info("The %s. %s%s", str(now), MARK, record))


def read(record: str) -> Protection | None:
    """None if it is damaged, forged, or under a seed key that this server lacks."""
    try:
        text = encryption.decrypt(record)
    except encryption.KeyMissing:
        return None
    if not text.startswith(MARK):  # Other secrets have the same keys.
        return None
    at, player, operator, digest, until, *flags = json.loads(text.removeprefix(MARK))
    time = datetime.fromisoformat
    return Protection(time(at), UUID(player), operator, digest, time(until), *flags)


def digest_of(operator: str, external_key: str | None) -> str:
    """Not under the erasure key, which a restored database may not have made yet."""
    return erased.digest(operator, external_key) if external_key else ""


@contextmanager
def paused(when: bool = True) -> Iterator[None]:
    """For a command whose lines would only fill a terminal."""
    logger.disabled = when
    try:
        yield
    finally:
        logger.disabled = False
