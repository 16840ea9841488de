"""Changes to tables, tier limits and closures.

A function that returns a request has changed nothing: the request waits for a second person.
Each reads its row under the lock on edits, so that it undoes nobody else's change.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError

from casino.changes import review
from casino.changes.edit import Edit, values_of
from casino.changes.models import ChangeRequest
from casino.refusals import Invalid
from games.models import Closure, Table, TierLimit


@review.edit_lock()
def change_table(
    table: Table, changes: dict[str, Any], *, by: str, reason: str
) -> ChangeRequest | None:
    table = Table.objects.get(pk=table.pk)
    if changes.get("tier", table.tier) != table.tier:
        with _as_refusal("tier"):
            table.rule_set.validate_tier(changes["tier"])
    was = values_of(table)
    for name, value in changes.items():
        setattr(table, name, value)
    edit = Edit.between(was, values_of(table), table, table.slug)
    return review.submit([edit], by=by, reason=reason) if edit else None


@review.edit_lock()
def set_limit(limit: TierLimit, *, by: str, reason: str) -> ChangeRequest | None:
    edit = limit_edit(limit)
    return review.submit([edit], by=by, reason=reason) if edit else None


def limit_edit(limit: TierLimit) -> Edit | None:
    """The edit that saves a new limit, in place of any that its tier has in its currency.

    If it has no maximum for side bets, the old one stays. One equal to the maximum removes that.
    """
    was, stored = {}, limit.tier.limits.filter(currency=limit.currency).first()
    if stored:
        limit.pk, was = stored.pk, stakes_of(stored)
    if limit.side_maximum == limit.maximum:
        limit.side_maximum = None
    elif stored and stored.side_maximum and not limit.side_maximum:
        limit.side_maximum = min(stored.side_maximum, limit.maximum)
    with _as_refusal("maximum"):
        limit.validate_stakes()
    return Edit.between(was, stakes_of(limit), limit, limit.tier.slug)


@review.edit_lock()
def remove_limit(limit: TierLimit, *, by: str, reason: str) -> None:
    """Stop a tier's tables dealing in a currency. Open rounds can still be finished."""
    for it in TierLimit.objects.filter(pk=limit.pk):  # It may have been removed already.
        edit = Edit(it, "tier_limit_removed", it.tier.slug, stakes_of(it), delete=True)
        review.apply([edit], by=by, reason=reason)


@review.edit_lock()
def close(game: str, *, by: str, reason: str) -> tuple[Closure, bool]:
    """Close a game, or all if it is empty. Return the closure, and whether it was there already."""
    if earlier := Closure.objects.filter(game=game).first():
        return earlier, True
    closure = Closure(game=game, reason=reason)
    edit = Edit(closure, "closure_added", closure.subject, after=values_of(closure))
    review.apply([edit], by=by, reason=reason)
    return closure, False


@review.edit_lock()
def reopen(closure: Closure, *, by: str, reason: str) -> ChangeRequest | None:
    edits = [
        Edit(it, "closure_lifted", it.subject, {"reason": it.reason}, delete=True)
        for it in Closure.objects.filter(pk=closure.pk)  # It may have been lifted already.
    ]
    return review.submit(edits, by=by, reason=reason)


def stakes_of(limit: TierLimit) -> dict[str, Any]:
    """A limit, as the event log keeps it."""
    money = limit.currency.format_with_code
    side = limit.side_maximum and money(limit.side_maximum)
    return {"minimum": money(limit.minimum), "maximum": money(limit.maximum), "side_maximum": side}


@contextmanager
def _as_refusal(attr: str) -> Iterator[None]:
    """Turn a model's validation error into a refusal. It blames `attr`, unless it names a field."""
    try:
        yield
    except ValidationError as fault:
        named = next(iter(getattr(fault, "error_dict", ())), attr)
        raise Invalid("max_value", fault.messages[0], named) from None
