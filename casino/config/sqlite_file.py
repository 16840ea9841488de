"""How the embedded database is opened, so that no commit is lost."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

WAL_BYTES = 4 * 1024 * 1024  # About the size at which SQLite would checkpoint by itself.

PRAGMAS = [
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS a plain fsync leaves a commit in the drive's cache. This pragma also applies to
    # SQLite's WAL checkpoints.
    "fullfsync=ON",
    "wal_autocheckpoint=0",  # `Connection` does it instead.
    # SQLite truncates the log to this size after a checkpoint, so a larger one is due for another.
    f"journal_size_limit={WAL_BYTES}",
    # Lets a migration rebuild a table that another table's guard refers to.
    "legacy_alter_table=ON",
]


def settings(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path.resolve(),  # SQLite keeps its log beside the target of a link.
        "OPTIONS": {
            "factory": Connection,
            "init_command": ";".join(f"PRAGMA {pragma}" for pragma in PRAGMAS),
            # Take the write lock at BEGIN. A transaction that reads first and writes later cannot
            # wait for the lock, and fails at once if another holds it.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


class Connection(sqlite3.Connection):
    """Checkpoints the write-ahead log only while nobody can write to it.

    Before 3.51.3, if a writer starts the log over just as a checkpoint begins, later commits are
    taken for copied, and are lost: https://sqlite.org/wal.html#walresetbug. SQLite's automatic
    checkpoints take no write lock, and its other kinds go on without it if they cannot get it.
    """

    def __init__(self, database: str | Path, *arguments: Any, **options: Any) -> None:
        super().__init__(database, *arguments, **options)
        self.path = database

    def commit(self) -> None:
        super().commit()
        # The commit stands whatever happens here, and the next one will try again.
        with suppress(OSError, sqlite3.Error):
            if Path(f"{self.path}-wal").stat().st_size > WAL_BYTES:
                # A connection cannot checkpoint inside a transaction, so another holds the lock.
                with closing(sqlite3.connect(self.path, timeout=0)) as holder:
                    holder.execute("BEGIN IMMEDIATE")
                    self.execute("PRAGMA wal_checkpoint(PASSIVE)").close()
