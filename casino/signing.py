"""Ed25519 signatures, mostly over JSON. Checking one needs no settings and no database."""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Any, TypedDict

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.conf import settings

_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


class Signature(TypedDict):
    """Ed25519, in hex."""

    public_key: str
    value: str


def canonical(document: Any) -> bytes:
    """The same bytes however the JSON was indented or ordered. Signatures depend on this."""
    return _encode(document).encode()


def public_keys() -> list[str]:
    """The house's keys: the one that signs now, then the retired ones."""
    return [_private(key).public_key().public_bytes_raw().hex() for key in settings.SIGNING_KEYS]


def trusted_keys() -> list[str]:
    """The house's keys, less any that has leaked."""
    return [key for key in public_keys() if key not in settings.RETIRED_SIGNING_KEYS]


def is_public_key(text: Any) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("[0-9a-f]{64}", text))


def sign(purpose: str, document: Mapping[str, Any]) -> Signature:
    key = _private(settings.SIGNING_KEYS[0])
    return Signature(
        public_key=key.public_key().public_bytes_raw().hex(),
        value=key.sign(_message(purpose, document)).hex(),
    )


def verify(purpose: str, document: Mapping[str, Any], signature: Any) -> bool:
    """Whether the signature is valid for the key that it names. The caller must vet that key."""
    try:
        value = bytes.fromhex(signature["value"])
        return verify_bytes(signature["public_key"], _message(purpose, document), value)
    except (LookupError, TypeError, ValueError):
        return False


def sign_with_each_key(message: bytes) -> dict[str, bytes]:
    """Signatures by public key. The message must end in a line feed, which no document's does."""
    keys = map(_private, settings.SIGNING_KEYS)
    return {key.public_key().public_bytes_raw().hex(): key.sign(message) for key in keys}


def verify_bytes(public_key: str, message: bytes, signature: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def _private(key: str) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(hashlib.sha256(key.encode()).digest())


def _message(purpose: str, document: Mapping[str, Any]) -> bytes:
    # The purpose keeps a signed receipt from passing for a signed checkpoint.
    return purpose.encode() + b"\n" + canonical(document)
