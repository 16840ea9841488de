"""Helpers for an audit's reads, which cover millions of rows and may meet tampered values."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db.models import Func, Model, QuerySet, TextField

from backoffice.audit.report import Report, is_due_to_a_row
from casino import database
from casino.database import plain_sql

M = TypeVar("M", bound=Model)
T = TypeVar("T")


@contextmanager
def snapshot() -> Iterator[None]:
    with database.snapshot():
        if database.reader().vendor == "postgresql":
            with database.reader().cursor() as cursor:
                # A batch's rows lie together on disk. PostgreSQL assumes that they are scattered,
                # and would scan a whole table for each batch.
                cursor.execute("SET LOCAL random_page_cost = 1")
        yield


class AnyTime(Func):
    """A time column, read even if it holds "infinity", "2026-13-45" or another that is no time.

    Such a time must fail the checks of its own row, and not the reading of its whole batch.
    """

    template = "CAST(%(expressions)s AS text)"
    output_field = TextField()

    def convert_value(self, value: Any, expression: Any, connection: Any) -> Any:
        try:
            return plain_sql.time(None if value is None else datetime.fromisoformat(value))
        except ValueError:
            return datetime.max.replace(tzinfo=UTC)


def with_any_time(rows: QuerySet[M]) -> list[M]:
    """Load rows so that one with an unreadable `created_at` fails only its own checks."""
    found: list[Any] = list(rows.defer("created_at").annotate(time=AnyTime("created_at")))
    for row in found:
        row.created_at = row.time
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


def numbered(rows: QuerySet[M], report: Report, *, after: int) -> Iterator[M]:
    """The checkpoints that come after the one with this number, in order."""
    rows, name = rows.order_by("pk"), str(rows.model._meta.verbose_name)
    while numbers := list(rows.filter(pk__gt=after).values_list("pk", flat=True)[:200]):
        batch, after = rows.filter(pk__range=(numbers[0], numbers[-1])), numbers[-1]
        yield from past_unreadable(with_any_time, batch, report, name=name)
