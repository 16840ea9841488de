"""Keeps one process of the built-in scheduler running, however many workers the server has."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from casino.config.data_folder import SOURCE_ROOT


@contextmanager
def scheduler() -> Iterator[None]:
    command = [sys.executable, "-m", "casino", "run_jobs", "--parent", str(os.getpid())]
    environment = os.environ | {"CASINO_DATA_DIR": str(settings.DATA_DIR)}
    stopping = threading.Event()

    def keep_running() -> None:
        # Wait a second before each start, so that the server can fork its workers and begin to
        # answer first.
        while not stopping.wait(1):
            # In a session of its own, so that Ctrl-C reaches the server alone.
            with subprocess.Popen(
                command, cwd=SOURCE_ROOT, env=environment, start_new_session=True
            ) as process:
                while process.poll() is None and not stopping.wait(0.5):
                    pass
                process.terminate()  # A job that is cut short rolls back, and runs again.

    thread = threading.Thread(target=keep_running, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
