import shlex
import socket
import sqlite3
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from casino import database
from casino.staff.models import Staff
from games import builds, seeds
from games.models import NextSeed
from hosting import health, runtime_role
from hosting.server import cpu_affinity
from hosting.server.workers import Server

# A worker for every core could use up the 100 connections that PostgreSQL allows by default.
WORKERS = min(len(cpu_affinity.ALL_CORES), 2)


class Command(BaseCommand):
    help = "Serves the casino. On the embedded database it keeps a copy and migrates first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--workers", type=int, default=WORKERS, help="default: 2, or 1 on one core"
        )
        parser.add_argument(
            "--threads", type=int, default=4, help="for play, in each worker; default: %(default)s"
        )
        parser.add_argument(
            "--no-pin", dest="pin", action="store_false", help="do not keep each worker on one core"
        )

    def handle(self, *, host: str, port: int, workers: int, threads: int, **options: Any) -> None:
        if min(workers, threads) < 1:
            raise CommandError("--workers and --threads must be at least 1.")
        address = _free_address(host, port)
        self._prepare_database()
        self._welcome(host, port)
        connection.close()  # The workers are forked, and must not share it.
        Server(address, port, workers=workers, threads=threads, pin=options["pin"]).run()

    def _prepare_database(self) -> None:
        if connection.vendor == "sqlite" and not database.is_migrated():
            if applied := len(MigrationRecorder(connection).applied_migrations()):
                # The name holds the count, so that a start that keeps failing adds no more copies.
                copy = settings.DATA_DIR / f"casino-at-migration-{applied}.sqlite3"
                _copy_database(copy)
                self.stdout.write(f"Migrating. A copy of the database as it was is in {copy}")
                self.stdout.flush()
            call_command("migrate", verbosity=0)
        if unreadable := runtime_role.unreadable_tables():
            raise CommandError(
                f"This database role cannot read {len(unreadable)} of the tables, such as "
                f"{unreadable[0]}. As their owner, run grant_runtime_role for it."
            )
        health.require_set_up()
        seeds.require_keys(NextSeed.objects.all())
        builds.record_start()

    def _welcome(self, host: str, port: int) -> None:
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"
        lines = [
            f"Tables    {url}/",
            f"API docs  {url}/api/docs",
            f"Admin     {url}/admin/",
            f"Data      {settings.DATA_DIR}",
        ]
        if not Staff.objects.exists():
            lines += [
                "",
                "There is no built-in account. To sign in to the admin, make one:",
                f"    {_this_program()} createsuperuser",
            ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _free_address(host: str, port: int) -> str:
    """Resolve the host, and check that the port is free.

    Workers bind with SO_REUSEPORT, so they could otherwise share the port with another running
    server and report no error.
    """
    if not 1 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535.")
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found)  # Prefer IPv4 if the name also has an IPv6 address.
        socket.create_server(address[:2], family=family).close()
    except (OSError, UnicodeError) as fault:
        raise CommandError(f"Cannot listen on {host} port {port}: {fault}") from None
    return str(address[0])


def _copy_database(copy: Path) -> None:
    """Back up SQLite into a draft, and rename that, so that a partial copy never has the name."""
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            draft = Path(folder, copy.name)
            draft.touch(0o600)
            with closing(sqlite3.connect(draft)) as target:
                connection.connection.backup(target)
            draft.replace(copy)
    except (OSError, sqlite3.Error) as fault:
        raise CommandError(f"Nothing was migrated, since {copy} cannot be made: {fault}") from None


def _this_program() -> str:
    script = Path(sys.argv[0])
    if script.name == "__main__.py":
        return shlex.join([sys.executable, "-m", "casino"])
    return shlex.join([sys.executable, str(script)] if script.suffix == ".py" else [str(script)])
