"""Plain SQL for the few statements of play, where the ORM would take most of the time.

A statement is written once for both databases, with `:name` for a parameter, and its rows come
back as dictionaries. On PostgreSQL these statements are prepared, and the ORM's are not. There,
inside `atomic`, a `write` waits to travel with the next statement, or with the COMMIT.
"""

import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from itertools import cycle
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction

from casino.database.bulk import PLACE, Bulk
from casino.database.pipeline import Pipeline, Statement

M = TypeVar("M", bound=models.Model)
Row = Mapping[str, Any]  # By column name.

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=str).encode


class Thread(threading.local):
    pipeline: Pipeline | None = None
    waiting: list[Statement] | None = None  # The writes not yet sent. None unless they may wait.


_thread = Thread()


def run(statement: str, /, **named: Any) -> list[Row]:
    """Run a statement, and return its rows if it gives any."""
    connection = _connection()
    if connection.vendor == "sqlite":
        return _run_on_sqlite(connection, _bind(statement, named, "?"))
    rows: list[Row] = _send(connection, [_bind(statement, named)])[-1]
    return rows


def run_bulk(*calls: tuple[Bulk, Sequence[Row | None]]) -> list[list[list[Row]]]:
    """Run the statements in one round trip. For each, return what it gives for each of its rows.

    A row that is None is left out, and gives nothing.
    """
    connection = _connection()
    if connection.vendor == "sqlite":
        return [
            [_run_on_sqlite(connection, _bind_one(it, row, "?")) if row else [] for row in rows]
            for it, rows in calls
        ]
    statements = [_bind_all(it, rows) for it, rows in calls if any(rows)]
    answers = iter(_send(connection, statements)[-len(statements) :] if statements else [])
    return [_by_place(next(answers) if any(rows) else [], rows) for _, rows in calls]


def write(statement: str, /, **named: Any) -> None:
    """Run a statement whose answer is not needed. Inside `atomic`, its error may come later."""
    if _thread.waiting is None:
        run(statement, **named)
    else:
        _thread.waiting.append(_bind(statement, named))


def write_bulk(statement: Bulk, rows: Sequence[Row]) -> None:
    """As `write`, for any number of rows."""
    if _thread.waiting is None:
        run_bulk((statement, rows))
    elif rows:
        _thread.waiting.append(_bind_all(statement, rows))


@contextmanager
def atomic() -> Iterator[None]:
    """Django's `transaction.atomic`, in as few round trips as may be.

    Where Django's would roll back in silence, after an error that was caught, this raises.
    """
    connection: Any = connections[DEFAULT_DB_ALIAS]
    ending = [] if connection.in_atomic_block else [Statement("COMMIT")]
    is_first = connection.vendor == "postgresql" and _thread.waiting is None
    with transaction.atomic(), _writes_waiting(connection) if is_first else nullcontext():
        yield
        if transaction.get_rollback():
            raise transaction.TransactionManagementError("An earlier statement has failed.")
        if is_first and (_thread.waiting or ending):
            _send(connection, ending)  # Django's own commit then finds nothing left to do.


@contextmanager
def _writes_waiting(connection: Any) -> Iterator[None]:
    _thread.waiting = []
    try:
        with connection.execute_wrapper(_after_waiting_writes):
            yield
    finally:
        _thread.waiting = None


