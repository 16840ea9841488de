"""The snapshot that an audit reads, set up for taking rows by the million."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from django.db import connection
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format

from casino import database

TIME = "timestamptz"


class QuickTimes(Loader):
    """Django's own loader parses times in Python, which would take a tenth of the audit."""

    timezone = UTC  # Django puts its own back unless this is the connection's.

    def load(self, data: Buffer) -> datetime:
        try:
            return datetime.fromisoformat(str(data, "ascii"))
        except ValueError:  # Such as "infinity". It must fail its row's checks, and not the read.
            return datetime.max.replace(tzinfo=UTC)


@contextmanager
def snapshot() -> Iterator[None]:
    with database.snapshot():
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            # A batch's rows lie together. Thinking them scattered, it scans a whole table for each.
            cursor.execute("SET LOCAL random_page_cost = 1")
        adapters = connection.connection.adapters
        usual = adapters.get_loader(adapters.types[TIME].oid, Format.TEXT)
        adapters.register_loader(TIME, QuickTimes)
        try:
            yield
        finally:
            adapters.register_loader(TIME, usual)
