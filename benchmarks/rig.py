"""What the benchmarks share: scratch databases, and steps run against them."""

import json
import os
import platform
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

from benchmarks.checkouts import THIS_TREE, Checkout
from tests.harness.processes import environment, manage

Environment = dict[str, str]


def new_casino(
    folder: Path, postgres: Any = None, name: str = "", code: Checkout = THIS_TREE
) -> Environment:
    """A migrated database, with the default settings."""
    env: Environment = environment(CASINO_DATA_DIR=folder)
    if postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        env["DATABASE_URL"] = postgres.url(name)
    manage("migrate", env=env, program=code.manage)
    return env


def step(module: str, *arguments: Any, env: Environment, code: Checkout = THIS_TREE) -> Any:
    """Run a module of benchmarks/ in a process of its own, and return the JSON that it prints."""
    command = [code.python, "-m", f"benchmarks.{module}", *map(str, arguments)]
    return json.loads(subprocess.check_output(command, env=env, cwd=code.folder))


def audit(env: Environment, code: Checkout = THIS_TREE) -> str:
    """Fails unless the books are sound."""
    return str(manage("audit", env=env, program=code.manage).stdout.strip())


def resident_mb(pid: int) -> list[float]:
    """The memory of a process, and of each of its descendants."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [[*map(int, line.split())] for line in listing.splitlines()]
    family = [pid]
    for member in family:
        family += [child for child, parent, _ in rows if parent == member]
    return [kilobytes / 1024 for member, _, kilobytes in rows if member in family]


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started, running or ended. It needs Linux."""
    children: dict[int, list[int]] = {}
    ticks: dict[int, int] = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # It has just ended.
            process, fields = int(path.parent.name), path.read_text().rpartition(")")[2].split()
            children.setdefault(int(fields[1]), []).append(process)
            ticks[process] = sum(map(int, fields[11:15]))  # utime, stime, cutime and cstime.
    family = [pid]
    for member in family:
        family += children.get(member, [])
    return sum(ticks[member] for member in family) / os.sysconf("SC_CLK_TCK")


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
