"""Sends PostgreSQL several statements at once, and waits once for all their answers.

A round trip costs the worker and the database more than most of play's statements do. psycopg's own
pipeline mode spends in Python what it saves, so this uses libpq's, through `psycopg.pq`. Values
travel apart from the SQL, so none is quoted, and none shows in the server's log of a statement.
"""

import select
from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

import psycopg
from psycopg.pq import DiagnosticField, ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult

Row = dict[str, Any]
Reader = Callable[[bytes], Any]

BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED"  # The database's settings say why.
TIME = psycopg.postgres.types["timestamptz"].oid
# A column that a prepared statement reads has changed its type, or the statement has been dropped.
STALE = psycopg.errors.FeatureNotSupported, psycopg.errors.InvalidSqlStatementName

_numbers = count()


class Statement(NamedTuple):
    text: str
    values: Sequence[Any] = ()


class Pipeline:
    """Belongs to one connection. It stands in for a cursor, so that Django can wrap it."""

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        self.connection, self.libpq = connection, connection.pgconn
        self.prepared: dict[str, bytes] = {}  # Each statement's name on the server.
        self.columns: dict[str, list[tuple[str, Reader]]] = {}

    def execute(self, sql: str, statements: Sequence[Statement]) -> list[list[Row]]:
        """Run the statements in order, and return the rows of each. An error skips the rest.

        `sql` is there only for Django's wrappers to see.
        """
        if self.has_failed():  # A COMMIT would roll back, and report no error.
            raise psycopg.errors.InFailedSqlTransaction("An earlier statement has failed.")
        requests = [(self._name(it.text), it.text, _encode(it.values)) for it in statements]
        # psycopg begins a transaction with its own first statement, and has not seen these.
        is_idle = self.libpq.transaction_status == TransactionStatus.IDLE
        must_begin = is_idle and not self.connection.autocommit
        begin: list[Any] = [(None, BEGIN, [])] if must_begin else []
        try:
            results = self._round_trip(self._send, begin + requests)[len(begin) :]
        except STALE:
            self.prepared, self.columns = {}, {}
            raise
        return [
            self._rows(it.text, result) if result.ntuples else []
            for it, result in zip(statements, results, strict=True)
        ]

    def has_failed(self) -> bool:
        """Whether the server has refused a statement of this transaction."""
        return self.libpq.transaction_status == TransactionStatus.INERROR

    def _name(self, text: str) -> bytes | None:
        """Prepare the statement if it is new. Behind a pooler, psycopg's threshold is None."""
        if self.connection.prepare_threshold is None:
            return None
        if text not in self.prepared:
            name = b"casino_%d" % next(_numbers)
            self._round_trip(self.libpq.send_prepare, [(name, text.encode())])
            self.prepared[text] = name
        return self.prepared[text]

    def _send(self, name: bytes | None, text: str, values: list[bytes | None]) -> None:
        if name:
            self.libpq.send_query_prepared(name, values)
        else:
            self.libpq.send_query_params(text.encode(), values)

    def _round_trip(self, send: Callable[..., None], requests: list[Any]) -> list[PGresult]:
        results: list[PGresult] = []
        try:
            self.libpq.enter_pipeline_mode()
            for request in requests:
                send(*request)
            self.libpq.pipeline_sync()
            while (result := self._next_result()).status != ExecStatus.PIPELINE_SYNC:
                results.append(result)
                self.libpq.get_result()  # A None marks the end of each statement's answer.
            self.libpq.exit_pipeline_mode()
        except BaseException:
            self.connection.close()  # Answers may be left on it, so it cannot be used again.
            _raise_any_error(results)  # A server that hangs up first says why.
            raise
        _raise_any_error(results)
        return results

    def _next_result(self) -> PGresult:
        """Other threads run while this waits. `deadlines` ends a wait by cutting the socket."""
        while self.libpq.is_busy():
            socket, unsent = select.poll(), self.libpq.flush()
            socket.register(self.libpq.socket, select.POLLIN | (unsent and select.POLLOUT))
            socket.poll()
            self.libpq.consume_input()
        if (result := self.libpq.get_result()) is None:
            raise psycopg.OperationalError("The connection is lost.")
        return result

    def _rows(self, text: str, result: PGresult) -> list[Row]:
        if text not in self.columns:
            self.columns[text] = [
                ((result.fname(n) or b"").decode(), self._reader(result.ftype(n)))
                for n in range(result.nfields)
            ]
        return [
            {
                name: None if (value := result.get_value(row, n)) is None else read(value)
                for n, (name, read) in enumerate(self.columns[text])
            }
            for row in range(result.ntuples)
        ]

    def _reader(self, type: int) -> Reader:
        if type == TIME:  # Django's reader of times is ten times slower.
            return lambda value: datetime.fromisoformat(value.decode())
        loader: Any = self.connection.adapters.get_loader(type, Format.TEXT)
        read: Reader = loader(type, self.connection).load
        return read


def _encode(values: Sequence[Any]) -> list[bytes | None]:
    encoded = [None if value is None else str(value).encode() for value in values]
    if b"\0" in b"".join(filter(None, encoded)):  # libpq would cut the value short there.
        raise psycopg.DataError("PostgreSQL text cannot contain a NUL.")
    return encoded


def _raise_any_error(results: Sequence[PGresult]) -> None:
    """Raise the exception that psycopg would."""
    for result in results:
        if result.status == ExecStatus.FATAL_ERROR:
            state = (result.error_field(DiagnosticField.SQLSTATE) or b"").decode()
            try:
                error = psycopg.errors.lookup(state)
            except KeyError:  # It came from libpq itself, which has no codes.
                error = psycopg.OperationalError
            raise error(result.get_error_message(), info=result)
