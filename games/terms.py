import hashlib
from typing import Any

from casino import signing


def terms_of(game: str, rules: Any, commitment: str, client_seed: str) -> str:
    """The hash of all that fixes a round's cards and payouts, which each stake's entry stores.

    Never change how this is computed: the audit and `verify_round` compare it with stored hashes.
    """
    return hashlib.sha256(signing.canonical([game, rules, commitment, client_seed])).hexdigest()
