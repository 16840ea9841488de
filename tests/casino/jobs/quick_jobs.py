"""Settings for a test's scheduler: every job is due five times a second, and two may be slow."""

import os
import time
from pathlib import Path

from django.db import connection

from casino import settings as real
from casino.jobs import threads
from casino.jobs.definitions import Definition
from casino.settings import *  # noqa: F403

QUICK = {"DJANGO_SETTINGS_MODULE": __name__}
WITH_SLOW_ONES = QUICK | {"TEST_SLOW_JOBS": "on"}
SLOW = ["slow", "also_slow"]

JOBS = {name: job._replace(interval=0.2) for name, job in real.JOBS.items()}
if "TEST_SLOW_JOBS" in os.environ:
    JOBS = {name: Definition(f"{__name__}.slow_job", 0.2, name) for name in SLOW} | JOBS


def slow_job():
    """Notes that it has begun, and keeps a connection until the test lets it finish."""
    connection.ensure_connection()
    with (real.DATA_DIR / "slow_runs").open("a") as runs:
        runs.write("begun\n")
    while not (real.DATA_DIR / "finish").exists():
        threads.stop_if_asked()
        time.sleep(0.05)


def slow_runs(env):
    runs = Path(env["CASINO_DATA_DIR"], "slow_runs")
    return runs.read_text().split() if runs.exists() else []


def let_finish(env):
    Path(env["CASINO_DATA_DIR"], "finish").touch()
