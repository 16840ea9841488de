"""Lets a request wait for an operator's server without holding a thread.

Such work is a generator that yields each future it waits for. It must hold no lock and no
transaction at a `yield`, because it may go on in another thread, with another connection.

Under `serve` the view answers with `Paused`. The server keeps that answer back, and once the future
is done it sends the same request through Django again, to go on where it stopped. Under any other
server the thread just waits.
"""

import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Any, TypeVar

from rest_framework.response import Response

T = TypeVar("T")

Steps = Generator[Future[Any], None, T]

# Keys of the WSGI environment, which no caller can set.
MAY_PAUSE = "casino.may_pause"
RESUME = "casino.resume"

ANSWER_SECONDS = 14
answer_by: ContextVar[float] = ContextVar("answer_by")  # `serve` sets it, on the request's thread.


def deadline() -> float:
    """When this request must be answered, by the monotonic clock.

    Any other server does not say when a request arrived, so there it counts from now.
    """
    return answer_by.get(time.monotonic() + ANSWER_SECONDS)


class Paused(Response):
    def __init__(self, awaited: Future[Any], resume: Callable[[], Response]) -> None:
        super().__init__()
        self.awaited, self.resume = awaited, resume


def run_through(steps: Steps[T]) -> T:
    """Do all the steps on this thread. Each future keeps a deadline of its own."""
    try:
        while True:
            wait([next(steps)])
    except StopIteration as end:
        result: T = end.value
        return result
