"""Plain SQL for the few statements of play, where the ORM would take most of the time.

A statement is written once for both databases, with `:name` for a parameter, and its rows come
back as dictionaries. On PostgreSQL these statements are prepared, and the ORM's are not.
"""

import json
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from typing import Any, Generic, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)
Row = Mapping[str, Any]  # A row that was read, by column name.
Values = tuple[Any, ...]  # A row to be written.


def run(statement: str, rows: Sequence[Values] = (), /, **named: Any) -> list[Row]:
    """Run a statement, and return its rows if it gives any. `:rows` stands for a VALUES list."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    on_sqlite = connection.vendor == "sqlite"
    text, names = _compile(statement, len(rows), len(rows[0]) if rows else 0, on_sqlite)
    values = [value for row in rows for value in row] + [named[name] for name in names]
    with connection.wrap_database_errors:
        if on_sqlite:
            values = [_for_sqlite(value) for value in values]
            raw = connection.connection.cursor()
        else:
            # Send values as text. Otherwise psycopg would prepare the statement again for each size
            # of integer.
            values = [None if value is None else str(value) for value in values]
            raw = _cursor_for(text, connection.connection)
        # Through Django's wrapper, so that deadlines and query logging apply.
        connection.make_cursor(raw).execute(text, values)
        # After a plain write SQLite gives no rows, where psycopg would raise.
        found = raw.fetchall() if on_sqlite or raw.rownumber is not None else []
    if found and text not in _column_names:
        _column_names[text] = [column[0] for column in raw.description]
    return [dict(zip(_column_names[text], row, strict=True)) for row in found]


_column_names: dict[str, list[str]] = {}  # By statement. Asking the cursor each time is slow.
_thread = threading.local()


def _cursor_for(text: str, connection: psycopg.Connection[Any]) -> Any:
    """Keep a cursor for each statement, so that psycopg reuses its slow-to-build converters."""
    if getattr(_thread, "connection", None) is not connection:
        _thread.connection, _thread.cursors = connection, {}
    if text not in _thread.cursors:
        _thread.cursors[text] = psycopg.RawCursor(connection)
    return _thread.cursors[text]


@cache
def _compile(statement: str, height: int, width: int, on_sqlite: bool) -> tuple[str, list[str]]:
    mark, numbers = "?" if on_sqlite else "$", count(1)
    rows = ", ".join(
        "(" + ", ".join(f"{mark}{next(numbers)}" for _ in range(width)) + ")" for _ in range(height)
    )
    statement = " ".join(statement.split()).replace(":rows", rows)
    names = {name: next(numbers) for name in dict.fromkeys(re.findall(r":(\w+)", statement))}
    if on_sqlite:  # SQLite has no row locks: one transaction writes at a time.
        statement = statement.removesuffix(" FOR NO KEY UPDATE")
    return re.sub(r":(\w+)", lambda found: f"{mark}{names[found[1]]}", statement), list(names)


def _for_sqlite(value: Any) -> Any:
    """SQLite has no UUID or datetime type, so write these values as the ORM does."""
    if type(value) is UUID:
        return value.hex
    if type(value) is datetime:
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def uuid(value: UUID | str | None) -> UUID | None:
    return UUID(value) if isinstance(value, str) else value


def time(value: datetime | None) -> datetime | None:
    return value and (value if value.tzinfo else value.replace(tzinfo=UTC))


def _duration(value: timedelta | int) -> timedelta:
    return timedelta(microseconds=value) if isinstance(value, int) else value


READERS: Mapping[str, Callable[[Any], Any]] = {
    "DateTimeField": time,
    "DurationField": _duration,
    "JSONField": lambda value: json.loads(value) if isinstance(value, str) else value,
    "UUIDField": uuid,
}


class Columns(Generic[M]):
    """Some of a model's columns, to put in a SELECT and then to read back from its rows.

    `Columns(Table, "t", "id slug")` is written as `t.id AS t_id, t.slug AS t_slug`. Other fields
    are loaded when they are asked for, as after the ORM's `only`.
    """

    def __init__(self, model: type[M], alias: str, names: str) -> None:
        chosen = [model._meta.get_field(name) for name in names.split()]
        fields: list[Any] = [field for field in model._meta.fields if field in chosen]
        self.model = model
        self.names = [field.attname for field in fields]
        self.labels = [f"{alias}_{field.column}" for field in fields]
        self.sql = ", ".join(f"{alias}.{it.column} AS {alias}_{it.column}" for it in fields)
        self.readers = [
            READERS.get(getattr(field, "target_field", field).get_internal_type())
            for field in fields
        ]

    def __str__(self) -> str:
        return self.sql

    def read(self, row: Row) -> M:
        values = [
            reader(row[label]) if reader else row[label]
            for label, reader in zip(self.labels, self.readers, strict=True)
        ]
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    def read_or_none(self, row: Row) -> M | None:
        """For the side of a LEFT JOIN that may have matched nothing."""
        return None if row[self.labels[0]] is None else self.read(row)
