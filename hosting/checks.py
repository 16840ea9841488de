"""What `check --deploy` asks of PostgreSQL's settings, and of the role that the service uses."""

from typing import Any

from django.core.checks import CheckMessage, Error, Info, Warning
from django.db import OperationalError, connection

from hosting import privilege_escalation

# `session_user` is the role that signed in. A session can always go back to it from another.
SETTINGS = """SELECT session_user, current_setting('DateStyle'), current_setting('IntervalStyle'),
    current_setting('fsync')"""


def postgresql(**kwargs: Any) -> list[CheckMessage]:
    if connection.vendor != "postgresql":
        return []
    try:
        with connection.cursor() as cursor:
            cursor.execute(SETTINGS)
            role, dates, intervals, fsync = cursor.fetchone()
        escalation = privilege_escalation.find(role)
    except OperationalError:
        # Not a warning: this command is also run where an image is built, with no database.
        return [Info("The database is away, so its settings were not checked.", id="casino.I001")]

    found: list[CheckMessage] = []
    if not dates.startswith("ISO"):
        problem = f"DateStyle is {dates}, in which times cannot be read."
        found.append(Warning(problem, _how_to_set("DateStyle", "ISO"), id="casino.W002"))
    if intervals != "postgres":
        problem = f"IntervalStyle is {intervals}, in which time limits cannot be read."
        found.append(Warning(problem, _how_to_set("IntervalStyle", "postgres"), id="casino.W003"))
    if escalation:
        problem = f'The role "{role}" could get round the guards: {escalation}.'
        hint = "Run the service as a role that grant_runtime_role accepts."
        found.append(Error(problem, hint, id="casino.E002"))
    if fsync == "off":
        problem = "fsync is off, so a power cut can lose acknowledged rounds, or ruin the database."
        found.append(Error(problem, "Set fsync = on in postgresql.conf.", id="casino.E003"))
    return found


def _how_to_set(name: str, value: str) -> str:
    return f"As the casino's role, run: ALTER ROLE CURRENT_USER SET {name} = '{value}'"
