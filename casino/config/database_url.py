"""Turns a PostgreSQL URL into Django's settings. libpq reads it, as it does for psql."""

import os
import re
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, unquote_plus, urlencode

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

PARTS = re.compile(
    r"\w+://(?:(?P<credentials>[^/@]*(?:@[^/?@]*)*)@)?"
    r"(?P<hosts>[^/?]*)/?(?P<name>[^?]*)\??(?P<query>.*)",
    re.DOTALL,
)
# Parameters of Django's or psycopg's, which libpq would refuse.
HONOURED = {"assume_role", "conn_health_checks", "prepare_threshold"}
# libpq would refuse these too. They are ignored, because the service needs its own value for each.
IGNORED = {
    "atomic_requests",
    "autocommit",
    "conn_max_age",
    "disable_server_side_cursors",
    "isolation_level",
    "server_side_binding",
}


class Unreadable(Exception):
    """The message never quotes the URL, because any part of it may be part of the password."""


def read(url: str) -> dict[str, Any]:
    try:
        strict_url, extras = _for_libpq(url)
        options: dict[str, Any] = {
            name: value for name, value in conninfo_to_dict(strict_url).items() if value
        }
        if "prepare_threshold" in extras:
            options["prepare_threshold"] = int(extras["prepare_threshold"])
    except (ProgrammingError, ValueError):
        raise Unreadable("is not a valid URL, or has a parameter that is not known") from None
    if "assume_role" in extras:
        options["assume_role"] = extras["assume_role"]

    name, host, port = (options.pop(key, "") for key in ("dbname", "host", "port"))
    # With an unencoded slash in the password, libpq reads the password's start as the port and the
    # rest as the database name. Refuse a URL that looks like that.
    if not re.fullmatch("[0-9,]*", port) or re.search("@.*[/:.]", name):
        raise Unreadable("is not a valid URL")
    if name.startswith("/"):  # A socket's folder before the name: postgresql:////run/postgresql/db
        host, name = name.rsplit("/", 1)
    user = options.pop("user", "")
    if not name and "service" not in options:
        name = os.environ.get("PGDATABASE") or user or os.environ.get("PGUSER")
        if not name:
            raise Unreadable("names no database")
    return {
        "NAME": name,
        "USER": user,
        "PASSWORD": options.pop("password", ""),
        "HOST": host,
        "PORT": port,
        "CONN_HEALTH_CHECKS": extras.get("conn_health_checks", "0").lower() not in ("0", "false"),
        "OPTIONS": options,
    }


def _for_libpq(url: str) -> tuple[str, dict[str, str]]:
    """Return the URL percent-encoded for libpq, and the HONOURED parameters separately.

    A URL may have an unencoded @, % or space in its password, and + for a space after the host.
    """
    parts = PARTS.fullmatch(url)
    if parts is None:
        raise ValueError
    credentials = parts["credentials"] or ""
    # An unencoded #, [ or ] shows that the credentials were not percent-encoded at all, so any % in
    # them is literal.
    decode = str if re.search(r"[#\[\]]", credentials) else unquote
    user, _, password = (quote(decode(it), safe="") for it in credentials.partition(":"))
    name = quote(unquote_plus(parts["name"]))

    pairs = parse_qsl(parts["query"], keep_blank_values=True)
    extras = {key.lower(): value for key, value in pairs if key.lower() in HONOURED and value}
    kept = [(key, value) for key, value in pairs if key.lower() not in HONOURED | IGNORED]
    query = urlencode(kept, quote_via=quote)
    return f"postgresql://{user}:{password}@{parts['hosts']}/{name}?{query}", extras
