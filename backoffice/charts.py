"""Where the dashboard's bars and lines go. The templates draw them as SVG."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from backoffice.reports.cells import Percent
from odds import drift
from odds.models import PeriodTally
from wallets.sealer import day_of

WIDTH, HEIGHT = 30, 140  # Of a day in a bar chart, and of every chart.
LINE_WIDTH = 10  # Of a day in a line chart.


class Day(NamedTuple):
    day: date
    stakes: int
    payouts: int
    revenue: int


def bars(days: Sequence[Day], *names: str) -> dict[str, Any]:
    figures = [getattr(day, name) for day in days for name in names]
    top, bottom, width = max(0, *figures), min(0, *figures), (WIDTH - 6) // len(names)

    def y(figure: int) -> int:
        return HEIGHT - (figure - bottom) * HEIGHT // (top - bottom or 1)

    def of_day(day: Day) -> list[tuple[str, int, int, int]]:
        ends = [y(getattr(day, name)) for name in names]
        return [
            (names[n], n * width, min(end, y(0)), abs(end - y(0))) for n, end in enumerate(ends)
        ]

    placed = [(day, n * WIDTH, of_day(day)) for n, day in enumerate(days)]
    return {"top": top, "bottom": bottom, "zero": y(0), "width": width - 1, "days": placed}


def return_in_band(tallies: Sequence[PeriodTally], days: Sequence[date]) -> dict[str, Any]:
    """A game's return from the first of these days to the end of each. Its band narrows."""
    so_far = {
        n * LINE_WIDTH: drift.measure(*counted)
        for n, day in enumerate(days, 1)
        if (counted := [it for it in tallies if day_of(it.start) <= day])
    }
    last = so_far[max(so_far)]
    so_far = {min(so_far) - LINE_WIDTH: so_far[min(so_far)]} | so_far  # One day is a line too.
    middle = last.expected_return
    reach = max(2 * last.band, 1.2 * abs(last.paid - last.expected_paid), 1) / last.staked
    top, bottom = middle + reach, max(0, middle - reach)

    def line(paid: Callable[[drift.Drift], int]) -> list[str]:
        shares = ((x, min(max(paid(it) / it.staked, bottom), top)) for x, it in so_far.items())
        return [f"{x},{HEIGHT * (top - share) / (top - bottom):.1f}" for x, share in shares]

    upper, lower = (
        line(lambda it: it.expected_paid + it.band),
        line(lambda it: it.expected_paid - it.band),
    )
    return {
        "game": last.rule_set.engine.NAME,
        "actual": Percent.share(last.paid / last.staked),
        "theoretical": Percent.share(last.expected_return),
        "band": Percent.share(last.band / last.staked),
        "top": f"{top:.0%}",
        "bottom": f"{bottom:.0%}",
        "band_points": " ".join(upper + lower[::-1]),
        "theoretical_points": " ".join(line(lambda it: it.expected_paid)),
        "actual_points": " ".join(line(lambda it: it.paid)),
    }
