"""Reads the Redis URL. It takes only what Celery and the rate limit both read in the same way."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

from casino.config import environment

TLS_OPTIONS = (
    *("ssl_ca_certs", "ssl_ca_path", "ssl_ca_data", "ssl_cert_reqs", "ssl_check_hostname"),
    *("ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers"),
)
# The first value of each is added to a URL that has none, or Celery would check no certificate.
TLS_CHECKS = {
    "ssl_cert_reqs": ("required", "optional", "none"),
    "ssl_check_hostname": ("true", "false"),
}


def read(variable: str) -> str:
    url = environment.url(variable, "redis", "rediss")
    try:
        parts = urlsplit(url)
        port, options = parts.port, dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        raise _error(variable, "is not a valid URL") from None
    # Celery splits a URL at each semicolon, and takes port 0 for the default.
    if port == 0 or ";" in parts.netloc or parts.fragment:
        raise _error(variable, "is not a valid URL")
    if not re.fullmatch(r"/?[0-9]{0,9}", parts.path):
        raise _error(variable, "has a database that is not a number")
    if options.keys() - TLS_OPTIONS:
        raise _error(variable, f"has an option other than {', '.join(TLS_OPTIONS)}")

    if parts.scheme != "rediss":
        if options:
            raise _error(variable, "has TLS options, so it must start with rediss://")
        return url
    for name, values in TLS_CHECKS.items():
        if options.setdefault(name, values[0]) not in values:
            raise _error(variable, f"has an {name} other than {', '.join(values)}")
    return f"rediss://{parts.netloc}{parts.path}?{urlencode(options)}"


def _error(variable: str, problem: str) -> ImproperlyConfigured:
    """Never quote the URL: if it was misread, any part of it may be the password."""
    return ImproperlyConfigured(
        f"{variable} {problem}. Write it as redis://:password@host:6379/0, and percent-encode "
        "special characters in the password: %2F for /, %3F for ?, %23 for # and %3B for ;."
    )
