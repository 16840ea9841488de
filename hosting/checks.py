"""What `check --deploy` asks of the role that the service connects as."""

from typing import Any

from django.core.checks import CheckMessage, Error
from django.db import OperationalError, connection

from hosting import loopholes


def service_role(**kwargs: Any) -> list[CheckMessage]:
    if connection.vendor != "postgresql":
        return []
    try:
        with connection.cursor() as cursor:
            # The role that signed in, since a session can always go back to it.
            cursor.execute("SELECT session_user")
            (role,) = cursor.fetchone()
        loophole = loopholes.find(role)
    except OperationalError:
        return []  # The check of the database's settings reports that it is away.
    if not loophole:
        return []
    problem = f'The role "{role}" could get round the guards: {loophole}.'
    hint = "Run the service as a role that grant_runtime_role accepts."
    return [Error(problem, hint, id="casino.E002")]
