"""Checks a set of rules against its game's terms.

>>> from games.engine import red_dog
>>> check(red_dog, red_dog.DEFAULT_RULES | {"decks": 0})
Traceback (most recent call last):
games.engine.rules.RulesError: decks must be a whole number from 1 to 8.
"""

from collections.abc import Iterable, Mapping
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


def spots(game: Game, rules: Any) -> list[str]:
    """The opening spots that these rules offer."""
    left_out = _left_out(game, flatten(game, rules))
    return [spot for spot in game.OPENING_SPOTS if spot not in left_out]


def assemble(game: Game, values: Mapping[str, Any]) -> dict[str, Any]:
    """Build nested rules from the values by term name, and check each. This undoes `flatten`."""
    left_out = _left_out(game, values)
    return _nest([term for term in game.TERMS if term.spot not in left_out], values)


def check(game: Game, rules: Any) -> None:
    """Check new rules, which must have every required term and no unknown one."""
    if rules != assemble(game, flatten(game, rules)):
        raise _other_terms(game)


def check_old(game: Game, rules: Any) -> None:
    """Check a played round's rules. They lack any pay table or term that the game gained later."""
    given = [term for term in game.TERMS if isinstance(rules, dict) and term.path[0] in rules]
    if rules != _nest(given, flatten(game, rules)):
        raise _other_terms(game)


def _nest(terms: Iterable[Term], values: Mapping[str, Any]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for term in terms:
        *tables, line = term.path
        place = rules
        for table in tables:
            place = place.setdefault(table, {})
        value = values.get(name(term))
        if value is not None or not term.optional:
            place[line] = _allowed(term, value)
    return rules


def _left_out(game: Game, values: Mapping[str, Any]) -> set[str]:
    """The side bets for which no term is set."""
    offered = {term.spot for term in game.TERMS if values.get(name(term))}
    return {term.spot for term in game.TERMS if term.spot and term.spot not in offered}


def _other_terms(game: Game) -> RulesError:
    names = ", ".join(map(name, game.TERMS))
    return RulesError(f"The rules of {game.NAME} take these terms and no others: {names}.")


def _allowed(term: Term, value: Any) -> Any:
    if not isinstance(term.allowed, range):
        if not isinstance(value, bool):
            raise RulesError(f"{name(term)} must be true or false.")
    elif type(value) is not int or value not in term.allowed:
        least, most = term.allowed[0], term.allowed[-1]
        raise RulesError(f"{name(term)} must be a whole number from {least} to {most}.")
    return value
