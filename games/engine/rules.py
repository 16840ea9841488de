"""Holds a set of rules to its game's terms.

>>> from games.engine import red_dog
>>> check(red_dog, red_dog.DEFAULT_RULES | {"decks": 0})
Traceback (most recent call last):
games.engine.rules.RulesError: decks must be a whole number from 1 to 8.
"""

from collections.abc import Mapping
from typing import Any

from games.engine.game import Game, Term


class RulesError(ValueError):
    pass


def name(term: Term) -> str:
    return ".".join(term.path)


def flatten(game: Game, rules: Any) -> dict[str, Any]:
    """The value of each term by its name, such as "spread_pays.3". None where there is none."""
    values = {}
    for term in game.TERMS:
        value = rules
        for key in term.path:
            value = value.get(key) if isinstance(value, dict) else None
        values[name(term)] = value
    return values


def assemble(game: Game, values: Mapping[str, Any]) -> dict[str, Any]:
    """The rules with these values, checked. It undoes `flatten`."""
    rules: dict[str, Any] = {}
    for term in game.TERMS:
        *tables, line = term.path
        place = rules
        for table in tables:
            place = place.setdefault(table, {})
        value = values.get(name(term))
        if value is not None or not term.optional:
            place[line] = _allowed(term, value)
    return rules


def check(game: Game, rules: Any) -> None:
    if rules != assemble(game, flatten(game, rules)):
        names = ", ".join(map(name, game.TERMS))
        raise RulesError(f"The rules of {game.NAME} take these terms and no others: {names}.")


def _allowed(term: Term, value: Any) -> Any:
    if not isinstance(term.allowed, range):
        if not isinstance(value, bool):
            raise RulesError(f"{name(term)} must be true or false.")
    elif type(value) is not int or value not in term.allowed:
        least, most = term.allowed[0], term.allowed[-1]
        raise RulesError(f"{name(term)} must be a whole number from {least} to {most}.")
    return value
