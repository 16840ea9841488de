"""The files in deploy/, running on loopback with only their ports and paths changed."""

import json
import os
import re
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.rig import Environment
from tests.harness.processes import (
    ROOT,
    Celery,
    NotInstalled,
    Postgres,
    Process,
    Redis,
    Server,
    environment,
    free_port,
    manage,
    postgres_program,
    wait_for,
)

PASSWORD = secrets.token_hex(16)  # The service's. It opens no other role.
ADMIN_PASSWORD = secrets.token_hex(16)
KEYS = ("CASINO_SECRET_KEY", "CASINO_SEED_KEYS", "CASINO_SIGNING_KEY")
UNPRIVILEGED: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}

# What a system's own nginx.conf provides.
NGINX = """
daemon off; pid nginx.pid; error_log stderr; worker_processes 2;
events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    include casino.conf;
}"""


def example(name: str, changes: dict[str, Any]) -> str:
    """Return a file from deploy/ with these replacements made.

    A replacement that matches nothing is an error, because the file might then name a real server.
    """
    text = (ROOT / "deploy" / name).read_text()
    if stale := [old for old in changes if old not in text]:
        raise LookupError(f"deploy/{name} no longer has {stale}.")
    return re.sub("|".join(map(re.escape, changes)), lambda old: str(changes[old[0]]), text)


def variables_in(name: str, changes: dict[str, Any]) -> Environment:
    return dict(re.findall(r"^(\w+)=(.*)", example(name, changes), re.MULTILINE))


def program(name: str) -> str:
    if found := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return found
    raise NotInstalled(f"Install {name}: apt install {name}")


