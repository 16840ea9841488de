"""Reads, decides and writes all the moves that are waiting, in one transaction."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import Error

from casino.database import plain_sql
from casino.database.shared_transaction import SharedTransaction
from play import read
from play.decide.outcome import Rows
from play.orders import Request
from play.seats import Seat
from play.write import write

Decide = Callable[[Seat], Rows]


class Decided(NamedTuple):
    seat: Seat
    rows: Rows


def run(request: Request, decide: Decide) -> Decided:
    """Return once the rows are committed. `decide` is called again if its batch fails."""
    return _shared.run((request, decide))


def _serve_all(batch: list[tuple[Request, Decide]]) -> list[Decided | Exception | None]:
    fetched = read.fetch_free([request for request, _ in batch])
    results = [it and _decide(*move, it) for move, it in zip(batch, fetched, strict=True)]
    write([it.rows for it in results if isinstance(it, Decided)])
    return results


def _decide(request: Request, decide: Decide, fetched: read.Fetched) -> Decided | Exception:
    """A refusal or a bug is this request's alone, since nothing has been written for it."""
    try:
        return Decided(seat := read.seat_of(request, fetched), decide(seat))
    except Error:
        raise  # The database has ended the whole transaction.
    except Exception as fault:
        return fault


def _serve_one(move: tuple[Request, Decide]) -> Decided:
    request, decide = move
    with plain_sql.atomic():
        seat = read.read_seat(request)
        rows = decide(seat)
        write([rows])
    return Decided(seat, rows)


_shared = SharedTransaction(for_all=_serve_all, for_one=_serve_one)
