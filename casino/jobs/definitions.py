"""The list of jobs, for Celery and for the built-in scheduler alike.

A job's function does one bounded batch and returns whether more is waiting. It must be safe to run
twice, and at the same time as itself.
"""

from typing import NamedTuple


class Definition(NamedTuple):
    function: str  # A dotted path.
    interval: float  # In seconds.
    label: str  # What staff call it.


FULL_AUDIT = "backoffice.audit.tasks.audit_all"

# By name. A name is in the database, the metrics and Celery's messages, so it stays the same when
# its function moves. `run_jobs --once` goes in this order.
ALL = {
    "games.tasks.time_out_rounds": Definition(
        "play.tasks.time_out_rounds", interval=10, label="Round time-outs"
    ),
    "free_bets.tasks.update_grants": Definition(
        "free_bets.tasks.update_grants", interval=5, label="Promotions and expiry of free bets"
    ),
    "wallets.tasks.seal_ledger": Definition(
        "wallets.tasks.seal_ledger", interval=10, label="Ledger sealing"
    ),
    "wallets.tasks.cosign_head": Definition(
        "wallets.log.witnesses.cosign_head", interval=5, label="Cosigning by witnesses"
    ),
    "operators.tasks.deliver_events": Definition(
        "integrations.tasks.deliver_events", interval=2, label="Delivery of webhooks"
    ),
    "seamless.tasks.settle_transfers": Definition(
        "seamless.tasks.settle_transfers", interval=2, label="Transfers to operators' wallets"
    ),
    "seamless.tasks.reconcile_uploads": Definition(
        "seamless.reconciling.tasks.reconcile_uploads", interval=5, label="Reconciling of uploads"
    ),
    "backoffice.audit.tasks.audit_new": Definition(
        "audit.tasks.audit_new", interval=60, label="Audit of new play"
    ),
    "odds.tasks.watch_drift": Definition(
        "odds.tasks.watch_drift", interval=60, label="Payouts against the odds"
    ),
    "casino.players.tasks.clear_expired": Definition(
        "casino.players.tasks.clear_expired", interval=600, label="Clearing of expired sign-ins"
    ),
    FULL_AUDIT: Definition("audit.tasks.audit_all", interval=24 * 60 * 60, label="Full audit"),
}
