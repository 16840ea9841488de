"""What the benchmarks share: scratch databases, and steps run against them."""

import json
import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import Any

from tests.harness.processes import ROOT, environment, manage

Environment = dict[str, str]

WORKERS, THREADS = os.cpu_count() or 1, 2  # On PostgreSQL, for the baseline and for us alike.


def new_casino(folder: Path, postgres: Any = None, name: str = "") -> Environment:
    """A migrated database, with every setting left as it comes."""
    env: Environment = environment(CASINO_DATA_DIR=folder)
    if postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        env["DATABASE_URL"] = postgres.url(name)
    manage("migrate", env=env)
    return env


def step(module: str, *arguments: Any, env: Environment, given: Any = None) -> Any:
    command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
    done = subprocess.run(
        command,
        env=env,
        cwd=ROOT,
        input=json.dumps(given),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    return json.loads(done.stdout)


def audit(env: Environment) -> str:
    """Fails unless the books are sound."""
    return str(manage("audit", env=env).stdout.strip())


def resident_mb(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def machine() -> str:
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
