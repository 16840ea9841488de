"""An odds sheet in words and figures, for the terminal and the admin alike."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from games.engine.game import Game
from games.engine.odds import Odds, Outcome, Share, exact

HEADINGS = ("Outcome", "Deals", "Probability", "Net", "Return")


class Sheet(NamedTuple):
    spot: str
    house_edge: Fraction
    figures: dict[str, str]
    rows: list[tuple[str, ...]]


def sheets(game: Game, rules: Any, spots: Sequence[str]) -> list[Sheet]:
    return [_sheet(spot, exact(game, rules, spot)) for spot in spots]


def percent(share: Fraction | float) -> str:
    return f"{float(share):.4%}"


def best_play(odds: Odds) -> str:
    """Such as "call up to spread 6; raise from spread 7"."""
    decisions = [(action, situation) for situation, action in odds.best.items() if action]
    runs = [list(run) for _, run in groupby(decisions, key=lambda decision: decision[0])]
    if len(runs) < 2:
        return f"always {runs[0][0][0]}" if runs else "nothing to decide"
    phrases = []
    for run in runs:
        (action, first), (_, last) = run[0], run[-1]
        if first == last:
            phrases.append(f"{action} on {first}")
        elif run is runs[0]:
            phrases.append(f"{action} up to {last}")
        else:
            phrases.append(f"{action} from {first}" + ("" if run is runs[-1] else f" to {last}"))
    return "; ".join(phrases)


def _sheet(spot: str, odds: Odds) -> Sheet:
    figures = {
        "House edge": f"{odds.house_edge} = {percent(odds.house_edge)}",
        "Return to player": percent(1 - odds.house_edge),
        "Standard deviation": f"{math.sqrt(odds.overall.variance):.4f}",
        "Best play": best_play(odds),
        "Deals counted": f"{odds.deals:,}",
    }
    rows: list[tuple[str, ...]] = []
    for (name, net), ways in _lines(odds).items():
        chance = ways / odds.deals
        shown = f"+{net}" if net > 0 else str(net)
        rows.append((name, f"{ways:,}", f"{chance:.8f}", shown, f"{net * chance:+.6f}"))
    return Sheet(spot, odds.house_edge, figures, rows)


def _lines(odds: Odds) -> Counter[tuple[str, Share]]:
    """Count the deals for each line of the sheet. `then` is named only if it changes the payout."""
    groups: dict[tuple[str, str | None], list[Outcome]] = defaultdict(list)
    for outcome in odds.outcomes:
        groups[outcome.first, outcome.action].append(outcome)
    lines: Counter[tuple[str, Share]] = Counter()
    for (first, action), outcomes in groups.items():
        matters = len({outcome.paid for outcome in outcomes}) > 1
        for outcome in sorted(outcomes, key=lambda outcome: -outcome.paid):
            name = ", ".join(filter(None, [first, action, outcome.then if matters else None]))
            lines[name, outcome.paid - outcome.staked] += odds.outcomes[outcome]
    return lines
