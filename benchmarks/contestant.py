"""One service under test, with a database of its own.

Its jobs are part of its cost, so they must run in its turns and in nobody else's. Between turns its
scheduler and its PostgreSQL are suspended. Each turn begins with the frequent jobs due, so it seals
and audits earlier turns' rounds while it plays, and it lasts until those jobs have finished.
"""

import os
import signal
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import psycopg

from benchmarks import rig
from benchmarks.checkouts import THIS_TREE, Checkout
from benchmarks.load import Load, Result
from tests.harness.processes import Postgres, Server, wait_for

FREQUENT = "name NOT LIKE '%.clear_expired' AND name NOT LIKE '%.audit_all'"
UNSEALED = """SELECT (SELECT count(*) FROM wallets_entry) - coalesce(max(position), 0)
    FROM wallets_checkpoint"""
SQLITE_BYTES = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
POSTGRESQL_BYTES = """SELECT sum(pg_relation_size(oid)) FROM pg_class
    WHERE relnamespace IN ('public'::regnamespace, 'pg_toast'::regnamespace)"""


class CPU(NamedTuple):
    """In seconds. SQLite runs inside the workers and the jobs, so it has none of its own."""

    workers: float
    jobs: float
    database: float


class Turn(NamedTuple):
    played: Result
    cpu: CPU


class Contestant:
    load_options: dict[str, Any] = {}  # How its load differs from the others'.

    def __init__(self, name: str, code: Checkout = THIS_TREE, *, on_sqlite: bool = False) -> None:
        self.name, self.code, self.on_sqlite = name, code, on_sqlite
        self.turns: list[Turn] = []  # Without the warm-up.
        self.rounds = 0  # With the warm-up.
        self.suspended = ExitStack()

    def open(self, running: ExitStack) -> None:
        self.folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        self.postgres = None if self.on_sqlite else running.enter_context(Postgres(durable=True))

    def prepare(self, players: int) -> None:
        self.env = rig.new_casino(self.folder, self.postgres, "casino", self.code)
        self.tokens = self.enrol(players)

    def enrol(self, players: int) -> list[str]:
        return list(rig.step("inside", "enrol", players, env=self.env, code=self.code))

    def serve(self, running: ExitStack, options: Sequence[str]) -> None:
        asked = time.perf_counter()
        self.server = running.enter_context(
            Server(*options, env=self.env, program=self.code.manage, command=("serve", "--port"))
        )
        self.start_seconds = time.perf_counter() - asked
        connection: Any = (
            psycopg.connect(self.env["DATABASE_URL"], autocommit=True)
            if self.postgres
            else sqlite3.connect(self.folder / "casino.sqlite3", timeout=60, isolation_level=None)
        )
        self.database = running.enter_context(closing(connection))
        running.enter_context(self.suspended)

    def settle(self) -> None:
        """Let the jobs deal with the new players, and note the size that play will add to."""
        self.scheduler = wait_for(
            lambda: [pid for pid, line in self.server.children().items() if "run_jobs" in line],
            "the scheduler",
        )[0]
        self._wait_for_jobs(lambda: self._successes() and not self._query(UNSEALED))
        self.first_bytes = self._bytes()
        self._suspend()

    @contextmanager
    def awake(self) -> Iterator[None]:
        self.suspended.close()
        yield
        self._suspend()

    def take_turn(self, load: Load) -> Turn:
        before = self._cpu()
        with self.awake():
            played = self.play(load)
            if self._is_behind():
                ended = time.perf_counter()
                self._wait_for_jobs(lambda: not self._is_behind())
                played.seconds += time.perf_counter() - ended
        spent = (now - then for now, then in zip(self._cpu(), before, strict=True))
        return Turn(played, CPU(*spent))

    def play(self, load: Load) -> Result:
        try:
            played: Result = replace(load, **self.load_options).play(self.server.port, self.tokens)
        except Exception as fault:
            fault.add_note(f"The log of {self.name} ends:\n{self.server.output()[-3000:]}")
            raise
        self.rounds += played.rounds
        return played

    def analyze(self) -> None:
        """Autovacuum does this within a minute. Until then, plans are those for empty tables."""
        if self.postgres:
            with self.awake():
                self.database.execute("ANALYZE")

    def bytes_a_round(self) -> float:
        """Tables and indexes, once every round is sealed, signed and in the log."""
        self.take_turn(Load(rounds=0))
        with self.awake():
            if unsealed := self._query(UNSEALED):
                raise RuntimeError(f"The sealer of {self.name} left {unsealed} entries.")
            return (self._bytes() - self.first_bytes) / self.rounds

    def audit(self) -> str:
        """Call it last, since it leaves the jobs and the database running."""
        self.suspended.close()
        return rig.audit(self.env, self.code)

    def _suspend(self) -> None:
        running = "SELECT count(*) FROM jobs_job WHERE coalesce(succeeded_at < started_at, true)"
        self._wait_for_jobs(lambda: not self._query(running))
        self.last_successes = self._successes()
        self.database.execute(f"UPDATE jobs_job SET started_at = NULL WHERE {FREQUENT}")
        os.kill(self.scheduler, signal.SIGSTOP)
        self.suspended.callback(os.kill, self.scheduler, signal.SIGCONT)
        if self.postgres:
            self.suspended.enter_context(self.postgres.frozen())

    def _wait_for_jobs(self, is_done: Callable[[], object]) -> None:
        def is_done_or_raise() -> object:
            if error := self._query("SELECT max(error) FROM jobs_job"):
                raise RuntimeError(f"A job of {self.name} failed. {error}")
            return is_done()

        wait_for(is_done_or_raise, f"the jobs of {self.name}", 600)

    def _is_behind(self) -> bool:
        """Whether a frequent job has yet to finish in this turn."""
        return bool(self._successes() & self.last_successes)

    def _successes(self) -> set[tuple[str, Any]]:
        query = f"SELECT name, succeeded_at FROM jobs_job WHERE {FREQUENT}"
        return set(self.database.execute(query))

    def _cpu(self) -> CPU:
        jobs = rig.cpu_seconds(self.scheduler)
        database = rig.cpu_seconds(self.postgres.process.pid) if self.postgres else 0
        return CPU(rig.cpu_seconds(self.server.process.pid) - jobs, jobs, database)

    def _bytes(self) -> int:
        return int(self._query(POSTGRESQL_BYTES if self.postgres else SQLITE_BYTES))

    def _query(self, query: str) -> Any:
        return self.database.execute(query).fetchall()[0][0]


class OneRequest(Contestant):
    """This service, with players who decide all their boxes in one request."""

    load_options = {"together": True}


class Baseline(Contestant):
    def prepare(self, players: int) -> None:
        super().prepare(players)
        self.env["DJANGO_SETTINGS_MODULE"] = "benchmarks.baseline.settings"
