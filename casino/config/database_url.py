"""Turns a PostgreSQL URL into Django's settings. libpq reads it, as it does for psql."""

import os
import re
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from psycopg import IsolationLevel, ProgrammingError
from psycopg.conninfo import conninfo_to_dict

# libpq takes a password with a bare @ or / for a host or a database, and quotes it in its errors.
# Such a URL has a second @, or one after a slash.
UNAMBIGUOUS = re.compile(r"\w+://([^@/]*@)?[^@?]*(\?.*)?")

DEFAULT_OPTIONS = {
    "connect_timeout": 5,
    "tcp_user_timeout": 10_000,  # A server that vanishes must not hold a thread for long.
    # A firewall may drop an idle connection without telling either end.
    "keepalives_idle": 30,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    # A transaction that waited for a player's lock must see what the last holder wrote. The level
    # is sent with each BEGIN, so it applies whatever the server's default is, and behind a pooler.
    "isolation_level": IsolationLevel.READ_COMMITTED,
}


def settings(variable: str, url: str, *, pooled: bool) -> dict[str, Any]:
    try:
        options: dict[str, Any] = conninfo_to_dict(url)
    except (ProgrammingError, ValueError):
        raise _error(variable, "is not a valid URL, or has a parameter that psql lacks") from None
    if not (UNAMBIGUOUS.fullmatch(url) and re.fullmatch("[0-9,]*", options.get("port", ""))):
        raise _error(variable, "is not a valid URL")

    # Django must be told the name, so apply libpq's defaults for it here.
    name, user = options.pop("dbname", ""), options.pop("user", "")
    if not name and "service" not in options:
        name = os.environ.get("PGDATABASE") or user or os.environ.get("PGUSER")
        if not name:
            raise _error(variable, "names no database")
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        "USER": user,
        "PASSWORD": options.pop("password", ""),
        "HOST": options.pop("host", ""),
        "PORT": options.pop("port", ""),
        # A pooler may run each transaction in a different session, which would lack the prepared
        # statements and the cursors of the last one.
        "OPTIONS": DEFAULT_OPTIONS | options | {"prepare_threshold": None if pooled else 1},
        "DISABLE_SERVER_SIDE_CURSORS": pooled,
    }


def _error(variable: str, problem: str) -> ImproperlyConfigured:
    """Never quote the URL: if it was misread, any part of it may be the password."""
    return ImproperlyConfigured(
        f"{variable} {problem}. Write it as postgresql://user:password@host/name, and "
        "percent-encode special characters: %40 for @, %2F for /, %25 for % and %20 for a space."
    )
