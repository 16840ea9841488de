"""Moves a table's id sequence past every id that it may have issued since a backup was taken.

A restored database does not know those ids, or whether the same backup was restored before. So the
sequence restarts at the current Unix time, counted in ticks of 10 microseconds. Rows are inserted
more slowly than that, so no earlier id can have reached this number.
"""

import secrets
import time

from django.db import connection
from django.db.models import Model

# Until 2286 an id has 15 digits, which a spreadsheet keeps exactly.
TICK_NANOSECONDS = 10_000
MIN_JUMP = 2**36
MAX_ID = 2**52  # A time past this is not used as an id. JavaScript is exact only up to 2**53.


def skip_ahead(model: type[Model]) -> None:
    """Call this in a transaction, while nothing else writes."""
    table = model._meta.db_table
    issued = _last_issued(table)
    resume = time.time_ns() // TICK_NANOSECONDS
    # If the clock is wrong, or was at an earlier restore, jump by a random amount instead. Two
    # restores of one backup are then unlikely to issue the same ids.
    if not issued < resume < MAX_ID:
        resume = issued + MIN_JUMP + secrets.randbelow(16 * MIN_JUMP)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, resume])
        else:
            # A table has no row in sqlite_sequence to update until it has issued an id.
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, resume])


def _last_issued(table: str) -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id'))", [table])
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)
