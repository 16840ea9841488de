"""Compares an operator's file of transactions with ours. See docs/seamless.md."""
