"""The code that a benchmark runs: this tree's, or release 1's from the git history."""

import fcntl
import platform
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tests.harness.processes import ROOT

RELEASE_1 = "74ac929"


class Checkout(NamedTuple):
    folder: Path
    python: str

    @property
    def manage(self) -> list[str]:
        return [self.python, str(self.folder / "manage.py")]


THIS_TREE = Checkout(ROOT, sys.executable)


def release_1() -> Checkout:
    """With the libraries that it pinned, on this Python. It is installed once, and then cached."""
    cache = platformdirs.user_cache_path("casino-benchmarks", ensure_exists=True)
    folder = cache / f"{RELEASE_1}-python-{platform.python_version()}"
    with (cache / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / ".venv/.run").exists():
            archive = _archive(RELEASE_1)
            print(f"Installing commit {RELEASE_1} in {folder}", file=sys.stderr)
            folder.mkdir(exist_ok=True)
            subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
            install = ["make", "--silent", ".venv/.run", f"PYTHON={sys.executable}"]
            if subprocess.run(install, cwd=folder).returncode:
                sys.exit(f"The libraries of commit {RELEASE_1} could not be installed.")
    return Checkout(folder, str(folder / ".venv/bin/python"))


def _archive(commit: str) -> bytes:
    try:
        return subprocess.check_output(["git", "archive", commit], cwd=ROOT, stderr=subprocess.PIPE)
    except (FileNotFoundError, subprocess.CalledProcessError):
        sys.exit(
            f"Commit {commit} cannot be read from the git history. Use a full clone, or deepen "
            "a shallow one: git fetch --unshallow"
        )
