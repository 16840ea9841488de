"""Contestants take short turns, so that changes in the machine's speed affect all alike."""

import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from statistics import quantiles
from typing import NamedTuple

from benchmarks.contestant import CPU, Contestant
from benchmarks.load import Load


class Quartiles(NamedTuple):
    """A median, with its quartiles."""

    low: float
    middle: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Quartiles":
        return cls(*(quantiles(values, method="inclusive") if values[1:] else [values[0]] * 3))

    def __format__(self, style: str) -> str:
        low, middle, high = (format(value, style or ".2f") for value in self)
        return f"{middle} ({low} to {high})"


@contextmanager
def all_up(
    contestants: Sequence[Contestant], players: int, options: Sequence[str] = ()
) -> Iterator[None]:
    """`options` go to each one's `serve`."""
    if sys.platform != "linux":
        sys.exit("This benchmark reads CPU times from /proc, so it needs Linux.")
    with ExitStack() as running:
        for it in contestants:
            it.open(running)
        with ThreadPoolExecutor(os.cpu_count()) as cores:
            list(cores.map(lambda it: it.prepare(players), contestants))
        for it in contestants:
            it.serve(running, options)
            it.settle()
        yield


def take(contestants: Sequence[Contestant], runs: int, load: Load) -> None:
    """In each run every contestant has one turn, at the same bets. The order alternates."""
    # Some jobs have extra work for the first sealed rounds. Get that done by run 0, the warm-up.
    for rounds in (16, 0):
        for it in contestants:
            it.take_turn(Load(rounds))
    for run in range(runs + 1):
        order = contestants[:: 1 if run % 2 else -1]
        taken = {it: it.take_turn(replace(load, seed=str(run))) for it in order}
        if run == 0:
            for it in contestants:
                it.analyze()
            continue
        for it in contestants:
            it.turns.append(taken[it])
        rates = ", ".join(f"{it.name} {taken[it].played.rate:.0f}" for it in contestants)
        print(f"run {run}, rounds/s: {rates}", flush=True)


def rate(contestant: Contestant) -> Quartiles:
    return Quartiles.of([turn.played.rate for turn in contestant.turns])


def ratio(one: Contestant, other: Contestant) -> Quartiles:
    pairs = zip(one.turns, other.turns, strict=True)
    return Quartiles.of([mine.played.rate / theirs.played.rate for mine, theirs in pairs])


def table(contestants: Sequence[Contestant]) -> str:
    row = "{:<15}{:>18}{:>10}{:>9}{:>7}{:>10}{:>6}{:>9}{:>9}{:>7}".format
    lines = [
        f"{'requests':>43}{'ms of CPU for a round':>32}{'KB for':>9}{'workers,':>9}{'start':>7}",
        row("", "rounds/s", "a round", *CPU._fields, "load", "a round", "number", "in s"),
    ]
    return "\n".join(lines + [row(it.name, *_figures(it)) for it in contestants])


def _figures(it: Contestant) -> list[str]:
    rounds = sum(turn.played.rounds for turn in it.turns)
    requests = sum(len(turn.played.latencies) for turn in it.turns)
    spent = zip(*((*turn.cpu, turn.played.cpu_seconds) for turn in it.turns), strict=True)
    return [
        f"{rate(it):.0f}",
        f"{requests / rounds:.2f}",
        *(f"{sum(seconds) * 1000 / rounds:.2f}" for seconds in spent),
        f"{it.bytes_a_round() / 1000:.2f}",
        f"{len(it.server.workers())}",
        f"{it.start_seconds:.1f}",
    ]
