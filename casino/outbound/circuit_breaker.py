import time

OPEN_SECONDS = 5


class CircuitBreaker:
    """Stops one process's calls to a server that is failing. Its user decides what opens it."""

    def __init__(self) -> None:
        self.open_until: float | None = None

    def open(self) -> None:
        self.open_until = time.monotonic() + OPEN_SECONDS

    def close(self) -> None:
        self.open_until = None

    def allows_call(self) -> bool:
        """While it is open, one trial call is allowed every OPEN_SECONDS."""
        if (open_until := self.open_until) is not None:
            if time.monotonic() < open_until:
                return False
            self.open()
        return True
