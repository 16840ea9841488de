"""deploy/systemd/, as systemd reads it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks.deploy_files import program
from hosting.server.workers import STOP_SECONDS
from tests.harness.processes import ROOT, NotInstalled

FOLDER = ROOT / "deploy/systemd"
UNITS = ["casino@serve.service", "casino@worker.service", "casino@beat.service"]


@pytest.fixture
def units(tmp_path):
    """A copy, with stand-ins for the two programs that the manual installs."""
    for name in ("casino", "celery"):
        (tmp_path / name).touch(0o755)
    copy = shutil.copytree(FOLDER, tmp_path / "units")
    for file in filter(Path.is_file, copy.rglob("*")):
        file.write_text(file.read_text().replace("/opt/casino/bin", str(tmp_path)))
    return copy


def analyze(units, *arguments):
    try:
        command = [program("systemd-analyze", package="systemd"), *arguments]
    except NotInstalled as advice:
        pytest.skip(str(advice))
    env = {"SYSTEMD_UNIT_PATH": f"{units}:"}
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def complaints(units):
    """A misspelt setting is only a warning, and other units of this machine may get some too."""
    done = analyze(units, "verify", *UNITS)
    return done.returncode, [line for line in done.stderr.splitlines() if "casino@" in line]


def test_systemd_finds_no_fault(units):
    assert complaints(units) == (0, [])


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("casino@.service", "ProtectHome", "ProtectHouse"),
        ("casino@.service", "/celery", "/parsnip"),
        ("casino@serve.service.d/command.conf", "sched_setaffinity", "sched_setinfinity"),
    ],
)
def test_it_would_find_a_mistake(units, file, right, wrong):
    (units / file).write_text((units / file).read_text().replace(right, wrong))
    assert wrong in str(complaints(units))


@pytest.mark.parametrize("unit", UNITS)
def test_the_exposure_is_low(units, unit):
    done = analyze(units, "security", "--offline=true", "--threshold=15", unit)
    assert done.returncode == 0, done.stdout + done.stderr


def test_running_requests_may_finish_before_the_kill():
    (seconds,) = re.findall(
        r"^TimeoutStopSec=(\d+)$", (FOLDER / "casino@.service").read_text(), re.M
    )
    assert int(seconds) > STOP_SECONDS
