"""One machine with PostgreSQL and pgBackRest, run by the commands of docs/restoring.md.

Only paths, ports and users are changed. Shell functions stand in for apt and systemd.
"""

import getpass
import grp
import pwd
import re
import secrets
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.deploy_files import UNPRIVILEGED, example, program, replaced, variables_in
from benchmarks.deployment import KEYS, ROLES
from tests.harness.processes import MANAGE, ROOT, environment, free_port, manage, postgres_program

MANUAL = (ROOT / "docs/restoring.md").read_text()
USER = UNPRIVILEGED.get("user") or getpass.getuser()
AS_POSTGRES = f"runuser -u {USER} --" if UNPRIVILEGED else ""
DATA = "/var/lib/postgresql/15/main"

# As on Debian, the settings are outside the data folder.
SETTINGS = """
data_directory = '{folder}/main'
hba_file = '{folder}/etc/pg_hba.conf'
listen_addresses = '127.0.0.1'
port = {port}
unix_socket_directories = '{folder}'
include_dir = 'conf.d'
"""
SHELL = """
apt() {{ :; }}
journalctl() {{ cat serve.log; }}
systemctl() {{
  if [ $1 != start ] && [ -e main/postmaster.pid ]; then {pg_ctl} stop; fi
  if [ $1 != stop ]; then {pg_ctl} --log postgresql.log start; fi
}}
casino() {{ {casino} "$@"; }}
as_owner() ( export {owner}; "$@" )
"""


class BackedUp:
    def __init__(self, folder: Path) -> None:
        program("pgbackrest")
        self.folder, self.port = folder, free_port()
        self.pg_ctl = f"{AS_POSTGRES} {postgres_program('pg_ctl')} -D {folder}/etc"
        service = {
            ":6432": f":{self.port}",
            "/var/lib/casino": folder / "casino",
            # No pooler, standby or Redis: `serve` runs the jobs.
            **{name: f"#{name}" for name in ("CASINO_DATABASE_", "DATABASE_STANDBY", "REDIS_URL")},
            "CASINO_PUBLIC_URL": "#CASINO_PUBLIC_URL",
        }
        self.owner = variables_in("owner.env", {":5432": f":{self.port}"})
        inherited = {name: it for name, it in environment().items() if not name.startswith("PG")}
        self.env = inherited | variables_in("casino.env", service)
        self.env |= {name: secrets.token_hex(32) for name in KEYS}
        self.env |= {"PGHOST": str(folder), "PGPORT": str(self.port), "PGUSER": "postgres"}
        own = dict.fromkeys(["LOCK_PATH", "LOG_PATH", "SPOOL_PATH", "PG1_SOCKET_PATH"], str(folder))
        own |= {"CONFIG": f"{folder}/pgbackrest.conf", "PG1_PORT": str(self.port)}
        self.env |= {f"PGBACKREST_{name}": value for name, value in own.items()}

    def install(self) -> None:
        """What Production leaves, and a copy of deploy/ that names this folder."""
        for name in ("etc/conf.d", "deploy"):
            (self.folder / name).mkdir(parents=True)
        files = {
            "etc/postgresql.conf": SETTINGS.format(folder=self.folder, port=self.port),
            "etc/pg_hba.conf": "local all all trust\nhost all all 127.0.0.1/32 trust\n",
            "deploy/pgbackrest.conf": example(
                "pgbackrest.conf",
                {DATA: self.folder / "main", "/mnt/backups": self.folder / "backups"},
            ),
        }
        for name, text in files.items():
            (self.folder / name).write_text(text)
        for name in ("pgbackrest-postgresql.conf", "pgbackrest.cron"):
            shutil.copy(ROOT / "deploy" / name, self.folder / "deploy")
        shutil.chown(self.folder, USER)
        initdb = f"{postgres_program('initdb')} -U postgres -E UTF8 --no-locale --no-sync main"
        self.shell(f"{AS_POSTGRES} {initdb}; systemctl start postgresql")
        for statement in ROLES:
            self.rows(statement, database="postgres")
        manage("migrate", env=self.env | self.owner)
        manage("grant_runtime_role", "casino", env=self.env | self.owner)

    def set_up_backups(self) -> None:
        changes = {
            "runuser -u postgres --": AS_POSTGRES,
            "-g postgres": f"-g {grp.getgrgid(pwd.getpwnam(USER).pw_gid).gr_name}",
            "/etc/pgbackrest.conf": "pgbackrest.conf",
            "/etc/postgresql/15/main": "etc",
            "/etc/cron.d/pgbackrest": "crontab",
        }
        self.shell(_from_manual("stanza-create", changes))

    def run_cron(self) -> None:
        """Every job, once. Cron would mail whatever one printed."""
        crontab = (self.folder / "crontab").read_text()
        variables = "".join(re.findall(r"^\w+=.*\n", crontab, re.MULTILINE))
        for job in re.findall(r"^[\d*].*? postgres +(.*)", crontab, re.MULTILINE):
            if printed := self.shell(f"{AS_POSTGRES} sh -c {shlex.quote(variables + job)}"):
                raise AssertionError(f"{job} printed: {printed}")

    def restore(self, time: str = "") -> None:
        (options,) = re.findall(r"`(--type=time .*?)`", MANUAL)
        options = re.sub("'.*'", f"'{time}'", options) if time else ""
        changes = {"runuser -u postgres --": AS_POSTGRES, DATA: "main"}
        self.shell(_from_manual("casino restore", changes | {" restore": f" restore {options}"}))

    def after_restore(self, log: str | None) -> str:
        """What it and the audit print."""
        (self.folder / "serve.log").write_text(log or "")
        option = "--log casino.log"
        return self.shell(_from_manual("after_restore", {option: option if log else ""}))

    def destroy(self) -> None:
        """An immediate stop is a crash: nothing is flushed or archived."""
        if (self.folder / "main/postmaster.pid").exists():
            self.shell(f"{self.pg_ctl} --mode immediate stop")
        shutil.rmtree(self.folder / "main", ignore_errors=True)

    def rows(self, query: str, database: str = "casino") -> list[Any]:
        url = f"postgresql://postgres@127.0.0.1:{self.port}/{database}"
        with psycopg.connect(url, autocommit=True) as connection:
            cursor = connection.execute(query)
            return cursor.fetchall() if cursor.description else []

    def shell(self, script: str) -> str:
        owner = shlex.join(map("=".join, self.owner.items()))
        functions = SHELL.format(pg_ctl=self.pg_ctl, casino=shlex.join(MANAGE), owner=owner)
        done = subprocess.run(
            ["bash", "-ec", functions + script],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=600,
        )
        if done.returncode:
            raise AssertionError(f"{script}\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr


def _from_manual(words: str, changes: dict[str, Any]) -> str:
    """The one block of commands that has these words."""
    (block,) = (it for it in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if words in it)
    block = replaced(block, changes, name="docs/restoring.md")
    if outside := re.findall(r" /\S+", block):
        raise LookupError(f"docs/restoring.md would touch {outside}, outside the trial's folder.")
    return block
