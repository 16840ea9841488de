"""What jobs need as threads of one process, in Celery's worker or the built-in scheduler."""

from threading import Event

# For `sys.setswitchinterval`. While one job computes, the others wait this long for the GIL after
# each statement, and hold their database locks meanwhile. Python's default is ten times as long.
SWITCH_SECONDS = 0.0005

stopping = Event()


class Stopped(BaseException):
    """The worker is shutting down. This is no failure, so `except Exception` must not catch it."""


def stop_if_asked() -> None:
    """A thread cannot be killed, so a job calls this between the steps of any long work."""
    if stopping.is_set():
        raise Stopped
