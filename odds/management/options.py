"""The command-line options that this app's commands share."""

import json
import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.core.management import CommandError

from casino import database
from games.engine import GAMES, rules
from games.engine.game import Game
from games.models import RuleSet
from odds import batches

SWITCHES = {"on": True, "yes": True, "off": False, "no": False, "none": None, "": None}


class Selection(NamedTuple):
    """Rules that the command line selects. They may be stored, or only tried out."""

    title: str
    game: Game
    rules: Any
    spots: Sequence[str]

    @classmethod
    def unsaved(cls, title: str, game: Game, unsaved: Any) -> "Selection":
        return cls(title, game, unsaved, rules.spots(game, unsaved))


def add_run_options(parser: ArgumentParser, *, rounds: int, fewest: int = 100) -> None:
    usual = "default: %(default)s"
    parser.add_argument("--rounds", type=integer(fewest, 10**12), default=rounds, help=usual)
    parser.add_argument("--seed", type=integer(0, 2**128 - 1), default=1, help=usual)
    add_workers_option(parser)


def add_workers_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--workers", type=integer(1, 1024), default=batches.cores(), help="default: all cores"
    )


def add_rule_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "which", nargs="?", default="", help="a game, a table or a rule set's number; default: all"
    )
    parser.add_argument(
        "--change",
        action="append",
        default=[],
        metavar="FIELD=VALUE",
        help="try other rules, such as decks=1 or PAY_TABLE.LINE=6; nothing is saved",
    )


def selected(which: str, changes: Sequence[str]) -> list[Selection]:
    which, everything = which.strip().lower(), _rule_sets()
    found = [each for each, names in everything if not which or which in names]
    if not found:
        raise CommandError(
            f"No rule set goes by {which!r}. Name a table, a rule set's number, or a game: "
            f"{', '.join(GAMES)}."
        )
    if not changes:
        return found

    values = dict(map(_change, changes))
    fields = {each.game.SLUG: [it.name for it in each.game.RULE_FIELDS] for each in found}
    fitting = [each for each in found if values.keys() <= set(fields[each.game.SLUG])]
    if not fitting:
        known = "".join(f"\n{slug}: {', '.join(names)}" for slug, names in fields.items())
        raise CommandError(f"Cannot change {', '.join(values)}. The fields are:{known}")
    try:
        return [
            Selection.unsaved(
                f"{title}, with {', '.join(changes)}",
                game,
                rules.assemble(game, rules.flatten(game, stored) | values),
            )
            for title, game, stored, _ in fitting
        ]
    except rules.RulesError as fault:
        raise CommandError(str(fault)) from None


def _rule_sets() -> list[tuple[Selection, set[str]]]:
    """Each rule set, with the names that select it. A game with none gives its default rules."""
    migrated = database.is_migrated()
    saved = list(RuleSet.objects.order_by("id").prefetch_related("tables")) if migrated else []
    why = "not saved as a rule set" if migrated else "the database is not migrated"
    return [
        (
            Selection(f"{each.name} (rule set {each.pk})", each.engine, each.rules, each.spots),
            {each.game, str(each.pk), *(table.slug for table in each.tables.all())},
        )
        for each in saved
    ] + [
        (Selection.unsaved(f"{game.NAME}, default rules ({why})", game, game.DEFAULT_RULES), {slug})
        for slug, game in GAMES.items()
        if slug not in {each.game for each in saved}
    ]


def _change(text: str) -> tuple[str, Any]:
    name, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise CommandError(f"Write --change as FIELD=VALUE, not {text!r}.")
    value = re.sub(r"(?<=\d) *(:|/|to) *(?=\d)", ":", value)
    fields = [it for game in GAMES.values() for it in game.RULE_FIELDS if it.name == name]
    if any(isinstance(it.allowed, tuple) for it in fields):
        return name, value  # Such as "3:2".
    try:
        return name, SWITCHES[value] if value in SWITCHES else json.loads(value.removesuffix(":1"))
    except (ValueError, RecursionError):
        return name, value  # `rules.assemble` refuses a bad value and says what is allowed.


def integer(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        first, *thousands = text.strip().split(",")
        if any(len(group) != 3 for group in thousands):
            raise ValueError(text)
        number = int("".join([first, *thousands]))
        if not least <= number <= most:
            raise ArgumentTypeError(f"must be from {least:,} to {most:,}")
        return number

    return whole_number
