"""Checking a receipt or a saved round, with no database. `verify_round` is its command."""

from games.receipts.checks import PURPOSE, RECEIPT_ONLY, Step, is_receipt, verify

__all__ = ["PURPOSE", "RECEIPT_ONLY", "Step", "is_receipt", "verify"]
