"""Whole rounds from an operator's wallet that is slow to answer, against rounds from our own."""

import argparse
import asyncio
import json
import sys
from contextlib import ExitStack, suppress

import requests

from benchmarks import rig, turns
from benchmarks.contestant import Contestant
from benchmarks.load import Load
from tests.harness.processes import ROOT, Process, Server, free_port, manage, tidy_up_on_sigterm

WALLET_SECONDS = 0.05
CONNECTIONS = 48  # A player who waits for the wallet sends nothing, so it takes more of them.


async def be_a_wallet(port: int) -> None:
    """Says yes to every call and keeps no books, since a real one has a machine of its own."""

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                sent = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
                calls["made"] += 1
                body = json.dumps(json.loads(sent) | {"balance": "1000.00", "calls": calls["made"]})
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


class Seamless(Contestant):
    """This service, with players whose operator holds their money."""

    habits = {"currency": "USD", "connections": CONNECTIONS}

    def open(self, running: ExitStack) -> None:
        self.wallet = running.enter_context(Wallet())
        super().open(running)

    def enrol(self, players: int) -> list[str]:
        self.env["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"
        manage("create_operator", "slow", "--wallet-url", self.wallet.url, env=self.env)
        return list(rig.step("inside", "enrol_seamless", players, "slow", env=self.env))


def main(database: str, runs: int, players: int, rounds: int) -> None:
    print(rig.machine(), flush=True)
    own = Contestant("own wallet", on_sqlite=database == "sqlite")
    slow = Seamless("seamless", on_sqlite=database == "sqlite")
    with turns.all_up([own, slow], players):
        turns.take([own, slow], runs, Load(rounds=rounds))
        print(turns.table([own, slow]))
        print(f"calls a round: {slow.wallet.calls() / slow.rounds:.2f}")
        for it in (own, slow):
            print(f"audit, {it.name}: {it.audit()}")
    print(f"seamless to own wallet: {turns.ratio(slow, own)}")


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
