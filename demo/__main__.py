"""Starts the demonstration operator, and a casino of its own in a folder that it removes."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from demo.lobby import OPERATOR, Failed, Lobby
from demo.server import HOST, Server

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
# The shell's settings may lead to real data, so none of them is passed on.
SETTINGS = ("CASINO_", "DATABASE_", "REDIS_URL", "DJANGO_", "PROMETHEUS_")
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
START_SECONDS, STOP_SECONDS = 60, 10
LOGO = Path(__file__).parent / "static/logo.svg"
BRAND = ("--name", "Demo operator", "--colour", "#2f4bc4", "--logo", str(LOGO))


def main() -> None:
    parser = ArgumentParser("python -m demo", description=__doc__)
    parser.add_argument("--port", type=int, default=8100, help="the lobby's; default: %(default)s")
    parser.add_argument("--casino-port", type=int, default=8101, help="default: %(default)s")
    options = parser.parse_args()
    for number in STOP_SIGNALS:
        signal.signal(number, exit_on_signal)

    require_free(options.port, "--port")
    with Server(options.port) as server, tempfile.TemporaryDirectory(prefix="casino-demo-") as data:
        require_free(options.casino_port, "--casino-port")
        print("Setting up a casino for the demonstration...", flush=True)
        env = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        # The casino calls no private address unless it is told that it may.
        env |= {"CASINO_DATA_DIR": data, "CASINO_OUTBOUND_NETWORKS": f"{HOST}/32"}
        manage(env, "migrate")
        urls = "--wallet-url", f"{server.url}/wallet", "--frame-origin", server.url
        secret = manage(env, "create_operator", OPERATOR, *urls, *BRAND).strip()
        server.connect(f"{HOST}:{options.casino_port}", secret)
        Thread(target=server.serve_forever, daemon=True).start()

        log = Path(data, "serve.log")
        with serving(env, options.casino_port, log) as casino:
            if starts_serving(casino, server.lobby):
                print(f"\n    Open {server.url}/\n")
                print(f"To run manage.py on its casino, set CASINO_DATA_DIR={data}")
                print("Ctrl-C stops it, and removes that folder.", flush=True)
                casino.wait()
            last_lines = log.read_text(errors="replace").splitlines()[-20:]
            sys.exit("\n".join(["The casino is not serving. Its log ends:", *last_lines]))


def exit_on_signal(number: int, frame: object) -> None:
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)  # A second one must not cut the tidying short.
    sys.exit()


def require_free(port: int, option: str) -> None:
    if not 1 <= port <= 65535:
        sys.exit(f"{option} must be from 1 to 65535.")
    try:
        socket.create_server((HOST, port)).close()
    except OSError as fault:
        reason = os.strerror(fault.errno or 0)
        sys.exit(f'Cannot use port {port}: {reason}. Choose another: make demo ARGS="{option} N"')


def manage(env: dict[str, str], *arguments: str) -> str:
    done = subprocess.run(
        [*MANAGE, *arguments], env=env, capture_output=True, text=True, start_new_session=True
    )
    if done.returncode:
        sys.exit(f"manage.py {arguments[0]} failed:\n{done.stderr}")
    return done.stdout


@contextmanager
def serving(env: dict[str, str], port: int, log: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Run the casino. It has its own session, so Ctrl-C reaches only us, and we stop it."""
    command = [*MANAGE, "serve", "--host", HOST, "--port", str(port)]
    with log.open("wb") as out:
        casino = subprocess.Popen(command, env=env, stdout=out, stderr=out, start_new_session=True)
    try:
        yield casino
    finally:
        casino.terminate()
        with suppress(subprocess.TimeoutExpired):
            casino.wait(STOP_SECONDS)
        with suppress(ProcessLookupError):
            os.killpg(casino.pid, signal.SIGKILL)
        casino.wait()


def starts_serving(casino: subprocess.Popen[bytes], lobby: Lobby) -> bool:
    until = time.monotonic() + START_SECONDS
    while casino.poll() is None and time.monotonic() < until:
        with suppress(Failed):
            lobby.games()
            return True
        time.sleep(0.1)
    return False


if __name__ == "__main__":
    main()
