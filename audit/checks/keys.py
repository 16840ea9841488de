"""Which signatures an audit takes for the house's."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings

from casino import signing

FOREIGN_KEY = "It is signed with a key that is not the house's."


class TrustedKeys:
    """The keys that the house holds or has retired, and those that an auditor has pinned."""

    def __init__(self, pinned: Iterable[str] = ()) -> None:
        # Each public key, and the number of the last checkpoint for which it is valid, if any.
        self.until: dict[str, int | None] = dict.fromkeys([*signing.public_keys(), *pinned])
        self.until |= settings.RETIRED_SIGNING_KEYS

    def fault_in(self, signature: Any, *, at_checkpoint: int) -> str | None:
        """Why the key of this valid signature is not to be trusted, if it is not."""
        if signature["public_key"] not in self.until:
            return FOREIGN_KEY
        last = self.until[signature["public_key"]]
        if last is not None and at_checkpoint > last:
            return f"It is signed with a key that was retired after checkpoint {last}."
        return None
