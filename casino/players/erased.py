"""Recognises the external id of an erased player, by a keyed hash.

The key is random, and is stored encrypted under the seed keys. So a copy of the database cannot be
tested against guesses, a rotation changes no hash, and a server with the wrong keys refuses where
it would otherwise recognise nobody.
"""

import hashlib
import hmac
import secrets
from collections import defaultdict
from collections.abc import Iterable

from django.db.models.functions import Coalesce

from casino import encryption
from casino.players.external_ids import GUID, canonical
from casino.players.models import ErasureKey, Player
from casino.refusals import Unavailable

# The stand-in for a player who was lost in a restore has a hash too, without having been erased.
IN_ORDER = (Coalesce("erased_at", "created_at"), "id")


def mark(operator: str, external_id: str) -> str:
    """The hash to keep of an id that is being erased."""
    return mark_digest(digest(operator, canonical(external_id)))


def mark_digest(digest: str) -> str:
    fresh = {"encrypted": encryption.encrypt(secrets.token_hex(32))}
    stored, _ = ErasureKey.objects.get_or_create(pk=1, defaults=fresh)
    return keyed(_read(stored), digest)


def find(operator: str, external_ids: Iterable[str]) -> dict[str, list[Player]]:
    """The erased players who had each of these ids, in order of erasure. Other ids are left out."""
    stored = ErasureKey.objects.first()
    if stored is None:
        return {}
    key, asked = _read(stored), defaultdict(list)
    for external_id in set(external_ids):
        for spelling in spellings(external_id):
            asked[keyed(key, digest(operator, spelling))].append(external_id)
    found = defaultdict(list)
    for player in Player.objects.filter(external_id_hash__in=asked).order_by(*IN_ORDER):
        for external_id in asked[player.external_id_hash or ""]:
            found[external_id].append(player)
    return dict(found)


def require_key() -> None:
    """Refuse if the key cannot be decrypted, since no player with an external id could be made."""
    for stored in ErasureKey.objects.all():
        _read(stored)


def spellings(external_id: str) -> set[str]:
    """The spellings to look for. Release 2 hashed a GUID in whichever case it was given."""
    others = (external_id.lower(), external_id.upper()) if GUID.match(external_id) else ()
    return {external_id, *others}


def digest(operator: str, external_id: str) -> str:
    """The unkeyed hash that release 2 stored. Never change it or `keyed`: exclusions need them."""
    return hashlib.sha256(f"erased external id:{operator}:{external_id}".encode()).hexdigest()


def keyed(key: str, digest: str) -> str:
    return hmac.digest(key.encode(), digest.encode(), "sha256").hex()


def _read(stored: ErasureKey) -> str:
    try:
        return encryption.decrypt(stored.encrypted)
    except encryption.KeyMissing:
        detail = "This server lacks the seed key that tells erased players. See CASINO_SEED_KEYS."
        raise Unavailable("seed_key_missing", detail) from None
