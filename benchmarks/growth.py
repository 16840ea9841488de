"""`make growth`: the same work in a small database and in one ten times its size."""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import rig
from tests.harness.processes import ROOT, Postgres, tidy_up_on_sigterm

RUNS = 3


def filled(folder: Path, postgres: Postgres | None, rounds: int) -> rig.Environment:
    name, started = f"rounds_{rounds}", time.perf_counter()
    env = rig.new_casino(folder / name, postgres, name)
    command = [sys.executable, "-m", "benchmarks.fill", str(rounds)]
    subprocess.run(command, env=env, cwd=ROOT, check=True)
    print(f"{rounds:,} rounds filled in {time.perf_counter() - started:.0f} s", flush=True)
    # One player asks far faster here than a person could.
    return env | {"CASINO_RATE_LIMITS": "off", "CASINO_LOG_REQUESTS": "off"}


def compare(probe: str, small: rig.Environment, large: rig.Environment, *, runs: int) -> None:
    pairs = [[rig.step("probes", probe, env=env) for env in (small, large)] for _ in range(runs)]
    print(f"\n{probe:<40}{'small':>12}{'large':>12}{'ratio':>8}")
    for name in pairs[0][0]:
        before, after = (median(it[name] for it in side) for side in zip(*pairs, strict=True))
        print(f"  {name:<38}{before:12,.1f}{after:12,.1f}{after / before:8.2f}", flush=True)


def main(database: str, rounds: int) -> None:
    print(rig.machine(), flush=True)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if database == "sqlite" else running.enter_context(Postgres(durable=True))
        small, large = (filled(folder, postgres, each) for each in (rounds // 10, rounds))
        for probe in ("audit", "export"):
            compare(probe, small, large, runs=1)
        print("\nThe rest is in milliseconds.")
        for probe in ("log", "play", "office"):
            compare(probe, small, large, runs=RUNS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--rounds", type=int, default=1_000_000, help="in the large database")
    tidy_up_on_sigterm()
    main(**vars(parser.parse_args()))
