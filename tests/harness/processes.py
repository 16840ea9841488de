"""Throwaway servers on loopback. Each is stopped by whoever started it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import requests

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class NotInstalled(Exception):
    pass


def tidy_up_on_sigterm():
    """For a long run. Its servers have sessions of their own, so no signal reaches them."""

    def leave(number, frame):
        signal.signal(number, signal.SIG_IGN)  # A second one must not cut the tidying short.
        sys.exit(128 + number)

    signal.signal(signal.SIGTERM, leave)
    signal.signal(signal.SIGHUP, leave)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return result


def environment(**variables):
    """This process's environment, with only the casino settings that are given."""
    ours = ("CASINO_", "DATABASE_", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: str(value) for name, value in variables.items()}


def manage(*arguments, env, check=True, program=MANAGE, **options):
    command = [*program, *map(str, arguments)]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


class Process:
    """A program in a process group of its own, with its output in a file."""

    def __init__(self, command, **options):
        self.command, self.options = list(map(str, command)), options
        self.log = tempfile.TemporaryFile("ab+")  # noqa: SIM115
        self.process = None

    def ready(self):
        return True

    def children(self):
        listing = subprocess.run(
            ["ps", "-A", "-o", "pid=,ppid=,args="], capture_output=True, text=True
        )
        rows = [line.split(maxsplit=2) for line in listing.stdout.splitlines()]
        return {int(pid): args for pid, parent, args in rows if int(parent) == self.process.pid}

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            **{"stdout": self.log, "stderr": self.log} | self.options,
        )
        wait_for(lambda: self.process.poll() is not None or self.ready(), self.command, 120)
        assert self.process.poll() is None, self.output()
        return self

    @contextmanager
    def frozen(self):
        """It keeps its connections, and answers none."""
        stopped = [self.process.pid]
        try:
            os.kill(self.process.pid, signal.SIGSTOP)
            for pid in self.children():
                stopped.append(pid)
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in stopped:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGCONT)

    def output(self):
        return os.pread(self.log.fileno(), 1 << 26, 0).decode(errors="replace")

    def stop(self, how=signal.SIGTERM):
        if self.process is None:
            return
        self.process.send_signal(how)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(40)
        self.kill()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *fault):
        self.stop()
        self.log.close()


SERVE = ("serve", "--workers=1", "--port")


class Server(Process):
    """It has one worker unless asked for more, so that a test knows which one answers."""

    def __init__(self, *arguments, env, program=MANAGE, command=SERVE, **options):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = env
        super().__init__([*program, *command, self.port, *arguments], env=env, **options)

    def ready(self):
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).ok

    def workers(self):
        return {pid for pid, command in self.children().items() if " serve " in command}


def postgres_program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if program := debian[-1] if debian else shutil.which(name):
        return str(program)
    raise NotInstalled("Install the PostgreSQL server: apt install postgresql")


class Redis(Process):
    def __init__(self):
        if not shutil.which("redis-server"):
            raise NotInstalled("Install Redis: apt install redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        super().__init__(["redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", ""])

    def ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Celery(Process):
    def __init__(self, role, *, env):
        command = [sys.executable, "-m", "celery", "-A", "casino", role]
        super().__init__(command, env=env, cwd=ROOT)


class Postgres(Process):
    def __init__(self, port=None, *, durable=False, keep_in=None):
        """With `keep_in`, the data stays in that folder, and is served again the next time."""
        initdb = postgres_program("initdb")
        self.port, self.kept = port or free_port(), keep_in is not None
        self.folder = Path(keep_in or tempfile.mkdtemp(prefix="casino-pg-"))
        self.folder.mkdir(parents=True, exist_ok=True)
        # PostgreSQL will not run as root.
        options = {"cwd": self.folder} | ({"user": "nobody"} if os.geteuid() == 0 else {})
        if "user" in options:
            shutil.chown(self.folder, "nobody")
        flags = [
            "--username=postgres",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ]
        if not (self.folder / "data").exists():
            subprocess.run([initdb, *flags, "data"], check=True, capture_output=True, **options)
        server = [postgres_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", self.port]
        super().__init__([*server, "-k", "", "-c", f"fsync={durable}"], **options)

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, *statements):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    @contextmanager
    def read_only(self):
        """As after a failover to a standby that nobody has promoted yet."""
        setting, reload = "default_transaction_read_only", "SELECT pg_reload_conf()"

        def is_on():
            with psycopg.connect(self.url()) as connection:
                return connection.info.parameter_status(setting) == "on"

        self.execute(f"ALTER SYSTEM SET {setting} = on", reload)
        try:
            wait_for(is_on, "PostgreSQL to turn read-only")
            yield
        finally:
            self.execute(f"ALTER SYSTEM RESET {setting}", reload)
            wait_for(lambda: not is_on(), "PostgreSQL to take writes")

    def ready(self):
        with suppress(psycopg.OperationalError):
            self.execute("SELECT 1")
            return True

    def stop(self, how=signal.SIGINT):
        """SIGINT is a fast shutdown, and SIGQUIT an immediate one."""
        super().stop(how)

    def __exit__(self, *fault):
        super().__exit__()
        if not self.kept:
            shutil.rmtree(self.folder)
