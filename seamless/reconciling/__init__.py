"""Compares an operator's CSV file of transactions with ours. See docs/reconciliation.md."""
