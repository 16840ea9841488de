"""Puts back the exclusions, blocks and erasures that a log has and a restored database lacks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from backoffice import erasure
from casino.api.times import BEGINNING
from casino.event_log import events
from casino.event_log.models import Event
from casino.operators.models import Operator
from casino.players import accounts, erased, protection_log
from casino.players.models import Player
from casino.players.protection_log import Protection
from casino.refusals import Invalid, Refusal
from games.models import Round
from play import exclusions
from wallets import limits

REASON = "It was lost in a restore, and found in the service's log."


def last_known_moment() -> datetime:
    """Whatever was lost came later. The system's events do not count, since a restore adds some."""
    recorded = Event.objects.exclude(actor=events.SYSTEM), Round.objects.all()
    times = (it.order_by("created_at").values_list("created_at", flat=True) for it in recorded)
    return max(it.last() or BEGINNING for it in times)


def put_back(logged: Collection[Protection]) -> Iterator[tuple[Protection, str]]:
    """Yield each that was lost, and why it still is, if it is."""
    holders = _holders(logged)
    for protection in sorted(logged):
        try:
            with protection_log.paused():
                # Apart, so that an exclusion holds even if the erasure is refused.
                was_lost = _restrict(protection, holders[protection.digest]) | _erase(protection)
        except Refusal as refusal:
            yield protection, refusal.detail
        else:
            if was_lost:
                yield protection, ""


def _holders(logged: Collection[Protection]) -> dict[str, list[UUID]]:
    """The players who now have these external ids. A hash cannot be looked up, so try them all."""
    holders: dict[str, list[UUID]] = defaultdict(list, {it.digest: [] for it in logged})
    players = Player.objects.filter(operator__in={it.operator for it in logged})
    for id, operator, key in players.values_list("id", "operator", "external_key").iterator():
        if (digest := protection_log.digest_of(operator, key)) and digest in holders:
            holders[digest].append(id)
    return holders


@transaction.atomic
def _restrict(logged: Protection, holders: list[UUID]) -> bool:
    """Exclude and block the player, and any other account that has their external id."""
    player, now = Player.objects.filter(pk=logged.player).first(), timezone.now()
    exclude = logged.until > max(now, (player and player.excluded_until) or now)
    block = logged.blocked and (player is None or _lacks_block(player, logged.at))
    # Of a lost account that was erased, only the hash is wanted.
    is_new = player is None and (exclude or block or bool(logged.erased and logged.digest))
    if is_new:
        _stand_in(logged)
    others = Player.objects.filter(pk__in=holders, erased_at=None).values_list("id", flat=True)
    for id in {logged.player, *others}:
        if exclude:
            exclusions.exclude(id, logged.until, by=events.SYSTEM, reason=REASON)
        if block:
            accounts.amend(id, status=Player.Status.BLOCKED, by=events.SYSTEM, reason=REASON)
    return exclude or block or is_new


def _lacks_block(player: Player, at: datetime) -> bool:
    """Not if the database knows of a later change, which may have lifted it."""
    later = player.events.filter(action="player_changed", created_at__gt=at)
    return player.status != Player.Status.BLOCKED and not later.exists()


def _stand_in(logged: Protection) -> None:
    """An empty account for a lost player. `grants.carry_over` finds it, as it does erased ones."""
    if not Operator.objects.filter(pk=logged.operator).exists():
        raise Invalid("does_not_exist", "Its operator was lost too. Add that, and run this again.")
    if not logged.digest:
        raise Invalid(
            "does_not_exist", "The account was lost, and had no external id to know it by."
        )
    name, hashed = accounts.made_up_username(), erased.mark_digest(logged.digest)
    earlier = Player.objects.filter(external_id_hash=hashed).order_by(*erased.IN_ORDER).last()
    player = Player.objects.create(
        id=logged.player,
        operator_id=logged.operator,
        username=name,
        username_key=name,
        password=make_password(None),
        external_id_hash=hashed,
    )
    after = {"vip": False}
    events.record("player_created", by=events.SYSTEM, player_id=player.id, after=after)
    if earlier:  # Only the last account's limits carry over, and now that is this one.
        limits.carry_over(earlier, player, reason=REASON)


def _erase(logged: Protection) -> bool:
    is_due = logged.erased and Player.objects.filter(pk=logged.player, erased_at=None).exists()
    if is_due:
        erasure.erase_player(logged.player, by=events.SYSTEM, reason=REASON)
    return is_due
