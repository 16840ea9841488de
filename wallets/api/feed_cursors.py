"""The feeds' cursors. Each is a position and an epoch, which changes at a restore from backup."""

import re

from casino.api.fields import Text
from casino.api.paging import LimitQuery
from casino.refusals import Conflict, Invalid


class FeedQuery(LimitQuery):
    after = Text(required=False, max_length=64, help_text="The `cursor` of an earlier page.")


def cursor_at(position: int, epoch: str) -> str:
    return f"{epoch}-{position}"


def position_of(cursor: str, epoch: str, last: int) -> int:
    parts = re.fullmatch(r"([0-9a-f]{8})-([0-9]{1,18})", cursor)
    if not parts:
        raise Invalid("invalid", "Send the `cursor` of an earlier page, or nothing.", "after")
    if parts[1] != epoch or int(parts[2]) > last:
        raise Conflict(
            "cursor_expired",
            "The database has been restored since this cursor was given, and entries that you have "
            "seen may be gone. Read the feed again from the start.",
            "after",
        )
    return int(parts[2])
