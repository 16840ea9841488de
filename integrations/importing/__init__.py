"""Brings an operator's existing players in from a file. See docs/import.md."""
