"""Checking a proof, a receipt or a saved round, with no database. `verify_round` is its command."""

from games.receipts.checks import PURPOSE, is_receipt, verify
from games.receipts.inclusion import is_proof

__all__ = ["PURPOSE", "is_proof", "is_receipt", "verify"]