def _after_waiting_writes(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """Whatever the ORM runs, a savepoint too, must come after the writes that were made before."""
    if _thread.waiting:
        _send(connections[DEFAULT_DB_ALIAS], [])
    return execute(sql, *arguments)


def _connection() -> Any:
    connection = connections[DEFAULT_DB_ALIAS]
    connection.ensure_connection()
    return connection


def _send(connection: Any, statements: list[Statement]) -> list[Any]:
    if waiting := _thread.waiting:
        statements, _thread.waiting = waiting + statements, []
    if _thread.pipeline is None or _thread.pipeline.connection is not connection.connection:
        _thread.pipeline = Pipeline(connection.connection)
    # Through Django's wrapper, so that deadlines apply.
    cursor = connection.make_cursor(_thread.pipeline)
    try:
        rows: list[Any] = cursor.execute("; ".join(it.text for it in statements), statements)
    except BaseException:
        # The writes may never have been sent, and the server would then commit the rest.
        if waiting and not _thread.pipeline.has_failed():
            transaction.set_rollback(True)
        raise
    return rows


def _by_place(answer: list[Row], given: Sequence[Row | None]) -> list[list[Row]]:
    """An INSERT cannot return its rows' places, but returns one row for each, in order."""
    places: list[list[Row]] = [[] for _ in given]
    sent = [place for place, row in enumerate(given) if row]
    for row, in_order in zip(answer, cycle(sent), strict=False):
        places[row.get(PLACE, in_order)].append(row)
    return places


def _run_on_sqlite(connection: Any, statement: Statement) -> list[Row]:
    with connection.wrap_database_errors:
        cursor = connection.connection.cursor()
        values = [_for_sqlite(value) for value in statement.values]
        connection.make_cursor(cursor).execute(statement.text, values)
        found = cursor.fetchall()
    labels = [column[0] for column in cursor.description] if found else []
    return [dict(zip(labels, row, strict=True)) for row in found]


def _bind(statement: str, named: Row, mark: str = "$") -> Statement:
    text, names = _compile(statement, mark)
    return Statement(text, [named[it] for it in names])


def _bind_one(statement: Bulk, row: Row, mark: str = "$") -> Statement:
    as_json = {it: _to_json(row[it]) for it in statement.json_names}
    return _bind(statement.for_one, {**row, **as_json} if as_json else row, mark)


def _bind_all(statement: Bulk, rows: Sequence[Row | None]) -> Statement:
    given = {place: row for place, row in enumerate(rows) if row}
    if len(given) == 1:  # PostgreSQL sets this form up more quickly.
        return _bind_one(statement, next(iter(given.values())))
    array = [{it: row[it] for it in statement.names} | {PLACE: n} for n, row in given.items()]
    return _bind(statement.for_all, {"rows": _to_json(array)})


@cache
def _compile(statement: str, mark: str) -> tuple[str, list[str]]:
    statement = " ".join(statement.split())
    names = list(dict.fromkeys(re.findall(r":(\w+)", statement)))
    if mark == "?":  # SQLite has no row locks: one transaction writes at a time.
        statement = statement.partition(" FOR NO KEY UPDATE")[0]
    return re.sub(r":(\w+)", lambda it: f"{mark}{names.index(it[1]) + 1}", statement), names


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


def from_json(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value


def _duration(value: timedelta | int) -> timedelta:
    return timedelta(microseconds=value) if isinstance(value, int) else value


READERS: Mapping[str, Callable[[Any], Any]] = {
    "DateTimeField": time,
    "DurationField": _duration,
    "JSONField": from_json,
    "UUIDField": uuid,
}


class Columns(Generic[M]):
    """Some of a model's columns, to put in a SELECT and then to read back from its rows.

    `Columns(Table, "t", "id slug")` is written as `t.id AS t_id, t.slug AS t_slug`. Other fields
    are loaded when they are asked for, as after the ORM's `only`.
    """

    def __init__(self, model: type[M], alias: str, names: str, *, immutable: bool = False) -> None:
        """An `immutable` row never changes, so one object serves all who read it."""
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
        self.load = lru_cache(self._load) if immutable else self._load

    def __str__(self) -> str:
        return self.sql

    def read(self, row: Row) -> M:
        return self.load(*map(row.__getitem__, self.labels))

    def _load(self, *stored: Any) -> M:
        values = [read(it) if read else it for read, it in zip(self.readers, stored, strict=True)]
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)

    def read_or_none(self, row: Row) -> M | None:
        """For the side of a LEFT JOIN that may have matched nothing."""
        return None if row[self.labels[0]] is None else self.read(row)
