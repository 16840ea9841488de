import secrets
import time
from uuid import UUID


def uuid7(*, after: UUID | None = None) -> UUID:
    """A UUID that sorts by the time it was made (RFC 9562, with the sub-millisecond fraction).

    It sorts behind `after` whatever the clock says: its time then counts on from that one's.
    """
    ticks = time.time_ns() * 4096 // 1_000_000
    if after:
        ticks = max(ticks, (after.int >> 80) * 4096 + (after.int >> 64) % 4096 + 1)
    milliseconds, fraction = divmod(ticks, 4096)
    version, variant = 7, 0b10
    return UUID(
        int=milliseconds << 80
        | version << 76
        | fraction << 64
        | variant << 62
        | secrets.randbits(62)
    )


def as_id(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None


def as_number(text: str) -> int | None:
    """One that a 64-bit column can hold."""
    return int(text) if text.isdecimal() and len(text) < 19 else None
