"""Gives a wallet that keeps failing a rest, so that its players are told at once.

Each process keeps its own count, because play writes no row that players share. Each kind of call
is counted apart: a wallet that tells balances may still fail to take bets. Only an account that has
itself failed is rested, since a wallet may fail for many and work for the others.
"""

import logging
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from threading import Lock

logger = logging.getLogger(__name__)

MOST_FAILURES = 5  # In a row: of one account, or of so many accounts.
REST_SECONDS = 5
MOST_UNDER_WAY = 500


@dataclass
class Health:
    failures: Counter[str] = field(default_factory=Counter)  # By account, since the last success.
    rests_until: float = 0
    under_way: int = 0


health: defaultdict[tuple[str, str], Health] = defaultdict(Health)  # By operator and kind.
_lock = Lock()


def may_call(operator: str, kind: str, account: str = "") -> bool:
    """After each rest, one caller is let through to see if the wallet is back.

    The job names no account: it asks once for a batch of transfers that have all failed before.
    """
    with _lock:
        wallet, now = health[operator, kind], time.monotonic()
        if wallet.under_way >= MOST_UNDER_WAY:
            return False
        has_failed = not account or account in wallet.failures
        if has_failed and max(len(wallet.failures), wallet.failures[account]) >= MOST_FAILURES:
            if now < wallet.rests_until:
                return False
            wallet.rests_until = now + REST_SECONDS
        return True


def began(operator: str, kind: str) -> None:
    with _lock:
        health[operator, kind].under_way += 1


def ended(operator: str, kind: str, account: str, *, failed: bool) -> None:
    with _lock:
        wallet = health[operator, kind]
        wallet.under_way -= 1
        if not failed:
            wallet.failures.clear()
            return
        wallet.failures[account] += 1
        is_news = (len(wallet.failures), wallet.failures[account]) == (MOST_FAILURES, 1)
        if is_news or wallet.failures[account] == MOST_FAILURES:  # `may_call` begins later rests.
            wallet.rests_until = time.monotonic() + REST_SECONDS
    if is_news:
        logger.warning("The wallet of %s keeps failing, so it is rested (%s).", operator, kind)
