"""Plain SQL for the few statements of play, where the ORM would take most of the time.

A statement is written once for both databases, with `:name` for a parameter. On PostgreSQL these
statements are prepared, and the ORM's are not.
"""

import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from typing import Any, Generic, TypeVar
from uuid import UUID

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)
Row = tuple[Any, ...]


def run(statement: str, rows: Sequence[Row] = (), /, **named: Any) -> list[Row]:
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
            # As text, or psycopg would prepare the statement anew for each size of integer.
            values = [None if value is None else str(value) for value in values]
            raw = _cursor_for(text, connection.connection)
        connection.make_cursor(raw).execute(text, values)
        # After a plain write SQLite gives no rows, where psycopg would raise.
        return raw.fetchall() if on_sqlite or raw.rownumber is not None else []


_thread = threading.local()


def _cursor_for(text: str, connection: psycopg.Connection[Row]) -> Any:
    """A cursor that runs the same statement again keeps its converters, which are slow to make."""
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
    if on_sqlite:  # Its transaction is the lock.
        statement = statement.removesuffix(" FOR NO KEY UPDATE")
    return re.sub(r":(\w+)", lambda found: f"{mark}{names[found[1]]}", statement), list(names)


def _for_sqlite(value: Any) -> Any:
    """Just as the ORM stores it."""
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
    """Some of a model's columns: their SQL, and the model read back from a row that has them.

    Any other field is loaded if it is asked for, as after the ORM's `only`.
    """

    def __init__(self, model: type[M], alias: str, names: str) -> None:
        fields: list[Any] = [model._meta.get_field(name) for name in names.split()]
        self.model = model
        self.sql = ", ".join(f"{alias}.{field.column}" for field in fields)
        self.names = [field.attname for field in fields]
        self.readers = [
            (field.attname, READERS[kind])
            for field in fields
            if (kind := getattr(field, "target_field", field).get_internal_type()) in READERS
        ]

    def __str__(self) -> str:
        return self.sql

    def take(self, row: Iterator[Any]) -> M | None:
        """Take these columns off the row. None if the first is null, as after a LEFT JOIN."""
        values = dict(zip(self.names, row, strict=False))
        if values[self.names[0]] is None:
            return None
        for name, read in self.readers:
            values[name] = read(values[name])
        instance = self.model.__new__(self.model)
        instance._state = models.base.ModelState()
        instance._state.db, instance._state.adding = DEFAULT_DB_ALIAS, False
        vars(instance).update(values)
        return instance
