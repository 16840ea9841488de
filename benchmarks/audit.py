"""Times the full audit against commit 74ac929's, on the same rounds, in paired turns.

That commit fills a database, and a copy of it is migrated. Each turn is one whole `audit` command.
"""

import argparse
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import rig
from benchmarks.checkouts import RELEASE_1, THIS_TREE, Checkout, release_1
from benchmarks.turns import Spread
from tests.harness.processes import Postgres, Process, manage, tidy_up_on_sigterm

SEAL = "from wallets.tasks import seal_ledger\nwhile seal_ledger(): pass"
GLANCE_SECONDS = 0.02
GLANCES_TO_A_WEIGHING = 25


class Turn(NamedTuple):
    seconds: float
    cpu: float
    database_cpu: float
    megabytes: float


def fill(folder: Path, postgres: Postgres, rounds: int) -> dict[Checkout, rig.Environment]:
    old = release_1()
    then = rig.new_casino(folder, postgres, "old", old)
    print(f"Filling {rounds:,} rounds.", flush=True)
    with Process([old.python, "-m", "benchmarks.fill", rounds], env=then, cwd=old.folder) as filler:
        if filler.process.wait():
            sys.exit(filler.output())
    postgres.execute("CREATE DATABASE new TEMPLATE old")
    now = then | {"DATABASE_URL": postgres.url("new")}
    for command in (["migrate"], ["shell", "--command", SEAL]):
        _run(THIS_TREE, now, *command)
    for env in (then, now):
        analyze = "from django.db import connection; connection.cursor().execute('VACUUM ANALYZE')"
        manage("shell", "--command", analyze, env=env)
    return {old: then, THIS_TREE: now}


def _run(code: Checkout, env: rig.Environment, *arguments: str) -> None:
    """With no time limit, since it grows with the rounds."""
    with Process([*code.manage, *arguments], env=env) as command:
        if command.process.wait():
            sys.exit(command.output())


def take_turn(code: Checkout, env: rig.Environment, postgres: Postgres, rounds: int) -> Turn:
    cpu, database_cpu = _cpu_of_ended_children(), rig.cpu_seconds(postgres.process.pid)
    started, megabytes, glances = time.perf_counter(), 0.0, 0
    with Process([*code.manage, "audit"], env=env) as audit:
        while audit.process.poll() is None:
            if (glances := glances + 1) % GLANCES_TO_A_WEIGHING == 0:
                megabytes = max(megabytes, _megabytes(audit.process.pid))
            time.sleep(GLANCE_SECONDS)
        seconds = time.perf_counter() - started
        if audit.process.returncode or f" {rounds:,} rounds " not in audit.output():
            sys.exit(audit.output())
    database_cpu = rig.cpu_seconds(postgres.process.pid) - database_cpu
    return Turn(seconds, _cpu_of_ended_children() - cpu, database_cpu, megabytes)


def _cpu_of_ended_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _megabytes(pid: int) -> float:
    """Of a process and its children. A page that they share counts once."""
    kilobytes = 0
    with suppress(OSError):  # One has just ended.
        for each in (pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            lines = Path(f"/proc/{each}/smaps_rollup").read_text().splitlines()
            kilobytes += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return kilobytes / 1024


def main(rounds: int, runs: int) -> None:
    if sys.platform != "linux":
        sys.exit("This benchmark reads /proc, so it needs Linux.")
    tidy_up_on_sigterm()
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        envs = fill(Path(folder), postgres, rounds)
        turns: dict[Checkout, list[Turn]] = {code: [] for code in envs}
        for run in range(runs):
            for code in list(envs)[:: -1 if run % 2 else 1]:
                turns[code].append(take_turn(code, envs[code], postgres, rounds))
            print(
                f"run {run + 1}:", *(f"{it[-1].seconds:.1f} s" for it in turns.values()), flush=True
            )

    print(f"{rig.machine()}. Medians, and CPU for a round:")
    for name, taken in zip((RELEASE_1, "this tree"), turns.values(), strict=True):
        seconds, cpu, database_cpu, _ = map(median, zip(*taken, strict=True))
        print(
            f"{name:<10}{rounds / seconds:>8,.0f} rounds/s, {cpu / rounds * 1e6:.0f} µs in Python, "
            f"{database_cpu / rounds * 1e6:.0f} µs in the database, "
            f"at most {max(it.megabytes for it in taken):.0f} MB in all its processes"
        )
    ratios = [old.seconds / new.seconds for old, new in zip(*turns.values(), strict=True)]
    print(f"ratio to {RELEASE_1}: {Spread.of(ratios)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--runs", type=int, default=3)
    main(**vars(parser.parse_args()))
