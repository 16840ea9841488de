"""Lifting a closure, and taking a currency off a tier."""

from django.db import transaction

from casino import database
from casino.changes import review
from casino.changes.edit import Edit
from casino.changes.models import ChangeRequest
from games.models import Closure, TierLimit


@transaction.atomic
def lift(closure: Closure, *, by: str, reason: str) -> ChangeRequest | None:
    """Return a waiting request instead, if a table with unusual rules would take real money."""
    database.take_turns(review.EDITS)
    edits = [
        Edit(it, "closure_lifted", it.game or "casino", {"reason": it.reason}, delete=True)
        for it in Closure.objects.filter(pk=closure.pk)  # It may have been lifted already.
    ]
    return review.submit(edits, by=by, reason=reason)


@transaction.atomic
def take_off(limit: TierLimit, *, by: str, reason: str) -> None:
    """The tier's tables deal no more in this currency. Open rounds can still be finished."""
    database.take_turns(review.EDITS)
    for it in TierLimit.objects.filter(pk=limit.pk):  # It may have been taken off already.
        spell = it.currency.spell
        before = {"minimum": spell(it.minimum), "maximum": spell(it.maximum)}
        edit = Edit(it, "tier_limit_removed", it.tier.slug, before, delete=True)
        review.make_alone([edit], by=by, reason=reason)
