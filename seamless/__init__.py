"""Operators' own wallets: the calls, and the transfers that record them.

A move that is played from one is in `play/seamless_moves.py`.
"""
