"""Ed25519 signatures over JSON documents. Checking one needs no settings and no database."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings


class Signature(TypedDict):
    """Ed25519, in hex."""

    public_key: str
    value: str


def canonical(document: Any) -> bytes:
    """The same bytes however the JSON was indented or ordered. Signatures depend on this."""
    return json.dumps(document, sort_keys=True, separators=(",", ":")).encode()


def public_keys() -> list[str]:
    """The house's keys: the one that signs now, then the retired ones."""
    return [_private(key).public_key().public_bytes_raw().hex() for key in settings.SIGNING_KEYS]


def sign(purpose: str, document: Mapping[str, Any]) -> Signature:
    key = _private(settings.SIGNING_KEYS[0])
    return Signature(
        public_key=key.public_key().public_bytes_raw().hex(),
        value=key.sign(_message(purpose, document)).hex(),
    )


def verify(purpose: str, document: Mapping[str, Any], signature: Any) -> bool:
    """Whether the signature is valid for the key that it names. The caller must vet that key."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["public_key"]))
        key.verify(bytes.fromhex(signature["value"]), _message(purpose, document))
    except (InvalidSignature, LookupError, TypeError, ValueError):
        return False
    return True


def _private(key: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(key.encode()).digest())


def _message(purpose: str, document: Mapping[str, Any]) -> bytes:
    # The purpose keeps a signed receipt from passing for a signed checkpoint.
    return purpose.encode() + b"\n" + canonical(document)
