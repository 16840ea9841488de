"""Gives a promotion's grants, a batch of players at a time, so that play is never held up long."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TypeVar
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from casino.database import plain_sql
from casino.players.models import Player
from casino.refusals import Refusal
from free_bets import granting, terms
from free_bets.models import Grant, Promotion

T = TypeVar("T")

BATCH = 500
HAS_IT = "Have it already"
# Why a player is left out, by the refusal's code.
CAUSES = {
    "player_blocked": "Blocked",
    "self_excluded": "Self-excluded",
    "player_erased": "Erased",
    "vip_only": "Not a VIP",
}


def in_batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def reference_for(promotion: Promotion, player: Player) -> str:
    """The same for every promotion of one name, so that no player gets that promotion twice."""
    return f"{promotion.reference}:{player.id}"


def sort_out(promotion: Promotion, players: Sequence[Player]) -> dict[str | None, list[Player]]:
    """The players by why they are left out. Those under None are to have a grant."""
    found: defaultdict[str | None, list[Player]] = defaultdict(list)
    tables, now = terms.tables_of(promotion), timezone.now()
    for batch in in_batches(players):
        references = {reference_for(promotion, it): it for it in batch}
        given = Grant.objects.filter(reference__in=references).values_list("operator", "reference")
        taken = set(given)
        for reference, player in references.items():
            try:
                terms.require_eligible(player, tables, now)
            except Refusal as refusal:
                found[CAUSES[refusal.code]].append(player)
            else:
                found[HAS_IT if (player.operator_id, reference) in taken else None].append(player)
    return found


def unfinished() -> QuerySet[Promotion]:
    approved = Promotion.objects.filter(status=Promotion.Status.DONE, cancelled_at=None)
    return approved.filter(position__lt=F("size"), expires_at__gt=timezone.now())


def grant_next(id: UUID) -> bool:
    """Take the next batch of players, and return whether any had their turn.

    It waits for no lock: the batch ends before a player who is busy. It also pauses while the
    brand's policy allows no free bets.
    """
    with plain_sql.atomic():
        promotion = unfinished().filter(id=id).select_for_update(skip_locked=True).first()
        if not (promotion and promotion.operator.free_bets):
            return False
        due = [UUID(it) for it in promotion.players[promotion.position :][:BATCH]]
        free = Player.objects.select_for_update(skip_locked=True, no_key=True).in_bulk(due)
        players = [free[it] for it in takewhile(free.__contains__, due)]
        grants = [_grant_for(promotion, it) for it in sort_out(promotion, players)[None]]
        granting.save_all(grants, by=promotion.actor)
        promotion.position += len(players)
        promotion.save(update_fields=["position"])
    return bool(players)


def _grant_for(promotion: Promotion, player: Player) -> Grant:
    grant = Grant(
        promotion=promotion,
        operator_id=promotion.operator_id,
        player=player,
        reference=reference_for(promotion, player),
        **promotion.terms,
    )
    grant.currency = promotion.currency
    return grant
