"""A thread pool at which operators take turns, however much work each has waiting."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock

logger = logging.getLogger(__name__)

Work = Callable[[], None]


class Pool:
    """A thread that comes free goes to the waiting operator that has the fewest.

    Running work cannot be stopped, so there is also a spare thread, for an operator that has none.
    """

    def __init__(self, name: str, threads: int, prepare_thread: Work | None = None) -> None:
        self.size, self.threads = threads, ThreadPoolExecutor(threads + 1, name, prepare_thread)
        self.lock = Lock()
        self.running = Counter[str]()
        self.waiting: dict[str, deque[Work]] = {}  # Whoever was served last comes last.

    def submit(self, operator: str, work: Work) -> None:
        with self.lock:
            self.waiting.setdefault(operator, deque()).append(work)
            turn = self._next_turn()
        if turn:
            self.threads.submit(self._serve, turn)

    def _serve(self, turn: tuple[str, Work] | None) -> None:
        while turn:
            operator, work = turn
            try:
                work()
            except Exception:
                logger.exception("A thread's work failed.")
            with self.lock:
                self.running -= Counter([operator])
                turn = self._next_turn()

    def _next_turn(self) -> tuple[str, Work] | None:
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
