"""Gives a wallet that keeps failing a rest, so that its players are told at once.

Each process keeps its own count, because play writes no row that players share. Each kind of call
is counted apart: a wallet that tells balances may still fail to take bets.
"""

import logging
import time
from collections import defaultdict
from dataclasses import dataclass
from threading import Lock

logger = logging.getLogger(__name__)

MOST_FAILURES = 5  # In a row.
REST_SECONDS = 5
MOST_UNDER_WAY = 500


@dataclass
class Health:
    failures: int = 0
    rests_until: float = 0
    under_way: int = 0


health: defaultdict[tuple[str, str], Health] = defaultdict(Health)  # By operator and kind.
_lock = Lock()


def may_call(operator: str, kind: str) -> bool:
    """After each rest, one caller is let through to see if the wallet is back."""
    with _lock:
        wallet, now = health[operator, kind], time.monotonic()
        if wallet.under_way >= MOST_UNDER_WAY or now < wallet.rests_until:
            return False
        if wallet.failures >= MOST_FAILURES:
            wallet.rests_until = now + REST_SECONDS
        return True


def began(operator: str, kind: str) -> None:
    with _lock:
        health[operator, kind].under_way += 1


def ended(operator: str, kind: str, *, failed: bool) -> None:
    with _lock:
        wallet = health[operator, kind]
        wallet.under_way -= 1
        wallet.failures = failures = wallet.failures + 1 if failed else 0
        wallet.rests_until = time.monotonic() + REST_SECONDS if failures >= MOST_FAILURES else 0
    if failures == MOST_FAILURES:
        logger.warning("The wallet of %s keeps failing, so it is rested (%s).", operator, kind)
