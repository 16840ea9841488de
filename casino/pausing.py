"""Lets a request pause in the middle of plain code, so that one thread can serve many at once.

Under `serve`, a move or a request for balances runs in a greenlet, on a thread that must never wait
for any one of them. It pauses to be served `together` with others, to `wait` for an operator's
server, or to do something `alone` that may block. `hosting/server/batch_thread.py` resumes it.

The requests on a thread share its database connection, so none may pause inside a transaction.
Anywhere else, these functions just do the work on the caller's thread.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, NamedTuple, TypeVar

from django.db import connection
from greenlet import getcurrent, greenlet

T = TypeVar("T")
R = TypeVar("R")

ANSWER_SECONDS = 14
answer_by: ContextVar[float] = ContextVar("answer_by")  # `serve` sets it for each request.


class Pausable(greenlet):  # type: ignore[misc]
    """A request that may pause. It is resumed with a result, or with an exception to raise."""


class Together(NamedTuple):
    work: Callable[[list[Any]], Sequence[Any]]
    item: Any
    is_last: bool


class Alone(NamedTuple):
    work: Callable[[], Any]


def deadline() -> float:
    """When this request must be answered, by the monotonic clock.

    Any other server does not say when a request arrived, so there it counts from now.
    """
    return answer_by.get(time.monotonic() + ANSWER_SECONDS)


def can_pause() -> bool:
    return isinstance(getcurrent(), Pausable)


def together(
    work: Callable[[list[T]], Sequence[R | Exception]], item: T, *, is_last: bool = False
) -> R:
    """Call `work` once, with the item of every request that has come this far, and take its result.

    `work` returns a result or an exception for each item, in order. What it raises, they all get.
    With `is_last`, it is done after the batch's other work, so that more requests can share it.
    """
    return _or_raise(_pause(Together(work, item, is_last)) if can_pause() else work([item])[0])


def wait(future: Future[R]) -> R:
    """The future must keep a deadline of its own."""
    if can_pause():
        _pause(future)
    return future.result()


def alone(work: Callable[[], R]) -> R:
    """Do work that may wait for a lock. It gets a thread of the request's lane."""
    return _or_raise(_pause(Alone(partial(copy_context().run, work))) if can_pause() else work())


def _or_raise(result: R | Exception) -> R:
    if isinstance(result, Exception):
        raise result
    return result


def _pause(cause: Together | Alone | Future[Any]) -> Any:
    if connection.in_atomic_block:
        raise RuntimeError("A request cannot pause inside a transaction.")
    thread: Any = getcurrent().parent
    return thread.switch(cause)
