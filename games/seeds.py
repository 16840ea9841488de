"""Server seeds. The database holds a salt; the key that makes a seed of it is kept elsewhere."""

import hashlib
import hmac
import secrets
from functools import cache
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from casino.players import accounts
from casino.refusals import Unavailable
from games.engine import shuffle
from games.models import NextSeed, Round


@cache
def key_id(key: str) -> str:
    return hashlib.sha256(f"seed key id:{key}".encode()).hexdigest()[:16]


def draw(player_id: UUID, *, dealt: int = 0) -> NextSeed:
    """A fresh seed under the newest key, not yet saved."""
    key, salt = settings.SEED_KEYS[0], secrets.token_hex(32)
    commitment = shuffle.commitment(_derive(key, player_id, salt))
    return NextSeed(
        player_id=player_id, key_id=key_id(key), salt=salt, commitment=commitment, dealt=dealt
    )


def next_seed(player_id: UUID) -> NextSeed:
    if seed := NextSeed.objects.filter(player=player_id).first():
        return seed
    with accounts.locked(player_id):
        seed = NextSeed.objects.filter(player=player_id).first() or draw(player_id)
        seed.save()
    return seed


def server_seed(seed: NextSeed | Round) -> str:
    """Derive the server seed. A wrong key fails the commitment check, and so deals no cards."""
    for key in settings.SEED_KEYS:
        if key_id(key) == seed.key_id:
            secret = _derive(key, seed.player_id, seed.salt)
            if shuffle.commitment(secret) != seed.commitment:
                raise Unavailable("seed_mismatch", "The seed does not match its commitment.")
            return secret
    raise _missing(seed.key_id)


def require_keys(seeds: QuerySet[NextSeed] | QuerySet[Round]) -> None:
    others = seeds.exclude(key_id__in=[key_id(key) for key in settings.SEED_KEYS])
    for unknown in others.values_list("key_id", flat=True)[:1]:
        raise _missing(unknown)


def redraw(seeds: QuerySet[NextSeed]) -> int:
    """Replace these seeds. A deal that names an old commitment is then refused."""
    player_ids = list(seeds.values_list("player", flat=True))
    for player_id in player_ids:
        with accounts.locked(player_id):
            draw(player_id).save(update_fields=["key_id", "salt", "commitment"])
    return len(player_ids)


def _missing(key_id: str) -> Unavailable:
    detail = f"This server lacks seed key {key_id}, which is in use. See CASINO_SEED_KEYS."
    return Unavailable("seed_key_missing", detail)


def _derive(key: str, player_id: UUID, salt: str) -> str:
    # The player's id is part of the input. Otherwise someone could copy another player's salt to
    # their own account, finish a round there, and learn the other player's seed.
    return hmac.digest(key.encode(), f"{player_id}:{salt}".encode(), "sha256").hex()
