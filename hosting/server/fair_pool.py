"""A thread pool that is shared fairly among operators, however much work each has waiting."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

logger = logging.getLogger(__name__)

Work = Callable[[], None]


class FairPool:
    """A free thread goes to the waiting operator that holds the fewest, and ties go round-robin.

    Running work cannot be preempted, so one spare thread is kept for an operator that holds none.
    """

    def __init__(self, name: str, threads: int, initializer: Work | None = None) -> None:
        self.size, self.executor = threads, ThreadPoolExecutor(threads + 1, name, initializer)
        self.lock = Lock()
        self.running = Counter[str]()
        self.waiting: dict[str, deque[Work]] = {}  # Least recently served first.

    def submit(self, operator: str, work: Work) -> None:
        with self.lock:
            self.waiting.setdefault(operator, deque()).append(work)
            taken = self._take_next()
        if taken:
            try:
                self.executor.submit(self._run, taken)
            except RuntimeError:  # The work is queued all the same, so its caller must not give up.
                logger.exception("No thread could be started.")

    def _run(self, taken: tuple[str, Work] | None) -> None:
        while taken:
            operator, work = taken
            try:
                work()
            except Exception:
                logger.exception("A thread's work failed.")
            with self.lock:
                self.running -= Counter([operator])
                taken = self._take_next()

    def _take_next(self) -> tuple[str, Work] | None:
        if not self.waiting:
            return None
        operator = min(self.waiting, key=self.running.__getitem__)
        if self.running.total() >= (self.size if self.running[operator] else self.size + 1):
            return None
        queue = self.waiting.pop(operator)
        work = queue.popleft()
        if queue:
            self.waiting[operator] = queue
        self.running[operator] += 1
        return operator, work
