"""Helpers for an audit's reads, which cover millions of rows and may meet tampered values."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from audit.report import Report, is_due_to_a_row
from casino import database
from casino.database import plain_sql, standby
from casino.operators import isolation

M = TypeVar("M", bound=Model)
T = TypeVar("T")
Json = dict[str, Any]

BATCH = 500


@contextmanager
def current_books() -> Iterator[None]:
    """A snapshot of every operator's rows, with all that has been committed so far.

    It is taken on the standby if there is one, and raises if that does not catch up.
    """
    with isolation.unconfined(), standby.reading(), snapshot():
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    with database.snapshot():
        if database.reader().vendor == "postgresql":
            with database.reader().cursor() as cursor:
                # A batch's rows lie together on disk. PostgreSQL assumes that they are scattered,
                # and would scan a whole table for each batch.
                cursor.execute("SET LOCAL random_page_cost = 1")
        yield


def as_text(column: str) -> Cast:
    """A column that neither the driver nor the ORM is to convert."""
    return Cast(column, TextField())


@lru_cache(maxsize=16)  # The entries of one move have the same time.
def any_time(text: str | None) -> Any:
    """Read a time, even if it is "infinity", "2026-13-45" or another that is no time.

    Such a time must fail the checks of its own row, and not the reading of its whole batch.
    """
    try:
        return plain_sql.time(None if text is None else datetime.fromisoformat(text))
    except ValueError:
        return datetime.max.replace(tzinfo=UTC)


def with_any_time(rows: QuerySet[M]) -> list[M]:
    """Load rows so that one with an unreadable `created_at` fails only its own checks."""
    found: list[Any] = list(rows.defer("created_at").annotate(time=as_text("created_at")))
    for row in found:
        row.created_at = any_time(row.time)
    return found


def past_unreadable(
    read: Callable[[QuerySet[M]], list[T]], rows: QuerySet[M], report: Report, *, name: str
) -> list[T]:
    """Read a batch. If that fails, read its rows one by one, to name those that cannot be read.

    JSON may be nested past Python's limit, and SQLite stores any value in any column.
    """
    try:
        return read(rows)
    except Exception as fault:
        if not is_due_to_a_row(fault):
            raise
    found = []
    for id in rows.values_list("pk", flat=True):
        with report.unless_unreadable(f"{name} {id}"):
            found += read(rows.filter(pk=id))
    return found


def batches(rows: QuerySet[Any], key: str = "pk") -> Iterator[list[Any]]:
    """The distinct values of a column, a batch at a time."""
    rest = values = rows.order_by(key).values_list(key, flat=True).distinct()
    while batch := list(rest[:BATCH]):
        yield batch
        if len(batch) < BATCH:
            return
        rest = values.filter(**{f"{key}__gt": batch[-1]})


def batches_of_ids(
    rows: QuerySet[Any], key: str, report: Report, subject: str
) -> Iterator[list[UUID]]:
    """As `batches`, but it gets past a value that is no UUID, which SQLite would store."""
    done = {}
    with report.unless_unreadable(subject):
        for ids in batches(rows, key):
            yield ids
            done = {f"{key}__gt": ids[-1]}
        return
    yield from batches(rows.filter(**done, **{f"{key}__regex": "^[0-9a-f]{32}$"}), key)


def numbered_one(model: type[M], number: Any) -> M | None:
    """The checkpoint at a part's border, if the part has that border."""
    return None if number is None else with_any_time(QuerySet(model).filter(pk=number))[0]


def numbered(rows: QuerySet[M], report: Report, *, after: int) -> Iterator[M]:
    """The checkpoints that come after the one with this number, in order."""
    rows, name = rows.order_by("pk"), str(rows.model._meta.verbose_name)
    while numbers := list(rows.filter(pk__gt=after).values_list("pk", flat=True)[:200]):
        batch, after = rows.filter(pk__range=(numbers[0], numbers[-1])), numbers[-1]
        yield from past_unreadable(with_any_time, batch, report, name=name)
