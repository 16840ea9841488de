"""Saving a rule set, and putting one on tables."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from casino.changes import review
from casino.changes.edit import Edit
from casino.changes.models import ChangeRequest
from casino.event_log import events
from casino.operators.models import HOUSE
from casino.refusals import Invalid
from games.engine import odds
from games.engine.game import Game
from games.models import RuleSet, Table


@transaction.atomic
def create(
    name: str, game: Game, rules: Any, *, by: str, confirmed: bool = False, reason: str = ""
) -> RuleSet:
    accepted = _accepted(odds.warnings(game, rules, odds.house_edges(game, rules)), confirmed)
    rule_set = RuleSet.objects.create(name=name, game=game.SLUG, rules=rules)
    after = _described(rule_set) | {"rules": rules, "confirmed": accepted}
    events.record(
        "rule_set_created", by=by, subject=name, reason=reason, after=after, operator=HOUSE
    )
    return rule_set


def put_on(
    rule_set: RuleSet, tables: Iterable[Table], *, by: str, reason: str, confirmed: bool = False
) -> ChangeRequest | None:
    """Use these rules for the tables' new deals. Open rounds keep their own.

    If a second person must approve, no table changes, and the waiting request is returned.
    """
    accepted = _accepted(rule_set.warnings(), confirmed)
    after, edits = _described(rule_set) | {"confirmed": accepted}, []
    with review.edit_lock():
        chosen = Table.objects.filter(id__in=[it.id for it in tables]).exclude(rule_set=rule_set)
        for table in chosen.select_for_update(no_key=True).order_by("id"):
            _require_payable(rule_set, table)
            before, table.rule_set = _described(table.rule_set), rule_set
            edits.append(Edit(table, "rules_changed", table.slug, before, after))
        return review.submit(edits, by=by, reason=reason)


def _accepted(warnings: list[str], confirmed: bool) -> list[str]:
    if warnings and not confirmed:
        raise Invalid("required", f"{' '.join(warnings)} Confirm that you mean it.", "confirmed")
    return warnings


def _require_payable(rule_set: RuleSet, table: Table) -> None:
    try:
        rule_set.validate_tier(table.tier)
    except ValidationError as fault:
        detail = f"{fault.message} Lower the odds, or the maximum of {table}."
        raise Invalid("max_value", detail, "tables") from None


def _described(rule_set: RuleSet) -> dict[str, Any]:
    return {"rule_set": rule_set.id, "name": rule_set.name, "house_edge": rule_set.edges}
