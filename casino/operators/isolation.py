"""Keeps each operator to its own rows.

A request for an operator runs inside `confined_to`. There, the manager of every `Owned` model gives
only that operator's rows, and `accounts.locked` finds only its players. So a view needs no filter
of its own, and cannot forget one. Jobs, commands and players' requests are not confined.

A queryset is filtered when it is made, so never keep one of an owned model in a module or a class.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Self, TypeVar

from django.db import models
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponseBase, StreamingHttpResponse

M = TypeVar("M", bound="Owned")
R = TypeVar("R", bound=HttpResponseBase)

_operator: ContextVar[str | None] = ContextVar("operator", default=None)


def current() -> str | None:
    """The slug of the operator to which this code is confined, if it is."""
    return _operator.get()


@contextmanager
def confined_to(operator: str | None) -> Iterator[None]:
    before = _operator.set(operator)
    try:
        yield
    finally:
        _operator.reset(before)


@contextmanager
def unconfined() -> Iterator[None]:
    """For work that is right only if it sees every operator's rows, such as sealing."""
    with confined_to(None):
        yield


def keep_while_streaming(response: R) -> R:
    """A streamed answer reads its rows after the view has returned, so confine that too."""
    if isinstance(response, StreamingHttpResponse):
        response.streaming_content = _each_confined(current(), iter(response))
    return response


def _each_confined(operator: str | None, chunks: Iterator[bytes]) -> Iterator[bytes]:
    while True:
        with confined_to(operator):
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


class OwnedManager(models.Manager[M]):
    def get_queryset(self) -> QuerySet[M]:
        rows, operator = super().get_queryset(), current()
        if operator is None:
            return rows
        step, _, rest = self.model.path_to_operator.partition("__")
        if not rest:
            return rows.filter(**{step: operator})
        # A subquery, since with a join SQLite might scan all of the operator's players, and
        # locking these rows would lock the players' too.
        parent: Any = self.model._meta.get_field(step).related_model
        return rows.filter(Exists(QuerySet(parent).filter(pk=OuterRef(step), **{rest: operator})))


class Owned(models.Model):
    """A model whose every row belongs to one operator."""

    path_to_operator: ClassVar[str] = "player__operator"

    objects: ClassVar[OwnedManager[Self]] = OwnedManager()

    class Meta:
        abstract = True
