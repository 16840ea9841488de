"""Finds players, changes their status, VIP flag and self-exclusion, and locks their rows."""

import secrets
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import UUID

from django.db import connection
from django.db.models import Q, QuerySet

from casino import outbox
from casino.api.times import FOREVER
from casino.database import plain_sql
from casino.event_log import events
from casino.ids import as_id
from casino.operators import isolation
from casino.players import external_ids, protection_log
from casino.players.models import Player, PlaySession
from casino.refusals import Conflict, Forbidden, Meta, NotFound

PLAYER = plain_sql.Columns(
    Player, "p", "id operator vip demo_currency reminder_minutes status excluded_until erased_at"
)
# With NO KEY, other transactions can still insert rows with a foreign key to the locked player.
LOCK = f"SELECT {PLAYER} FROM players_player p WHERE id = :id FOR NO KEY UPDATE"


class Busy(Exception):
    """Another transaction holds the player's lock, and the caller chose not to wait."""


@contextmanager
def locked(player_id: UUID, *, wait: bool = True) -> Iterator[Player]:
    """Open a transaction, and lock the player's row. Hold this lock to move a player's money.

    Staff's money requests lock the member of staff's row before this one (`backoffice.approvals`).

    Read everything else, the clock included, once the lock is held. A statement that both locked
    the player and read other tables would see those as they were before it waited. On SQLite one
    transaction writes at a time, so the transaction is itself the lock.

    With `wait` off, raise Busy at once if another transaction holds the row. Code that is confined
    to an operator finds only that operator's players.
    """
    skip = not wait and connection.vendor == "postgresql"
    with plain_sql.atomic():
        rows = plain_sql.run(f"{LOCK} SKIP LOCKED" if skip else LOCK, id=plain_sql.uuid(player_id))
        if not rows:
            if skip and Player.objects.filter(pk=player_id).exists():
                raise Busy
            raise NotFound("player")
        player = PLAYER.read(rows[0])
        if isolation.current() not in (None, player.operator_id):
            raise NotFound("player")
        yield player


def find(player_id: UUID) -> Player:
    try:
        return Player.objects.get(pk=player_id)
    except Player.DoesNotExist:
        raise NotFound("player") from None


def named(text: str) -> list[Player]:
    """The players who have this text as their username, external id or id."""
    key = external_ids.canonical(text)
    matches = Q(username_key=username_key(text)) | Q(external_key=key) | Q(pk=as_id(text))
    return list(Player.objects.filter(matches))


def with_external_id(operator: str, external_id: str) -> Player | None:
    return with_external_ids(operator, [external_id]).get(external_id)


def with_external_ids(operator: str, asked: Collection[str]) -> dict[str, Player]:
    """The player whom each id names, if any. Of twins, that is the one who is spelt the same."""
    keys = {it: external_ids.canonical(it) for it in asked}
    players = Player.objects.filter(operator=operator, external_key__in=keys.values())
    spelt = {it.external_id: it for it in players.order_by("-twin")}
    first = {it.external_key: it for it in spelt.values()}
    return {it: spelt.get(it) or first[key] for it, key in keys.items() if key in first}


def username_key(username: str) -> str:
    """The same for names that differ only in letter case, or in how Unicode spells them."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).casefold())


def made_up_username() -> str:
    """For a player who has none. It says nothing about them."""
    return f"player-{secrets.token_hex(8)}"


def amend(
    player_id: UUID,
    *,
    vip: bool | None = None,
    status: str | None = None,
    by: str,
    reason: str = "",
) -> Player:
    with locked(player_id) as player:
        require_not_erased(player)
        before = {"vip": player.vip, "status": player.status}
        player.vip = player.vip if vip is None else vip
        player.status = status or player.status
        after = {"vip": player.vip, "status": player.status}
        if after != before:
            player.save(update_fields=["vip", "status"])
            events.record(
                "player_changed",
                by=by,
                player_id=player_id,
                reason=reason,
                before=before,
                after=after,
            )
            outbox.publish(outbox.Type.PLAYER_CHANGED, player_id, **after)
        if status:
            protection_log.write(player)
    return player


def remind_every(player: Player, minutes: int | None) -> None:
    """Take a launch's interval between reminders. Call it under the player's lock.

    It replaces the last launch's from the next session on, and can only shorten this one's.
    """
    if minutes != player.reminder_minutes:
        player.reminder_minutes = minutes
        player.save(update_fields=["reminder_minutes"])
    if minutes:
        longer = PlaySession.objects.filter(player=player).exclude(reminder_minutes__lte=minutes)
        longer.update(reminder_minutes=minutes)


def exclude_until(player_id: UUID, until: datetime, *, by: str, reason: str = "") -> Player:
    """Self-exclude until a time, unless an exclusion ends later.

    For a player who may hold free bets, call `play.exclusions` instead.
    """
    with locked(player_id) as player:
        require_not_erased(player)
        before = {"until": player.excluded_until}
        player.excluded_until = max(until, player.excluded_until or until)
        # A retry is logged too, since the first try may have committed without hearing so.
        protection_log.write(player)
        if until == before["until"]:
            return player
        player.save(update_fields=["excluded_until"])
        after = {"until": player.excluded_until}
        events.record(
            "exclusion", by=by, player_id=player_id, reason=reason, before=before, after=after
        )
        if after != before:
            end = None if until == FOREVER else until
            outbox.publish(outbox.Type.PLAYER_EXCLUDED, player_id, until=end)
        for twin in twins_of(player).exclude(excluded_until__gte=until):
            exclude_until(twin.id, until, by=events.SYSTEM, reason="The same GUID is excluded.")
    return player


def twins_of(player: Player) -> QuerySet[Player]:
    """Those who have this player's GUID, in any letter case."""
    key = Player.objects.filter(pk=player.id).values("external_key")
    return Player.objects.filter(operator=player.operator_id, external_key__in=key)


def require_not_erased(player: Player) -> None:
    if player.erased_at:
        raise Conflict("player_erased", "This player has been erased. Make a new one.")


def require_good_standing(player: Player, now: datetime) -> None:
    """Refuse an erased, blocked or self-excluded player.

    This is checked before a deal, a deposit or a refill, and never before a decision or a
    withdrawal.
    """
    require_not_erased(player)
    if player.status == Player.Status.BLOCKED:
        raise Forbidden("player_blocked", "This player is blocked.")
    if player.is_excluded(now):
        until = player.excluded_until
        length = "indefinitely" if until == FOREVER else f"until {until:%Y-%m-%d %H:%M} UTC"
        meta: Meta = {"until": until} if until and until != FOREVER else {}
        raise Forbidden("self_excluded", f"This player is self-excluded {length}.", meta=meta)
