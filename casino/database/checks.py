"""What `check --deploy` asks of PostgreSQL's own settings."""

from typing import Any

from django.core.checks import CheckMessage, Error, Info, Warning
from django.db import OperationalError, connection

SETTINGS = """SELECT current_setting('server_encoding'), current_setting('DateStyle'),
    current_setting('IntervalStyle'), current_setting('fsync')"""


def database_settings(**kwargs: Any) -> list[CheckMessage]:
    if connection.vendor != "postgresql":
        return []
    try:
        with connection.cursor() as cursor:
            cursor.execute(SETTINGS)
            encoding, dates, intervals, fsync = cursor.fetchone()
    except OperationalError:
        # Not a warning: this command is also run where an image is built, with no database.
        return [Info("The database is away, so its settings were not checked.", id="casino.I001")]

    found: list[CheckMessage] = []
    if encoding != "UTF8":
        problem = f"The database's encoding is {encoding}, so some names and texts are refused."
        hint = "Restore a backup into a database made with ENCODING 'UTF8' TEMPLATE template0."
        found.append(Warning(problem, hint, id="casino.W001"))
    if not dates.startswith("ISO"):
        problem = f"DateStyle is {dates}, in which times cannot be read."
        found.append(Warning(problem, _set("DateStyle", "ISO"), id="casino.W002"))
    if intervals != "postgres":
        problem = f"IntervalStyle is {intervals}, in which time limits cannot be read."
        found.append(Warning(problem, _set("IntervalStyle", "postgres"), id="casino.W003"))
    if fsync == "off":
        problem = "fsync is off, so a power cut can lose acknowledged rounds, or ruin the database."
        found.append(Error(problem, "Set fsync = on in postgresql.conf.", id="casino.E003"))
    return found


def _set(name: str, value: str) -> str:
    return f"As the casino's role, run: ALTER ROLE CURRENT_USER SET {name} = '{value}'"
