"""The hash of all that fixes a round's cards and payouts. Each stake's entry stores it as `terms`.

Never change how it is computed: the audit and `verify_round` compare it with stored hashes.
"""

import hashlib
from collections.abc import Callable
from typing import Any

from casino import signing


def deal_hash(game: str, rules: Any, commitment: str, client_seed: str) -> str:
    return hashlib.sha256(signing.canonical([game, rules, commitment, client_seed])).hexdigest()


def deal_hasher(game: str, rules: Any) -> Callable[[str, str], str]:
    """`deal_hash` for many rounds of one rule set. It writes the rules as JSON only once."""
    start = signing.canonical([game, rules]).removesuffix(b"]")

    def hash_deal(commitment: str, client_seed: str) -> str:
        seeds = signing.canonical(commitment), signing.canonical(client_seed)
        return hashlib.sha256(b"%s,%s,%s]" % (start, *seeds)).hexdigest()

    return hash_deal
