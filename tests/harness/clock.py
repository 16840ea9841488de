"""Moves the system clock as chosen processes see it, with libfaketime."""

import os
import shutil
import tempfile
from pathlib import Path

from tests.harness import under_faketime
from tests.harness.processes import NotInstalled


def library():
    for folder in ("/usr/lib", "/usr/lib64", "/usr/local/lib"):
        for pattern in ("faketime", "*/faketime"):
            for found in Path(folder).glob(f"{pattern}/libfaketimeMT.so.1"):
                return str(found)
    raise NotInstalled("Install libfaketime: apt install faketime")


class SystemClock:
    """Start a process with `env | clock.variables`. Then `clock.set(-3600)` puts it back an hour.

    As with a real clock, the monotonic one does not move.
    """

    def __init__(self):
        preload = library()
        self.folder = Path(tempfile.mkdtemp(prefix="casino-clock-"))
        self.folder.chmod(0o755)  # PostgreSQL runs as another user.
        shutil.copy(under_faketime.__file__, self.folder / "sitecustomize.py")  # Run at each start.
        paths = [str(self.folder), os.environ.get("PYTHONPATH")]
        self.variables = {
            "LD_PRELOAD": preload,
            "FAKETIME_TIMESTAMP_FILE": str(self.folder / "offset"),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            # Left on, it ends timed waits for Python's interpreter lock at once, so threads spin.
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        }
        self.set(0)

    def set(self, seconds):
        """How far ahead of the true time it is from now on."""
        draft = self.folder / "draft"  # Renamed, so that no process reads half of it.
        draft.write_text(f"{seconds:+d}\n")
        draft.replace(self.folder / "offset")

    def __enter__(self):
        return self

    def __exit__(self, *fault):
        shutil.rmtree(self.folder)
