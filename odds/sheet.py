"""An odds sheet in words and figures, for the terminal and the admin alike."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from games.engine.game import Game, Line, Odds
from games.engine.odds import exact

HEADINGS = ("Outcome", "Deals", "Probability", "Net", "Return")


class Sheet(NamedTuple):
    spot: str
    house_edge: Fraction
    figures: dict[str, str]
    rows: list[tuple[str, ...]]
    chart: list[list[str]]


def sheets(game: Game, rules: Any, spots: Sequence[str]) -> list[Sheet]:
    return [_sheet(spot, exact(game, rules, spot)) for spot in spots]


def percent(share: Fraction | float, places: int = 4) -> str:
    return f"{float(share):.{places}%}"


def _sheet(spot: str, odds: Odds) -> Sheet:
    lines, edge = odds.lines(), odds.house_edge
    # Only odds that were counted are a fraction worth showing.
    is_counted = all(line.deals for line in lines)
    figures = {
        "House edge": f"{edge} = {percent(edge)}" if is_counted else percent(edge, 6),
        "Return to player": percent(1 - edge),
        "Standard deviation": f"{math.sqrt(odds.variance):.{4 if is_counted else 2}f}",
    }
    return Sheet(spot, edge, figures | odds.notes(), [*map(_row, lines)], odds.chart())


def _row(line: Line) -> tuple[str, ...]:
    name, chance, net, deals = line
    shown = f"{net:+.4f}" if isinstance(net, float) else f"+{net}" if net > 0 else str(net)
    counted = f"{deals:,}" if deals else ""
    return name, counted, f"{float(chance):.8f}", shown, f"{float(net * chance):+.6f}"