class Listener(Process):
    def __init__(self, command: list[Any], port: int) -> None:
        self.port = port
        super().__init__(command, **UNPRIVILEGED)

    def ready(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Database(Postgres):
    def __init__(self) -> None:
        super().__init__(durable=True)
        self.data = self.folder / "data"

    def url(self, database: str = "postgres", user: str = "postgres") -> str:
        return f"postgresql://{user}:{ADMIN_PASSWORD}@127.0.0.1:{self.port}/{database}"

    def value(self, query: str) -> Any:
        with psycopg.connect(self.url("casino")) as connection:
            return (connection.execute(query).fetchone() or [None])[0]

    def become_primary(self) -> None:
        self.execute(
            f"ALTER ROLE postgres PASSWORD '{ADMIN_PASSWORD}'",
            f"CREATE ROLE casino_owner LOGIN PASSWORD '{ADMIN_PASSWORD}'",
            f"CREATE ROLE casino LOGIN PASSWORD '{PASSWORD}'",
            f"CREATE ROLE replicator LOGIN REPLICATION PASSWORD '{ADMIN_PASSWORD}'",
            "CREATE DATABASE casino OWNER casino_owner",
        )
        self.stop()
        shutil.copyfile(ROOT / "deploy/pg_hba.conf", self.data / "pg_hba.conf")
        shutil.copyfile(ROOT / "deploy/postgresql.conf", self.data / "casino.conf")
        with (self.data / "postgresql.conf").open("a") as settings:
            settings.write("include 'casino.conf'\n")
        self.start()

    def new_standby(self) -> "Database":
        standby = Database()
        shutil.rmtree(standby.data)
        source = self.url(user="replicator") + "?application_name=standby"
        flags = ["--write-recovery-conf", "--create-slot", "--slot=standby", "--checkpoint=fast"]
        command = [postgres_program("pg_basebackup"), "-d", source, "-D", "data", *flags]
        subprocess.run(command, check=True, **standby.options)
        return standby

    def commit_alone(self) -> None:
        self.execute("ALTER SYSTEM SET synchronous_standby_names = ''", "SELECT pg_reload_conf()")

    def crash(self) -> None:
        """Each backend has a process group of its own, so each is killed by its id."""
        self.process.send_signal(signal.SIGSTOP)
        for pid in self.children():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.kill()


class Deployment:
    """The whole cluster. Each process is registered with `running`, which stops it on exit."""

    def __init__(self, running: ExitStack, overrides: Environment) -> None:
        self.running, self.start = running, running.enter_context
        self.folder = Path(self.start(tempfile.TemporaryDirectory(prefix="casino-cluster-")))
        if UNPRIVILEGED:
            shutil.chown(self.folder, **UNPRIVILEGED)
        self.shared = {name: secrets.token_hex(32) for name in KEYS} | overrides

        self.primary = self.start(Database())
        self.primary.become_primary()
        self.standby = self.start(self.primary.new_standby())
        wait_for(lambda: self.replication() == "sync", "the standby")

        (self.folder / "userlist.txt").write_text(f'"casino" "{PASSWORD}"\n')
        self.pooler = Listener([program("pgbouncer"), self.folder / "pgbouncer.ini"], free_port())
        self.point_pooler_at(self.primary)
        self.start(self.pooler)
        self.redis = self.start(Redis())

        self.env = self.environment_of("commands")
        owner = self.env | variables_in("owner.env", {":5432": f":{self.primary.port}"})
        owner["PGPASSWORD"] = ADMIN_PASSWORD
        manage("migrate", env=owner)
        manage("grant_runtime_role", "casino", env=owner)
        for role in ("worker", "beat"):
            self.start(Celery(role, env=self.environment_of(role)))
        self.nodes = [self.start(Server(env=self.environment_of(f"node-{n}"))) for n in (1, 2)]
        self.proxy = self.start(self.new_proxy())
        self.url = f"https://127.0.0.1:{self.proxy.port}"

    def environment_of(self, machine: str) -> Environment:
        changes = {
            "/var/lib/casino": self.folder / "data" / machine,
            ":6379": f":{self.redis.port}",
            ":6432": f":{self.pooler.port}",
        }
        variables = variables_in("casino.env", changes)
        return dict(environment(**variables | self.shared, PGPASSWORD=PASSWORD))

    def point_pooler_at(self, database: Database) -> None:
        changes = {
            "port=5432": f"port={database.port}",
            "6432": self.pooler.port,
            **dict.fromkeys(
                ["/etc/pgbouncer", "/var/log/postgresql", "/var/run/postgresql"], self.folder
            ),
        }
        (self.folder / "pgbouncer.ini").write_text(example("pgbouncer.ini", changes))

    def new_proxy(self) -> Listener:
        self.certificate, key = self.folder / "certificate.pem", self.folder / "private-key.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=casino -addext"
        files = ["subjectAltName=IP:127.0.0.1", "-keyout", str(key), "-out", str(self.certificate)]
        command = [program("openssl"), *request.split(), *files]
        subprocess.run(command, check=True, capture_output=True, **UNPRIVILEGED)
        port = free_port()
        changes = {
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            ":8001": f":{self.nodes[0].port}",
            ":8002": f":{self.nodes[1].port}",
            "/etc/casino": self.folder,
        }
        (self.folder / "casino.conf").write_text(example("nginx.conf", changes))
        (self.folder / "nginx.conf").write_text(NGINX)
        flags = ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        return Listener([program("nginx"), *flags], port)

    def replication(self) -> Any:
        return self.primary.value("SELECT sync_state FROM pg_stat_replication")

    def lose_primary(self) -> None:
        """Crash the primary, after pausing its replication for two seconds.

        Without the pause, even an asynchronous standby would keep up on loopback and lose nothing.
        """
        # Restart the primary at the end, because only a clean stop frees its shared memory.
        self.running.callback(self.primary.start)
        sender = self.primary.value("SELECT pid FROM pg_stat_replication")
        try:
            os.kill(sender, signal.SIGSTOP)
            time.sleep(2)
        finally:
            self.primary.crash()

    def fail_over(self) -> None:
        """The steps in docs/cluster.md."""
        self.standby.execute("SELECT pg_promote()")
        self.standby.commit_alone()
        self.point_pooler_at(self.standby)
        self.pooler.process.send_signal(signal.SIGHUP)

    def last_crashes(self) -> list[str]:
        """The latest traceback in each node's log."""
        logs = [re.findall(r'^\{.*"exception".*', it.output(), re.MULTILINE) for it in self.nodes]
        return [json.loads(lines[-1])["exception"] for lines in logs if lines]
