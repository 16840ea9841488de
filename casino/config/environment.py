"""Reads settings from environment variables. A blank variable counts as unset."""

import os
import re
from decimal import Decimal
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from casino.config import data_folder, database_url, sqlite_file

MIN_KEY_LENGTH = 32
SWITCH_WORDS = dict.fromkeys(["on", "true", "yes", "1", "open"], True) | dict.fromkeys(
    ["off", "false", "no", "0", "closed"], False
)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(value: str) -> list[str]:
    """Split a list at its commas and white space."""
    return re.findall(r"[^,\s]+", value)


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH_WORDS.get(value, default)


def amount(name: str) -> Decimal | None:
    value = text(name)
    if value.lower() in ("", "off"):
        return None
    if not re.fullmatch(r"[0-9]{1,13}(\.[0-9]{1,2})?", value):
        raise ImproperlyConfigured(f"{name} must be off, or an amount such as 1000.00: {value!r}")
    return Decimal(value)


def url(name: str, *schemes: str) -> str:
    value = text(name)
    if value and value.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {schemes[0]}://, or be left unset.")
    return value


def origins(name: str) -> list[str]:
    found = [word.rstrip("/").lower() for word in words(text(name))]
    for origin in found:
        if not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", origin):
            raise ImproperlyConfigured(
                f"{name} must look like https://casino.example.com: {origin!r}"
            )
    return found


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(text(name))]
    except ValueError as fault:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {fault}") from None


def host_of(origin: str) -> str:
    return re.sub(r":\d+$", "", urlsplit(origin).netloc)


def keys(name: str, file: Path) -> list[str]:
    """The keys in the variable, or else in the file, which is generated if need be."""
    found = words(text(name) or data_folder.secret(file))
    if not found or min(map(len, found)) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"Each key in {name if text(name) else file} needs {MIN_KEY_LENGTH} characters or "
            "more. Make one with: openssl rand -hex 32"
        )
    return found


def retired_keys(name: str) -> dict[str, int]:
    """Public keys, each with the number of the last checkpoint for which it is valid."""
    found = [re.fullmatch(r"([0-9a-f]{64}):([0-9]{1,18})", it) for it in words(text(name).lower())]
    if not all(found):
        raise ImproperlyConfigured(
            f"Write each item of {name} as PUBLIC_KEY:NUMBER, with the key's 64 hex digits from "
            "/api/v1/signing-keys, and the number of the last checkpoint that it may have signed."
        )
    return {it[1]: int(it[2]) for it in found if it}


def database(name: str, embedded: Path, *, pooled: bool) -> dict[str, Any]:
    address = url(name, "postgresql", "postgres")
    if not address:
        return sqlite_file.settings(data_folder.private_file(embedded))
    return database_url.settings(name, address, pooled=pooled)


def standby(name: str, primary: dict[str, Any], *, pooled: bool) -> dict[str, Any] | None:
    address = url(name, "postgresql", "postgres")
    if not address:
        return None
    if primary["ENGINE"].endswith("sqlite3"):
        raise ImproperlyConfigured(
            f"{name} is set, but SQLite has no standby. Unset it, or set DATABASE_URL to the "
            "PostgreSQL primary."
        )
    # MIRROR keeps Django's test runner from making a second test database.
    return database_url.settings(name, address, pooled=pooled) | {"TEST": {"MIRROR": "default"}}
