"""A thread that takes all the requests that are waiting, and serves them as one batch.

It runs each until it pauses, does once what several have asked for `together`, and resumes them.
It never waits to fill a batch, but one that arrives meanwhile may join it.
`casino/pausing.py` has the requests' side.
"""

import logging
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from threading import Condition, Thread
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from casino.database import deadlines
from casino.pausing import Alone, Pausable, Together
from hosting.server.lanes import Lane, WorkItem, busy

logger = logging.getLogger(__name__)

T = TypeVar("T")

# A larger batch saves little more, and another operator's request must wait for it.
MAX_BATCH = 32
# Each late arrival puts off the batch's COMMIT, so they may join it only for this long.
JOINING_SECONDS = 0.02


class Step(NamedTuple):
    """A request that is ready to begin, or to go on with the result that it paused for."""

    item: "PausableItem[Any]"
    result: Any = None


class BatchThread:
    def __init__(self, name: str) -> None:
        self.arrival = Condition()
        self.waiting: dict[Hashable, deque[Step]] = {}  # Least recently served first.
        Thread(target=self._serve_batches, name=name, daemon=True).start()

    def submit(self, step: Step) -> None:
        with self.arrival:
            self.waiting.setdefault((step.item.lane, step.item.operator), deque()).append(step)
            self.arrival.notify()

    def _serve_batches(self) -> None:
        while True:
            with self.arrival:
                self.arrival.wait_for(lambda: self.waiting)
            try:
                with deadlines.within(deadlines.REQUEST):
                    self._serve_batch()
            except Exception:
                logger.exception("A batch failed.")

    def _serve_batch(self) -> None:
        paused: dict[PausableItem[Any], Together] = {}
        room, closes_at = MAX_BATCH, monotonic() + JOINING_SECONDS
        while (arrived := self._take(room)) or paused:
            for item, result in arrived or _do_next_work(paused):
                if asked := item.go_on(result):
                    paused[item] = asked
            room = room - len(arrived) if monotonic() < closes_at else 0

    def _take(self, most: int) -> list[Step]:
        """Operators take turns at the places."""
        taken: list[Step] = []
        with self.arrival:
            while self.waiting and len(taken) < most:
                queue = self.waiting.pop(operator := next(iter(self.waiting)))
                taken.append(queue.popleft())
                if queue:
                    self.waiting[operator] = queue
        return taken


def _do_next_work(paused: "dict[PausableItem[Any], Together]") -> list[Step]:
    """Do one piece of work for all who want it, and take them out of `paused`."""
    work = min(paused.values(), key=lambda it: it.is_last).work
    members = [item for item, asked in paused.items() if asked.work == work]
    items = [paused.pop(it).item for it in members]
    try:
        return [Step(*it) for it in zip(members, work(items), strict=True)]
    except Exception as fault:
        return [Step(it, fault) for it in members]


class PausableItem(WorkItem[T]):
    """Work that counts against its lane as any does, but runs on a batch thread."""

    def __init__(
        self, thread: BatchThread, work: Callable[[], T], lane: Lane, operator: str, *, since: float
    ) -> None:
        super().__init__(work, lane, operator, since=since)
        self.thread = thread
        self.greenlet: Pausable | None = None

    def _submit(self) -> None:
        self.thread.submit(Step(self))

    def go_on(self, result: Any) -> Together | None:
        """Run until the work ends or pauses. Return what it wants done together, if anything."""
        if self.greenlet is None:
            self.greenlet = Pausable(lambda _: self._run())
        self.lane.waiting_outside[self.operator].discard(self)
        match self.greenlet.switch(result):
            case Together() as asked:
                return asked
            case Alone(work):
                self.lane.pool.submit(self.operator, partial(self._run_alone, work))
            case Future() as awaited:
                self.has_called_out = True
                self.lane.waiting_outside[self.operator].add(self)
                awaited.add_done_callback(lambda _: self._submit())
        return None

    def _run_alone(self, work: Callable[[], Any]) -> None:
        try:
            # Until it has called out, a request has done nothing, so it can still be refused.
            if monotonic() >= self.start_by and not self.has_called_out:
                raise busy()
            with deadlines.within(deadlines.REQUEST):
                result = work()
        except Exception as fault:
            result = fault
        self.thread.submit(Step(self, result))
