"""`make importing`: the time and memory of `import_players`, for a small file and a large one."""

import argparse
import os
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psycopg

from benchmarks import rig
from tests.harness.processes import MANAGE, Postgres, tidy_up_on_sigterm


def write_file(path: Path, players: int) -> None:
    """Each player has a balance, and as a player of house is granted play money too."""
    with path.open("w") as file:
        file.write("external_id,username,currency,balance,vip,excluded_until\n")
        for n in range(players):
            until = "" if n % 20 else "indefinite"
            file.write(f"{n:08},name-{n},USD,{n % 5000 + 1}.25,{n % 50 == 0},{until}\n")


def measure(title: str, path: Path, env: rig.Environment) -> None:
    started = time.perf_counter()
    command = subprocess.Popen([*MANAGE, "import_players", path], env=env, stdout=subprocess.PIPE)
    with command:
        _, status, used = os.wait4(command.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    seconds, cpu = time.perf_counter() - started, used.ru_utime + used.ru_stime
    print(
        f"{title:<24}{seconds:6.1f} s, {cpu:5.1f} s of its own CPU, {used.ru_maxrss / 1024:.0f} MB",
        flush=True,
    )


def main(database: str, players: int, audit: bool) -> None:
    print(f"{rig.machine()}, load {os.getloadavg()[0]:.1f}", flush=True)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres = None if database == "sqlite" else running.enter_context(Postgres(durable=True))
        for size in (players // 10, players):
            name, path = f"players_{size}", folder / "players.csv"
            env = rig.new_casino(folder / name, postgres, name)
            if postgres:
                # The hard case: the planner has learnt that the tables are empty.
                with psycopg.connect(postgres.url(name), autocommit=True) as connection:
                    connection.execute("VACUUM ANALYZE")
            write_file(path, size)
            measure(f"{size:,} players", path, env)
            measure("  the same file again", path, env)
            if audit:
                print(f"  {rig.audit(env)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--players", type=int, default=50_000, help="in the large file")
    parser.add_argument("--no-audit", dest="audit", action="store_false")
    tidy_up_on_sigterm()
    main(**vars(parser.parse_args()))
