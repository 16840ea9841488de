"""`make bench`: whole rounds against this service and a textbook baseline."""

import argparse
import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import latency, rig, turns
from benchmarks.checkouts import Checkout, of_commit
from benchmarks.contestant import Baseline, Contestant, OneRequest
from benchmarks.load import GAMES, USUAL_GAMES, Load
from benchmarks.seamless import Seamless
from tests.harness.processes import tidy_up_on_sigterm

# In the order of their turns, which keeps the two sides of a ratio close together.
CONTESTANTS: dict[str, Callable[[str], Contestant]] = {
    "seamless": Seamless,
    "baseline": Baseline,
    "postgresql": Contestant,
    "one-request": OneRequest,
    "sqlite": partial(Contestant, on_sqlite=True),
}
RATIOS = [
    ("seamless", "postgresql"),
    ("sqlite", "postgresql"),
    ("one-request", "postgresql"),
    ("postgresql", "baseline"),
]


def main(options: argparse.Namespace, earlier: Checkout | None) -> None:
    print(rig.machine(), flush=True)
    entered, ratios = {}, list(RATIOS)
    for name in filter(options.only.__contains__, CONTESTANTS):
        entered[name] = CONTESTANTS[name](name)
        if earlier and name in ("postgresql", "sqlite"):
            old = f"{name}-old"
            entered[old] = Contestant(old, earlier, on_sqlite=name == "sqlite")
            ratios.append((name, old))
    everyone, ours = list(entered.values()), entered.get("postgresql")
    for it in everyone:
        given = {"games": options.games, "connections": options.connections}
        it.load_options = given | it.load_options
    size = {"workers": options.workers, "threads": options.threads}
    serve = [f"--{name}={value}" for name, value in size.items() if value]

    with turns.all_up(everyone, options.players, serve):
        turns.take(everyone, options.runs, Load(options.rounds, options.seconds))
        print(f"\n{turns.table(everyone)}\n", flush=True)
        if isinstance(seamless := entered.get("seamless"), Seamless):
            print(f"wallet calls a round: {seamless.wallet.calls() / seamless.rounds:.2f}")
        for name in ("postgresql", "postgresql-old", "sqlite", "sqlite-old"):
            if options.p99_seconds and name in entered:
                p99 = latency.alone(entered[name], options.p99_seconds)
                print(f"p99 at half load, {name}: {p99}", flush=True)
        if ours and options.p99_seconds:
            p99 = latency.beside_other_work(ours, options.p99_seconds)
            print(f"p99 at half load, {ours.name}: {p99}", flush=True)
        if ours and options.soak:
            soak(ours, options.soak)
        audit(everyone)

    print("\nRounds a second against another's in the same run: the median, and its quartiles.")
    for one, other in ratios:
        if one in entered and other in entered:
            print(f"{one} to {other}: {turns.ratio(entered[one], entered[other])}")
    if ours and "baseline" in entered:
        print(f"ratio to baseline: {turns.ratio(ours, entered['baseline']).middle:.2f}")


def soak(contestant: Contestant, rounds: int) -> None:
    with contestant.awake():
        for tenth in range(1, 11):
            contestant.play(Load(rounds // 10, seed=f"soak {tenth}"))
            largest = max(max(rig.resident_mb(pid)) for pid in contestant.server.workers())
            print(f"after {rounds * tenth // 10:,} rounds: {largest:.1f} MB a worker", flush=True)


def audit(contestants: Sequence[Contestant]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as cores:
        for it, verdict in zip(contestants, cores.map(Contestant.audit, contestants), strict=True):
            print(f"audit, {it.name}: {verdict}", flush=True)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=CONTESTANTS, default=CONTESTANTS, help="these contestants")
    add("--games", nargs="+", choices=GAMES, default=USUAL_GAMES, help="default: %(default)s")
    add("--runs", type=int, default=7, help="turns for each contestant; default: %(default)s")
    add("--seconds", type=float, help="in a turn; default: 2, unless --rounds is given")
    add("--rounds", type=int, default=math.inf, help="in a turn")
    add("--connections", type=int, default=16, help="seamless keeps its own; default: %(default)s")
    add("--against", metavar="COMMIT", help="also enter this commit, for postgresql and sqlite")
    add("--players", type=int, default=160, help="default: %(default)s")
    add("--workers", type=int, help="for every contestant; default: what its `serve` takes")
    add("--threads", type=int, help="likewise")
    add("--p99-seconds", type=float, default=8, help="for each p99, or 0; default: %(default)s")
    add("--soak", type=int, default=0, help="then watch memory over this many rounds")
    options = parser.parse_args()
    if options.seconds is None:
        options.seconds = 2 if options.rounds == math.inf else math.inf
    for name in ("runs", "seconds", "rounds", "connections", "players"):
        if not getattr(options, name) > 0:
            parser.error(f"--{name} must be above 0.")
    if options.soak and "postgresql" not in options.only:
        parser.error("--soak watches the contestant postgresql, so name it in --only.")
    return options


if __name__ == "__main__":
    tidy_up_on_sigterm()
    options = read_options()
    with TemporaryDirectory() as folder:
        main(options, of_commit(options.against, Path(folder)) if options.against else None)
