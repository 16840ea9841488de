"""`make growth`: the same work in a small database and in one ten times its size."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import rig
from tests.harness.processes import MANAGE, ROOT, Postgres, environment, tidy_up_on_sigterm

# Each probe, in order, and how often it runs. `play` is late because it adds rounds.
RUNS = {"disk": 1, "audit": 1, "export": 1, "download": 1, "reports": 1}
RUNS |= {"log": 3, "play": 3, "office": 3}


def filled(folder: Path, postgres: Postgres | None, rounds: int) -> rig.Environment:
    """A database of so many rounds. One that an earlier run left is migrated and filled up."""
    name, started = f"rounds_{rounds}", time.perf_counter()
    home = folder / (name if postgres else f"{name}_sqlite")
    if home.exists():
        url = {"DATABASE_URL": postgres.url(name)} if postgres else {}
        env: rig.Environment = environment(CASINO_DATA_DIR=home, **url)
        subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=env, check=True)
    else:
        home.mkdir(parents=True)
        env = rig.new_casino(home, postgres, name)
    command = [sys.executable, "-m", "benchmarks.fill", str(rounds)]
    subprocess.run(command, env=env, cwd=ROOT, check=True)
    print(f"{rounds:,} rounds ready in {time.perf_counter() - started:.0f} s", flush=True)
    # One player asks far faster here than a person could.
    return env | {"CASINO_RATE_LIMITS": "off", "CASINO_LOG_REQUESTS": "off"}


def compare(probe: str, small: rig.Environment, large: rig.Environment) -> None:
    runs = range(RUNS[probe])
    pairs = [[rig.step("probes", probe, env=env) for env in (small, large)] for _ in runs]
    print(f"\n{probe:<50}{'small':>12}{'large':>12}{'ratio':>8}")
    for name in pairs[0][1]:
        before, after = (median(it[name] for it in side) for side in zip(*pairs, strict=True))
        if after >= 1 or probe != "disk":  # Most tables do not grow with the rounds.
            print(f"  {name:<48}{before:12,.1f}{after:12,.1f}{after / before:8.2f}", flush=True)


def main(database: str, rounds: int, keep: Path | None, only: Sequence[str]) -> None:
    print(rig.machine(), flush=True)
    with ExitStack() as running:
        scratch = Path(running.enter_context(tempfile.TemporaryDirectory()))
        folder, postgres = keep.resolve() if keep else scratch, None
        if database == "postgresql":
            server = Postgres(durable=True, keep_in=folder / "postgres" if keep else None)
            postgres = running.enter_context(server)
        small, large = (filled(folder, postgres, each) for each in (rounds // 10, rounds))
        print("A figure that names no unit is in milliseconds.")
        for probe in RUNS:
            if probe in only:
                compare(probe, small, large)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--rounds", type=int, default=1_000_000, help="in the large database")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the filled databases")
    parser.add_argument("--only", nargs="*", choices=RUNS, default=RUNS, help="these probes")
    tidy_up_on_sigterm()
    main(**vars(parser.parse_args()))
