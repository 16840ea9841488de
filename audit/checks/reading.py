"""How the checks read: in snapshots, in batches, and past values that have been tampered with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from audit.report import Report
from casino import database
from casino.database import plain_sql, standby
from casino.operators import isolation

M = TypeVar("M", bound=Model)
T = TypeVar("T")

BATCH = 500


@contextmanager
def current_snapshot() -> Iterator[None]:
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
def lenient_time(text: str | None) -> Any:
    """Parse a stored time. An impossible one, such as "2026-13-45", becomes the latest there is.

    It must fail the checks of its own row, and not the reading of its whole batch.
    """
    try:
        return plain_sql.time(None if text is None else datetime.fromisoformat(text))
    except ValueError:
        return datetime.max.replace(tzinfo=UTC)


def load_leniently(rows: QuerySet[M]) -> list[M]:
    """Load rows so that one with an unreadable `created_at` fails only its own checks."""
    found: list[Any] = list(rows.defer("created_at").annotate(time=as_text("created_at")))
    for row in found:
        row.created_at = lenient_time(row.time)
    return found


def readable_rows(
    read: Callable[[QuerySet[M]], list[T]], rows: QuerySet[M], report: Report, name: str
) -> list[T]:
    """Read a batch. If that fails, read its rows one by one, to name those that cannot be read.

    JSON may be nested past Python's limit, and SQLite stores any value in any column.
    """
    with Report().catch_unreadable("the batch"):
        return read(rows)
    found = []
    for id in rows.values_list("pk", flat=True):
        with report.catch_unreadable(f"{name} {id}"):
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


def batches_of_ids(rows: QuerySet[Any], key: str, report: Report) -> Iterator[list[UUID]]:
    """As `batches`, but it gets past a value that is no UUID, which SQLite would store."""
    done = {}
    with report.catch_unreadable(report.subject):
        for ids in batches(rows, key):
            yield ids
            done = {f"{key}__gt": ids[-1]}
        return
    yield from batches(rows.filter(**done, **{f"{key}__regex": "^[0-9a-f]{32}$"}), key)


def checkpoint_at(model: type[M], number: Any) -> M | None:
    """The checkpoint at a part's boundary, or None if the part has no limit there."""
    return None if number is None else load_leniently(QuerySet(model).filter(pk=number))[0]


def in_order(rows: QuerySet[M], key: str, report: Report) -> Iterator[M]:
    """Load checkpoints or events in the order of a column. An unreadable one is a finding."""
    name = str(rows.model._meta.verbose_name)
    for keys in batches(rows, key):
        batch = rows.filter(**{f"{key}__range": (keys[0], keys[-1])})
        yield from readable_rows(load_leniently, batch.order_by(key, "pk"), report, name)
