"""Whole rounds from an operator's wallet that is slow to answer, against rounds from our own."""

import argparse
import asyncio
import json
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median
from typing import Any

import requests

from benchmarks import load, rig
from tests.harness.processes import (
    ROOT,
    Postgres,
    Process,
    Server,
    free_port,
    manage,
    tidy_up_on_sigterm,
)

WALLET_SECONDS = 0.05
CONNECTIONS = 48  # A player who waits for the wallet sends nothing, so it takes more of them.


async def be_a_wallet(port: int) -> None:
    """Says yes to every call and keeps no books, since a real one has a machine of its own."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                calls["made"] += 1
                body = json.dumps({"balance": "1000.00", "calls": calls["made"]})
                await asyncio.sleep(WALLET_SECONDS)
                writer.write(f"HTTP/1.1 200 \r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())

    calls = {"made": 0}
    server = await asyncio.start_server(answer, "127.0.0.1", port)
    await server.serve_forever()


class Wallet(Server):
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        Process.__init__(
            self, [sys.executable, "-m", "benchmarks.seamless", "--wallet", self.port], cwd=ROOT
        )

    def calls(self) -> int:
        return int(requests.post(self.url, b"{}", timeout=5).json()["calls"])

    def ready(self) -> bool:
        with suppress(requests.RequestException):
            return self.calls() > 0
        return False


def compare(folder: Path, postgres: Any, runs: int, players: int, rounds: int) -> float:
    """The two kinds of player take turns on one server, so that the machine's swings cancel."""
    env = rig.new_casino(folder / "seamless", postgres, "seamless")
    env["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"
    size = ["--workers", rig.WORKERS, "--threads", rig.THREADS] if postgres else []
    seamless: dict[str, Any] = {"currency": "USD", "connections": min(CONNECTIONS, players)}
    figures = defaultdict(list)
    with Wallet() as wallet, Server(*size, env=env) as server:
        manage("create_operator", "slow", "--wallet-url", wallet.url, env=env)
        own = rig.step("inside", "enrol", players, env=env)
        theirs = rig.step("inside", "enrol_seamless", players, "slow", env=env)
        load.play(server.port, own, min(200, rounds))  # Warms it up.
        load.play(server.port, theirs, min(200, rounds), **seamless)
        for _ in range(runs):
            ours, before = load.play(server.port, own, rounds), wallet.calls()
            slow = load.play(server.port, theirs, rounds, **seamless)
            figures["rounds/s, own wallet"].append(ours.rate)
            figures["rounds/s, seamless"].append(slow.rate)
            figures["calls a round"].append((wallet.calls() - before - 1) / slow.rounds)
            figures["ratio"].append(slow.rate / ours.rate)
    print(f"audit, seamless: {rig.audit(env)}")
    for name, values in figures.items():
        print(f"{name}: {median(values):.2f} ({min(values):.2f} to {max(values):.2f})", flush=True)
    return median(figures["ratio"])


def main(database: str, runs: int, players: int, rounds: int) -> None:
    print(rig.machine(), flush=True)
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres = database == "postgresql" and running.enter_context(Postgres(durable=True))
        compare(folder, postgres, runs, players, rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgresql", "sqlite"], default="postgresql")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--players", type=int, default=1000, help="of each kind")
    parser.add_argument("--rounds", type=int, default=1500, help="of each kind, in each run")
    parser.add_argument("--wallet", type=int, help=argparse.SUPPRESS)
    options = vars(parser.parse_args())
    if port := options.pop("wallet"):
        asyncio.run(be_a_wallet(port))
    tidy_up_on_sigterm()
    main(**options)
