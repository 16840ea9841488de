"""Helpers for an audit's reads, which cover millions of rows and may meet tampered values."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.db.models import Func

from casino import database


@contextmanager
def snapshot() -> Iterator[None]:
    with database.snapshot():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # A batch's rows lie together on disk. PostgreSQL assumes that they are scattered,
                # and would scan a whole table for each batch.
                cursor.execute("SET LOCAL random_page_cost = 1")
        yield


class AnyTime(Func):
    """A time column, read even if it holds "infinity" or another time that Python cannot.

    Such a time must fail the checks of its own row, and not the reading of its whole batch.
    """

    template = "%(expressions)s"

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="CAST(%(expressions)s AS text)")

    def convert_value(self, value: Any, expression: Any, connection: Any) -> Any:
        try:
            return datetime.fromisoformat(value) if isinstance(value, str) else value
        except ValueError:
            return datetime.max.replace(tzinfo=UTC)
