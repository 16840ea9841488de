"""Reads a deal's idempotency key from a request that may repeat the Idempotency-Key header.

A client and its proxy may each add the header, and servers join the values with "," or ", ". A key
may contain commas too. So only exact repeats are collapsed: "k,k" is the key "k", but "a,b" is the
key "a,b".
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
