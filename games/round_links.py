"""A link shows one round to whoever has it. It is signed and not stored, and it expires."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.core.signing import BadSignature, Signer
from django.utils import timezone

from casino.event_log import events
from games.models import Round

USUAL_DAYS, MOST_DAYS = 7, 90
SALT = "round link"


@dataclass(frozen=True)
class Link:
    round_id: UUID
    expires_at: datetime

    is_authenticated = True  # DRF asks this of a credential.

    def path(self, operator: str) -> str:
        """The code follows a "#", so that no server's log and no Referer holds it."""
        code = Signer(salt=SALT, sep=".").sign(
            f"{self.round_id.hex}.{self.expires_at.timestamp():.0f}"
        )
        return f"/play/{operator}/round#{code}"


def make(round: Round, days: int, *, by: str, reason: str = "") -> Link:
    """A link that anyone but the player makes goes in the event log."""
    link = Link(round.id, timezone.now().replace(microsecond=0) + timedelta(days=days))
    if by != events.PLAYER:
        events.record(
            "round_link_made",
            by=by,
            player_id=round.player_id,
            subject=str(round.id),
            reason=reason,
            after={"expires_at": link.expires_at.isoformat()},
        )
    return link


def read(code: str) -> Link | None:
    """None unless the house made it, and it has not expired."""
    try:
        round_id, expiry = Signer(salt=SALT, sep=".").unsign(code).split(".")
    except BadSignature:
        return None
    link = Link(UUID(round_id), datetime.fromtimestamp(int(expiry), UTC))
    return link if timezone.now() < link.expires_at else None
