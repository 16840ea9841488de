"""The files in deploy/, running on loopback with only their ports and paths changed."""

import json
import re
import secrets
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.database_machines import ADMIN_PASSWORD, Machines
from benchmarks.deploy_files import UNPRIVILEGED, Listener, example, program, variables_in
from benchmarks.rig import Environment
from tests.harness.processes import Celery, Redis, Server, environment, free_port, manage

PASSWORD = secrets.token_hex(16)  # The service's. It opens no other role.
KEYS = ("CASINO_SECRET_KEY", "CASINO_SEED_KEYS", "CASINO_SIGNING_KEY")
ROLES = [
    f"CREATE ROLE casino_owner LOGIN PASSWORD '{ADMIN_PASSWORD}'",
    f"CREATE ROLE casino LOGIN PASSWORD '{PASSWORD}'",
    "CREATE DATABASE casino OWNER casino_owner",
]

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


class Deployment:
    """The whole cluster. Each process is registered with `running`, which stops it on exit."""

    def __init__(self, running: ExitStack, overrides: Environment, *, synchronous: bool) -> None:
        self.start = running.enter_context
        self.folder = Path(self.start(tempfile.TemporaryDirectory(prefix="casino-cluster-")))
        if UNPRIVILEGED:
            shutil.chown(self.folder, **UNPRIVILEGED)
        self.shared = {name: secrets.token_hex(32) for name in KEYS} | overrides

        self.databases = Machines(running, self.folder, synchronous=synchronous)
        self.leader_port, self.standby_port = free_port(), free_port()
        self.start(self.new_haproxy())
        for statement in ROLES:
            self.databases.find("primary").column(statement, database="postgres")
        self.pooler = self.start(self.new_pooler())
        self.redis = self.start(Redis())

        self.env = self.environment_of("commands")
        owner = self.env | variables_in("owner.env", {":5432": f":{self.leader_port}"})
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
            ":5433": f":{self.standby_port}",
        }
        variables = variables_in("casino.env", changes)
        return dict(environment(**variables | self.shared, PGPASSWORD=PASSWORD))

    def new_haproxy(self) -> Listener:
        changes = {
            "127.0.0.1:5432": f"127.0.0.1:{self.leader_port}",
            ":5433": f":{self.standby_port}",
            ":5432": f":{self.databases.ports[5432]}",
            "8008": self.databases.ports[8008],
        }
        (self.folder / "haproxy.cfg").write_text(example("haproxy.cfg", changes))
        return Listener([program("haproxy"), "-f", self.folder / "haproxy.cfg"], self.leader_port)

    def new_pooler(self) -> Listener:
        port = free_port()
        changes = {
            "port=5432": f"port={self.leader_port}",
            "6432": port,
            **dict.fromkeys(
                ["/etc/pgbouncer", "/var/log/postgresql", "/var/run/postgresql"], self.folder
            ),
        }
        (self.folder / "userlist.txt").write_text(f'"casino" "{PASSWORD}"\n')
        (self.folder / "pgbouncer.ini").write_text(example("pgbouncer.ini", changes))
        return Listener([program("pgbouncer"), self.folder / "pgbouncer.ini"], port)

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

    def last_crashes(self) -> list[str]:
        """The latest traceback in each node's log."""
        logs = [re.findall(r'^\{.*"exception".*', it.output(), re.MULTILINE) for it in self.nodes]
        return [json.loads(lines[-1])["exception"] for lines in logs if lines]
