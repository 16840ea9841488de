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
    """It is installed with its own packages, so this needs a package index."""
    files = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=files, cwd=folder, check=True)
    install = ["make", "--silent", ".venv/.run", f"PYTHON={sys.executable}"]
    subprocess.run(install, cwd=folder, check=True)
    return Checkout(folder, str(folder / ".venv/bin/python"))
