"""Reads the Redis URL, and normalises it so that Celery and the rate limit read it the same way."""

import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

from casino.config import environment

TLS_OPTIONS = (
    *("ssl_ca_certs", "ssl_ca_path", "ssl_ca_data", "ssl_cert_reqs", "ssl_check_hostname"),
    *("ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers"),
)
# These options are dropped: Celery fails on them, and each use of Redis sets its own timeouts.
IGNORED_OPTIONS = (
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive", "retry_on_timeout"),
    *("health_check_interval", "max_connections", "client_name", "protocol"),
)


class Unreadable(Exception):
    """The message never quotes the URL, because any part of a misread URL may be the password."""


def read(name: str) -> str:
    url = environment.url(name, "redis", "rediss")
    try:
        return url and _respell(url)
    except Unreadable as fault:
        raise ImproperlyConfigured(
            f"{name} {fault}. It should look like redis://:password@host:6379/0, with special "
            "characters in the password percent-encoded: %2F for /, %3F for ? and %23 for #."
        ) from None


def _respell(url: str) -> str:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise Unreadable("has a host or port that cannot be read") from None
    if port == 0:
        raise Unreadable("has a port of zero")
    if "@" in parts.path + parts.fragment or re.search(r"(^|&)[^=]*@", parts.query):
        raise Unreadable("has an @ after its host")

    options = {key: value for key, value in parse_qsl(parts.query) if key not in IGNORED_OPTIONS}
    database = options.pop("db", parts.path.strip("/"))
    if not re.fullmatch(r"[0-9]{0,9}", database):
        raise Unreadable("has a database that is not a number")
    # Celery would split the URL at a bare semicolon.
    username, password = (
        quote(given or "", safe="%") or in_query
        for given, in_query in (
            (parts.username, quote(options.pop("username", ""), safe="")),
            (parts.password, quote(options.pop("password", ""), safe="")),
        )
    )
    if options.keys() - TLS_OPTIONS:
        raise Unreadable(f"has an option other than {', '.join(TLS_OPTIONS)}")
    if options and parts.scheme == "redis":
        raise Unreadable("has TLS options, so it must start with rediss://")

    login = f"{username}:{password}@" if username or password else ""
    query = f"?{urlencode(options | _checks(options))}" if parts.scheme == "rediss" else ""
    return f"{parts.scheme}://{login}{parts.netloc.rpartition('@')[2]}/{database or 0}{query}"


def _checks(options: dict[str, str]) -> dict[str, str]:
    """Return explicit TLS checks, because Celery checks no certificate unless it is told to."""
    certificate = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if certificate not in ("required", "optional", "none"):
        raise Unreadable("has an ssl_cert_reqs other than required, optional or none")
    host_name = environment.SWITCH_WORDS.get(options.get("ssl_check_hostname", "true").lower())
    if host_name is None:
        raise Unreadable("has an ssl_check_hostname other than true or false")
    return {
        "ssl_cert_reqs": certificate,
        "ssl_check_hostname": "true" if host_name and certificate != "none" else "false",
    }
