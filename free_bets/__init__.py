"""Rounds that the house stakes for a player. See docs/free-bets.md.

`granting` and `promotions` give them, `books` follows their money, and `cancelling` takes them
away. A grant changes only under its player's lock.
"""
