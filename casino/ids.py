import secrets
import time
from uuid import UUID


def uuid7(*, after: UUID | None = None) -> UUID:
    """A UUID that sorts by the time it was made (RFC 9562, with the sub-millisecond fraction).

    The result always sorts later than `after`. If the clock is not past the time in `after`, that
    time plus one tick is used.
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
    """The text as a number that fits a 64-bit column, or None."""
    return int(text) if text.isdecimal() and len(text) < 19 else None
