"""The cluster's three database machines. Each is etcd, Patroni and the PostgreSQL that it runs."""

import os
import secrets
import shutil
import signal
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
import requests

from benchmarks.deploy_files import UNPRIVILEGED, example, program, variables_in
from tests.harness.processes import Process, free_port, postgres_program, wait_for

ADMIN_PASSWORD = secrets.token_hex(16)
PATRONI_SECRETS = {
    "PATRONI_SUPERUSER_PASSWORD": ADMIN_PASSWORD,
    "PATRONI_REPLICATION_PASSWORD": ADMIN_PASSWORD,
    "PATRONI_RESTAPI_USERNAME": "patroni",
    "PATRONI_RESTAPI_PASSWORD": ADMIN_PASSWORD,
}
Ports = dict[int, int]  # For each port in deploy/, the one that stands for it.


def send(number: signal.Signals, pids: Iterable[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


@contextmanager
def stopped(pids: list[int]) -> Iterator[None]:
    try:
        send(signal.SIGSTOP, pids)
        yield
    finally:
        send(signal.SIGCONT, pids)


class Machine:
    def __init__(self, number: int, parent: Path, ports: Ports, edits: dict[str, str]) -> None:
        self.name, self.host, self.ports = f"db{number}", f"127.0.0.1{number}", ports
        self.folder = parent / self.name
        self.folder.mkdir()
        if UNPRIVILEGED:
            shutil.chown(self.folder, **UNPRIVILEGED)
        options = {"cwd": self.folder, **UNPRIVILEGED}

        changes = {
            "NAME=db1": f"NAME={self.name}",
            "URLS=http://127.0.0.11": f"URLS=http://{self.host}",
            "/var/lib/etcd": self.folder / "etcd",
            **{f":{port}": f":{ports[port]}" for port in (2379, 2380)},
        }
        etcd = program("etcd", package="etcd-server")
        self.etcd = Process([etcd], env=variables_in("etcd.env", changes), **options)

        changes = {
            "name: db1": f"name: {self.name}",
            **{f"127.0.0.11:{port}": f"{self.host}:{ports[port]}" for port in (5432, 8008)},
            ":2379": f":{ports[2379]}",
            "/usr/lib/postgresql/15/bin": Path(postgres_program("postgres")).parent,
            **dict.fromkeys(["/var/lib/postgresql", "/var/run/postgresql"], self.folder),
        }
        (self.folder / "patroni.yml").write_text(example("patroni.yml", changes | edits))
        env = {"PATH": os.defpath, **PATRONI_SECRETS}
        self.patroni = Process([program("patroni"), "patroni.yml"], env=env, **options)

    def url(self, database: str = "casino") -> str:
        address = f"{self.host}:{self.ports[5432]}"
        return f"postgresql://postgres:{ADMIN_PASSWORD}@{address}/{database}?connect_timeout=5"

    def column(self, query: str, *values: Any, database: str = "casino") -> list[Any]:
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(query, values or None)
            return [row[0] for row in cursor] if cursor.description else []

    def has_role(self, role: str) -> bool:
        """Ask its Patroni, as HAProxy does. The roles are `primary`, `replica` and `sync`."""
        with suppress(requests.RequestException):
            return requests.get(f"http://{self.host}:{self.ports[8008]}/{role}", timeout=2).ok
        return False

    def senders(self) -> list[int]:
        """The processes that stream to its standbys."""
        query = "SELECT pid FROM pg_stat_replication WHERE state = 'streaming'"
        return self.column(query, database="postgres")

    def postgres(self) -> list[int]:
        """The postmaster and its children. None of them is in Patroni's process group."""
        try:
            postmaster = int((self.folder / "casino/postmaster.pid").read_text().split()[0])
        except (FileNotFoundError, IndexError):
            return []
        listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,args="], text=True)
        rows = [line.split(maxsplit=2) for line in listing.splitlines()]
        # The file outlives a crash, and another program may have its number by then.
        if not any(int(pid) == postmaster and str(self.folder) in args for pid, _, args in rows):
            return []
        return [postmaster, *(int(pid) for pid, parent, _ in rows if int(parent) == postmaster)]

    @contextmanager
    def postgres_frozen(self) -> Iterator[None]:
        # The postmaster goes first, so that it starts no process that the list would miss.
        with stopped(self.postgres()[:1]), stopped(self.postgres()):
            yield

    def crash(self) -> None:
        self.patroni.kill()
        self._kill_postgres()
        self.etcd.kill()

    def boot(self) -> None:
        self.etcd.start()
        self.patroni.start()

    def __enter__(self) -> None:
        self.patroni.start()

    def __exit__(self, *fault: object) -> None:
        self.patroni.__exit__()
        self._kill_postgres()

    def _kill_postgres(self) -> None:
        with self.postgres_frozen():
            send(signal.SIGKILL, self.postgres())


class Machines:
    def __init__(self, running: ExitStack, folder: Path, *, synchronous: bool) -> None:
        self.ports = {port: free_port() for port in (2379, 2380, 5432, 8008)}
        self.synchronous = synchronous
        edits = {} if synchronous else {"synchronous_mode: true": "synchronous_mode: false"}
        self.all = [Machine(number, folder, self.ports, edits) for number in (1, 2, 3)]
        for machine in self.all:
            running.enter_context(machine.etcd)
        for machine in self.all:
            running.enter_context(machine)
        self.wait_until_healthy()

    def find(self, role: str) -> Machine:
        found = wait_for(
            lambda: [it for it in self.all if it.has_role(role)], f"a {role} machine", 120
        )
        return found[0]  # type: ignore[no-any-return]

    def wait_until_healthy(self) -> None:
        """Until both standbys stream from the leader, and either may take over."""
        role = "sync" if self.synchronous else "replica"

        def is_healthy() -> bool:
            with suppress(psycopg.OperationalError):
                streaming = len(self.find("primary").senders())
                return streaming == sum(it.has_role(role) for it in self.all) == 2
            return False

        wait_for(is_healthy, "both standbys to follow the leader", 120)

    def log_tails(self) -> list[str]:
        """The end of each machine's log, less Patroni's lines that say that all is well."""
        logs = {it.name: it.patroni.output().splitlines() for it in self.all}
        return [
            f"{name}: {line}"
            for name, lines in logs.items()
            for line in [it for it in lines if "no action" not in it][-5:]
        ]
