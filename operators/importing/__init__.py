"""Brings an operator's existing players in from a CSV file. See docs/import.md."""
