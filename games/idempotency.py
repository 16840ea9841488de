"""A deal's idempotency key, when its header comes on several lines.

A client and its proxy may each add the header, and servers join the lines with "," or ", ". A key
may hold commas too. So only repeats of one text are read as several lines: "a,b" is one key.
"""

import re

MAX_LENGTH = 128
MAX_HEADER = 16 * MAX_LENGTH  # The search for repeats takes quadratic time.


def key_in(header: str) -> str:
    """
    >>> [key_in(header) for header in ("k", "k,k", "k, k, k", "a,b", "a,b, a,b")]
    ['k', 'k', 'k', 'a,b', 'a,b']
    """
    repeats = re.fullmatch(r"(.+?)(?:, ?\1)+", header) if len(header) <= MAX_HEADER else None
    return repeats[1] if repeats else header


def spellings(key: str, header: str) -> list[str]:
    """What a round with this key may hold, the exact text first. Old rounds hold a whole header."""
    lines = max(2, (header.count(",") + 1) // (key.count(",") + 1))
    return [header, key, ",".join([key] * lines), ", ".join([key] * lines)]
