"""`make bench`: whole rounds against this service, a textbook baseline, and pgbench."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

import psycopg

from benchmarks import load, rig, seamless
from benchmarks.rig import THREADS, WORKERS
from tests.harness.processes import (
    ROOT,
    Postgres,
    Process,
    Server,
    free_port,
    postgres_program,
    tidy_up_on_sigterm,
    wait_for,
)


class Baseline(Server):
    def __init__(self, env: rig.Environment) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        gunicorn = [sys.executable, "-m", "gunicorn", "django.core.wsgi:get_wsgi_application()"]
        options = [f"--bind=127.0.0.1:{self.port}", f"--workers={WORKERS}", f"--threads={THREADS}"]
        env = env | {"DJANGO_SETTINGS_MODULE": "benchmarks.baseline.settings"}
        subprocess.run(
            [sys.executable, "-m", "django", "migrate", "--run-syncdb", "-v0"],
            env=env,
            cwd=ROOT,
            check=True,
        )
        Process.__init__(self, [*gunicorn, *options, "--keep-alive=60"], env=env, cwd=ROOT)


class Floor:
    """The database's cost alone: our statements, recorded from play and replayed by pgbench."""

    def __init__(self, postgres: Any, folder: Path, players: int, rounds: int) -> None:
        self.postgres, self.folder = postgres, folder
        env = rig.new_casino(folder, postgres, "before")
        tokens = rig.step("inside", "enrol", players, env=env)
        postgres.execute("CREATE DATABASE floor TEMPLATE before")
        self.env = env | {"DATABASE_URL": postgres.url("floor")}
        self.rounds: int = rig.step("inside", "record", rounds, folder, env=self.env, given=tokens)

    def rate(self) -> float:
        """Return the rounds per second, with one pgbench process for each connection.

        The processes wait at an advisory lock until all have loaded, so start-up is not timed.
        """
        self.postgres.execute("DROP DATABASE floor", "CREATE DATABASE floor TEMPLATE before")
        url = self.env["DATABASE_URL"]
        with psycopg.connect(url, autocommit=True) as gate:
            gate.execute("SELECT pg_advisory_lock(1)")
            command = [postgres_program("pgbench"), "--no-vacuum", "--transactions=1", url, "-f"]
            clients = [
                subprocess.Popen([*command, script], stdout=subprocess.DEVNULL)
                for script in self.folder.glob("*.sql")
            ]
            waiting = "SELECT FROM pg_locks WHERE NOT granted"
            wait_for(lambda: gate.execute(waiting).rowcount == len(clients), "pgbench")
        started = time.perf_counter()
        if any(client.wait() for client in clients):
            raise RuntimeError("pgbench failed.")
        return self.rounds / (time.perf_counter() - started)


def main(runs: int, players: int, rounds: int, soak: int) -> None:
    print(rig.machine(), flush=True)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres = running.enter_context(Postgres(durable=True))
        envs = {
            "PostgreSQL": rig.new_casino(folder, postgres, "ours"),
            "SQLite": rig.new_casino(folder),
            "baseline": rig.new_casino(folder, postgres, "baseline"),
        }
        tokens = {name: rig.step("inside", "enrol", players, env=env) for name, env in envs.items()}
        floor = Floor(postgres, folder, players, rounds)
        # The servers run one at a time, so that none is slowed by another's background jobs. Our
        # own server's jobs do run while it is timed.
        servers: dict[str, Callable[[], Server]] = {
            "PostgreSQL": lambda: Server(
                "--workers", WORKERS, "--threads", THREADS, env=envs["PostgreSQL"]
            ),
            "SQLite": lambda: Server(env=envs["SQLite"]),
            "baseline": lambda: Baseline(envs["baseline"]),
        }

        figures = defaultdict(list)
        for run in range(1, runs + 1):
            for name, make in servers.items():
                server, asked = make(), time.perf_counter()
                with server:
                    figures[f"{name} start"].append(time.perf_counter() - asked)
                    load.play(server.port, tokens[name], min(200, rounds))  # Warms it up.
                    full = load.play(
                        server.port, tokens[name], rounds // (3 if name == "baseline" else 1)
                    )
                    half = load.play(
                        server.port, tokens[name], full.rounds // 4, pace=full.rate / 2
                    )
                figures[name].append(full.rate)
                figures[f"{name} p99"].append(half.p99 * 1000)
                print(
                    f"run {run}  {name:<10} {full.rate:6.0f} rounds/s "
                    f"{len(full.latencies) / full.seconds:6.0f} requests/s  "
                    f"p99 at half load {half.p99 * 1000:5.1f} ms  "
                    f"generator {full.cpu_seconds / full.seconds:.0%} of a core",
                    flush=True,
                )
            figures["floor"].append(floor.rate())
            print(f"run {run}  {'floor':<10} {figures['floor'][-1]:6.0f} rounds/s", flush=True)

        if soak:
            with servers["PostgreSQL"]() as server:
                for tenth in range(1, 11):
                    load.play(server.port, tokens["PostgreSQL"], soak // 10)
                    largest = max(map(rig.resident_mb, server.workers()))
                    print(
                        f"after {soak * tenth // 10:,} rounds: {largest:.1f} MB a worker",
                        flush=True,
                    )
        for name, env in (envs | {"floor": floor.env}).items():
            print(f"audit, {name}: {rig.audit(env)}", flush=True)
        slow_wallet = seamless.compare(folder, postgres, runs, players, rounds // 3)

    middle = {name: median(values) for name, values in figures.items()}
    for name in ("PostgreSQL", "SQLite"):
        print(
            f"{name}: {middle[name]:.0f} rounds/s, p99 {middle[f'{name} p99']:.1f} ms, "
            f"first answer after {middle[f'{name} start']:.1f} s"
        )
    print(f"baseline: {middle['baseline']:.0f} rounds/s; floor: {middle['floor']:.0f} rounds/s")
    print(f"SQLite to PostgreSQL: {middle['SQLite'] / middle['PostgreSQL']:.2f}")
    print(f"seamless to own wallet: {slow_wallet:.2f}")
    print(f"share of the floor: {middle['PostgreSQL'] / middle['floor']:.2f}")
    print(f"ratio to baseline: {middle['PostgreSQL'] / middle['baseline']:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3000, help="in each run")
    parser.add_argument(
        "--soak", type=int, default=0, help="then watch memory over this many rounds"
    )
    tidy_up_on_sigterm()
    main(**vars(parser.parse_args()))
