"""The contestant whose players' money is in an operator's wallet that is slow to answer."""

import asyncio
import json
import sys
from contextlib import ExitStack, suppress

import requests

from benchmarks import rig
from benchmarks.contestant import Contestant
from tests.harness.processes import ROOT, Process, Server, free_port, manage

WALLET_SECONDS = 0.05
CONNECTIONS = 48  # A player who waits for the wallet sends nothing, so it takes more of them.


async def serve_wallet(port: int) -> None:
    """Says yes to every call and keeps no books, since a real one would not share our CPU."""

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
        Process.__init__(self, [sys.executable, "-m", "benchmarks.seamless", self.port], cwd=ROOT)

    def calls(self) -> int:
        return int(requests.post(self.url, b"{}", timeout=5).json()["calls"])

    def ready(self) -> bool:
        with suppress(requests.RequestException):
            return self.calls() > 0
        return False


class Seamless(Contestant):
    load_options = {"currency": "USD", "connections": CONNECTIONS}

    def open(self, running: ExitStack) -> None:
        self.wallet = running.enter_context(Wallet())
        super().open(running)

    def enrol(self, players: int) -> list[str]:
        self.env["CASINO_OUTBOUND_NETWORKS"] = "127.0.0.0/8"
        manage("create_operator", "slow", "--wallet-url", self.wallet.url, env=self.env)
        return list(rig.step("inside", "enrol_seamless", players, "slow", env=self.env))


if __name__ == "__main__":
    asyncio.run(serve_wallet(int(sys.argv[1])))
