import hashlib
from collections.abc import Callable
from typing import Any

from casino import signing


def terms_of(game: str, rules: Any, commitment: str, client_seed: str) -> str:
    """The hash of all that fixes a round's cards and payouts, which each stake's entry stores.

    Never change how this is computed: the audit and `verify_round` compare it with stored hashes.
    """
    return hashlib.sha256(signing.canonical([game, rules, commitment, client_seed])).hexdigest()


def terms_under(game: str, rules: Any) -> Callable[[str, str], str]:
    """`terms_of` for many rounds of one rule set. It writes the rules as JSON only once."""
    start = signing.canonical([game, rules]).removesuffix(b"]")

    def terms(commitment: str, client_seed: str) -> str:
        seeds = signing.canonical(commitment), signing.canonical(client_seed)
        return hashlib.sha256(b"%s,%s,%s]" % (start, *seeds)).hexdigest()

    return terms
