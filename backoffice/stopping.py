"""Makes sure that Granian hears a signal to stop.

Python runs a signal's handler in the main thread, and does not wake that thread if the kernel
gave the signal to another. Granian's main threads sleep with no timeout, so they can miss it.
"""

import os
import signal
import threading
import time
from functools import partial

SIGNALS = {signal.SIGINT, signal.SIGTERM}
GLANCE_SECONDS = 0.1

_hold = partial(signal.pthread_sigmask, signal.SIG_BLOCK, SIGNALS)
_release = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, SIGNALS)


class LightSleep(threading.Event):
    """For the server's main thread to wait on: each time it stirs, pending handlers run."""

    def wait(self, timeout: float | None = None) -> bool:
        while not self.is_set():
            time.sleep(GLANCE_SECONDS)
        return True


def hold_signals_for_workers() -> None:
    """From the fork on. Until a worker has its own handler, the server's would swallow them."""
    os.register_at_fork(before=_hold, after_in_parent=_release)


def watch(server: int) -> None:
    """In a worker: calls Granian's handler once, when a signal is pending or the server is gone.

    A third call would freeze the worker. One that outlived a killed server would keep the port.
    """
    _hold()  # Where workers are spawned, not forked.
    inherited = signal.getsignal(signal.SIGTERM)

    def stop_when_told() -> None:
        while True:
            time.sleep(GLANCE_SECONDS)
            stop = signal.getsignal(signal.SIGTERM)
            told = signal.sigpending() & SIGNALS or os.getppid() != server
            if told and stop is not inherited and callable(stop):
                stop(signal.SIGTERM, None)
                return

    threading.Thread(target=stop_when_told, daemon=True).start()
