"""Moves a table's ids past all that it may have issued since a backup was taken.

A restored database cannot know those ids, nor that the same backup was restored before. Only the
clock has gone on. So ids resume from the time, counted in ticks that come faster than rows do.
"""

import secrets
import time

from django.db import connection
from django.db.models import Model

TICK = 10_000  # In nanoseconds. Until 2286 an id has 15 digits, which a spreadsheet keeps too.
LEAP = 2**36
LATEST = 2**52  # Half of what JavaScript holds exactly, whatever the clock says.


def skip_ahead(model: type[Model]) -> None:
    """Call this in a transaction, while nothing else writes."""
    table = model._meta.db_table
    issued = _last_issued(table)
    resume = time.time_ns() // TICK
    if not issued < resume < LATEST:  # The clock is wrong, or was. Chance keeps two restores apart.
        resume = issued + LEAP + secrets.randbelow(16 * LEAP)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, resume])
        else:  # A table has no row here until it has issued an id.
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, resume])


def _last_issued(table: str) -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id'))", [table])
        else:
            cursor.execute("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0] or 0)
