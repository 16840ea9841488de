"""Deals and decisions. Begin with `moves`, where each is three steps: read, decide, write."""
