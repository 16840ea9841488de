"""The code that a benchmark runs. To compare two commits, give a `Contestant` another checkout."""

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
