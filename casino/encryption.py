"""Encrypts the secrets that we must read back, so that a copy of the database gives none away.

The keys are derived from the seed keys. Every node has those already, they are kept outside the
database, and an old one stays listed after a rotation.
"""

import base64
import hmac

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings

PURPOSE = b"casino: stored secrets"  # No seed is derived from this text.


class KeyMissing(Exception):
    pass


def encrypt(secret: str) -> str:
    """Under the newest key."""
    return _keys().encrypt(secret.encode()).decode()


def decrypt(stored: str) -> str:
    try:
        return _keys().decrypt(stored).decode()
    except InvalidToken:
        detail = "Its secret cannot be read: CASINO_SEED_KEYS lacks the key that encrypted it."
        raise KeyMissing(detail) from None


def _keys() -> MultiFernet:
    derived = (hmac.digest(key.encode(), PURPOSE, "sha256") for key in settings.SEED_KEYS)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in derived])
