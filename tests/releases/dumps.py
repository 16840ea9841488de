"""A database as SQL text, and back."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg

from tests.harness.processes import postgres_program

# Comments, psql's own commands and session settings all differ between PostgreSQL versions.
NOT_PORTABLE = re.compile(r"^(--.*|\\(un)?restrict .*|SET \w+ = .*;|)\n", re.MULTILINE)
PREAMBLE = "SET check_function_bodies = false;\n"


def dump(env):
    """The database that a casino with this environment uses."""
    if url := env.get("DATABASE_URL"):
        options = ["--no-owner", "--no-privileges", "--inserts", "--encoding=UTF8"]
        text = subprocess.check_output([postgres_program("pg_dump"), *options, url]).decode()
        return PREAMBLE + NOT_PORTABLE.sub("", text)
    with closing(_sqlite(env)) as database:
        return "".join(f"{statement}\n" for statement in database.iterdump())


def load(text, env):
    if url := env.get("DATABASE_URL"):
        with psycopg.connect(url, client_encoding="UTF8") as database:
            database.execute(text)
    else:
        with closing(_sqlite(env)) as database:
            database.executescript(text)


def _sqlite(env):
    return sqlite3.connect(Path(env["CASINO_DATA_DIR"]) / "casino.sqlite3")
