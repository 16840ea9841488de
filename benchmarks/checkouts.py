"""The code that a benchmark runs: this tree's, or an earlier commit's."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.harness.processes import ROOT


class Checkout(NamedTuple):
    folder: Path
    python: str

    @property
    def manage(self) -> list[str]:
        return [self.python, str(self.folder / "manage.py")]


THIS_TREE = Checkout(ROOT, sys.executable)


def of_commit(commit: str, folder: Path) -> Checkout:
    """It runs with this tree's packages."""
    files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=files, cwd=folder, check=True)
    return Checkout(folder, sys.executable)
