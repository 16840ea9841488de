"""Checks a set of rules against the fields that its game defines.

>>> from games.engine import red_dog
>>> check(red_dog, red_dog.DEFAULT_RULES | {"decks": 0})
Traceback (most recent call last):
games.engine.rules.RulesError: decks must be a whole number from 1 to 8.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.game import Game, RuleField


class RulesError(ValueError):
    pass


def flatten(game: Game, rules: Any) -> dict[str, Any]:
    """The value of each field by its name, such as "spread_pays.3". None where there is none."""
    values = {}
    for rule_field in game.RULE_FIELDS:
        value = rules
        for key in rule_field.path:
            value = value.get(key) if isinstance(value, dict) else None
        values[rule_field.name] = value
    return values


def spots(game: Game, rules: Any) -> list[str]:
    """The opening spots that these rules offer."""
    left_out = _left_out(game, flatten(game, rules))
    return [spot for spot in game.OPENING_SPOTS if spot not in left_out]


def assemble(game: Game, values: Mapping[str, Any]) -> dict[str, Any]:
    """Build nested rules from the values by field name, and check each. This undoes `flatten`."""
    left_out = _left_out(game, values)
    return _nest([it for it in game.RULE_FIELDS if it.spot not in left_out], values)


def check(game: Game, rules: Any) -> None:
    """Check new rules, which must have every required field and no unknown one."""
    if rules != assemble(game, flatten(game, rules)):
        raise _wrong_fields(game)


def check_old(game: Game, rules: Any) -> None:
    """Check a played round's rules. They lack any pay table or field that the game gained later."""
    given = [it for it in game.RULE_FIELDS if isinstance(rules, dict) and it.path[0] in rules]
    if rules != _nest(given, flatten(game, rules)):
        raise _wrong_fields(game)


def _nest(rule_fields: Iterable[RuleField], values: Mapping[str, Any]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for rule_field in rule_fields:
        *tables, line = rule_field.path
        place = rules
        for table in tables:
            place = place.setdefault(table, {})
        value = values.get(rule_field.name)
        if value is not None or not rule_field.optional:
            place[line] = _allowed(rule_field, value)
    return rules


def _left_out(game: Game, values: Mapping[str, Any]) -> set[str]:
    """The side bets for which no field is set."""
    side_bets = {rule_field.spot for rule_field in game.RULE_FIELDS if rule_field.spot}
    return side_bets - {it.spot for it in game.RULE_FIELDS if values.get(it.name)}


def _wrong_fields(game: Game) -> RulesError:
    names = ", ".join(rule_field.name for rule_field in game.RULE_FIELDS)
    return RulesError(f"The rules of {game.NAME} take these fields and no others: {names}.")


def _allowed(rule_field: RuleField, value: Any) -> Any:
    if isinstance(rule_field.allowed, tuple):
        if value not in rule_field.allowed:
            raise RulesError(f"{rule_field.name} must be one of {', '.join(rule_field.allowed)}.")
    elif not isinstance(rule_field.allowed, range):
        if not isinstance(value, bool):
            raise RulesError(f"{rule_field.name} must be true or false.")
    elif type(value) is not int or value not in rule_field.allowed:
        least, most = rule_field.allowed[0], rule_field.allowed[-1]
        raise RulesError(f"{rule_field.name} must be a whole number from {least} to {most}.")
    return value
