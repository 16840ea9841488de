"""Stops calling a wallet that keeps failing, so that its players are told at once.

Each process keeps its own counts, because play writes no row that players share. Each kind of call
has its own breaker: a wallet that tells balances may still fail to take bets. A breaker stops only
the accounts that have failed, since a wallet may fail for many and work for the others.
"""

import logging
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from threading import Lock

from casino.outbound.circuit_breaker import CircuitBreaker

logger = logging.getLogger(__name__)

FAILURE_THRESHOLD = 5  # With no success between: this many failures of one account, or accounts.
MAX_IN_FLIGHT = 500


@dataclass
class Health:
    breaker: CircuitBreaker = field(default_factory=CircuitBreaker)
    failures: Counter[str] = field(default_factory=Counter)  # By account, since the last success.
    in_flight: int = 0


health: defaultdict[tuple[str, str], Health] = defaultdict(Health)  # By operator and kind.
_lock = Lock()


def may_call(operator: str, kind: str, account: str = "") -> bool:
    """The job names no account: it asks once for a batch of transfers that have all failed."""
    with _lock:
        wallet = health[operator, kind]
        if wallet.in_flight >= MAX_IN_FLIGHT:
            return False
        has_failed = not account or account in wallet.failures
        if has_failed and max(len(wallet.failures), wallet.failures[account]) >= FAILURE_THRESHOLD:
            return wallet.breaker.allows_call()
        return True


def call_started(operator: str, kind: str) -> None:
    with _lock:
        health[operator, kind].in_flight += 1


def call_ended(operator: str, kind: str, account: str, *, failed: bool) -> None:
    with _lock:
        wallet = health[operator, kind]
        wallet.in_flight -= 1
        if not failed:
            wallet.failures.clear()
            wallet.breaker.close()
            return
        wallet.failures[account] += 1
        # Open it only as a threshold is reached, or more failures could put off the trial for ever.
        wallet_tripped = (len(wallet.failures), wallet.failures[account]) == (FAILURE_THRESHOLD, 1)
        if wallet_tripped or wallet.failures[account] == FAILURE_THRESHOLD:
            wallet.breaker.open()
    if wallet_tripped:
        logger.warning("The wallet of %s keeps failing, so %s calls are paused.", operator, kind)
