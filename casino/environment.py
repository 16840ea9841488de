"""Reads settings from environment variables. A blank variable counts as unset."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from casino import data_folder

MIN_KEY_LENGTH = 32
SWITCH_WORDS = dict.fromkeys(["on", "true", "yes", "1", "open"], True) | dict.fromkeys(
    ["off", "false", "no", "0", "closed"], False
)


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(value: str) -> list[str]:
    """A list, separated by commas or white space."""
    return re.findall(r"[^,\s]+", value)


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return SWITCH_WORDS.get(value, default)


def origin(name: str) -> str:
    url = text(name).rstrip("/")
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?", url, re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must look like https://casino.example.com: {url!r}")
    return url.lower()


def host_of(url: str) -> str:
    return re.sub(r":\d+$", "", urlsplit(url).netloc)


def keys(name: str, file: Path) -> list[str]:
    """The keys in the variable, or else in the file, which is generated if need be."""
    found = words(text(name) or data_folder.secret(file))
    if not found or min(map(len, found)) < MIN_KEY_LENGTH:
        raise ImproperlyConfigured(
            f"Each key in {name if text(name) else file} needs {MIN_KEY_LENGTH} characters or "
            "more. Make one with: openssl rand -hex 32"
        )
    return found


def database(name: str, embedded: Path) -> dict[str, Any]:
    url = text(name)
    if not url:
        return _sqlite(data_folder.private_file(embedded))
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            f"{name} must start with postgresql://. Leave it unset for the embedded database."
        )
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        # The fault's own text may quote the password.
        raise ImproperlyConfigured(
            f"{name} is not a valid URL. Percent-encode special characters in the password."
        ) from None
    return config | {"OPTIONS": {"connect_timeout": 5} | config.get("OPTIONS", {})}


def _sqlite(path: Path) -> dict[str, Any]:
    pragmas = [
        "journal_mode=WAL",
        "synchronous=FULL",
        # Lets a migration rebuild a table that another table's guard refers to.
        "legacy_alter_table=ON",
    ]
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
            # A transaction that began by reading cannot wait for the write lock: it just fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
