"""The benchmarks still run, and what they write is sound. Their figures are not judged here."""

import re
import sys

import pytest

from benchmarks import play
from tests.harness.processes import ROOT, environment, manage

MODULE = [sys.executable, "-m"]


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_every_contestant_leaves_sound_books(postgres):
    """It needs commit 74ac929 in the git history, and installs its libraries the first time."""
    command = ["benchmarks.play", "--runs=1", "--players=32", "--rounds=48", "--p99-seconds=1"]
    printed = manage(*command, program=MODULE, env=environment(), cwd=ROOT).stdout
    assert printed.count("The books are sound.") == len(play.CONTESTANTS)
    assert re.fullmatch(r"ratio to baseline: [\d.]+", printed.splitlines()[-1])


@pytest.mark.slow(on_demand=True)
def test_a_filled_database_passes_the_audit(committed):
    manage("benchmarks.fill", 300, program=MODULE, env=committed, cwd=ROOT)
    assert " 300 rounds " in manage("audit", env=committed).stdout
