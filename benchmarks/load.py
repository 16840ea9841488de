"""Plays whole rounds over raw sockets, so that making the load takes little of the machine."""

import asyncio
import json
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

CONNECTIONS = 16


@dataclass
class Result:
    rounds: int = 0
    seconds: float = 0
    cpu_seconds: float = 0  # The generator's own.
    latencies: list[float] = field(default_factory=list)

    @property
    def rate(self) -> float:
        return self.rounds / self.seconds

    @property
    def p99(self) -> float:
        return sorted(self.latencies)[int(len(self.latencies) * 0.99)]


def some_deal(chance: random.Random, currency: str = "FUN") -> dict[str, Any]:
    """Half are Red Dog. The rest are poker on one to five boxes, half with a PAIRPLUS as well."""
    if chance.random() < 0.5:
        table, bets = "red-dog-white-low", [(1, "bet")]
    else:
        table, bets = "three-card-poker-white-low", []
        for box in range(1, chance.randint(1, 5) + 1):
            bets += [(box, "ante"), (box, "pairplus")][: chance.randint(1, 2)]
    return {
        "table": table,
        "currency": currency,
        "bets": [{"box": box, "spot": spot, "amount": "0.10"} for box, spot in bets],
        "client_seed": chance.randbytes(8).hex(),
    }


def play(
    port: int,
    tokens: Sequence[str],
    rounds: int,
    *,
    pace: float | None = None,
    currency: str = "FUN",
    connections: int = CONNECTIONS,
) -> Result:
    """`pace` is in rounds a second. Without it, each connection goes as fast as it can."""
    result, turns = Result(), iter(range(rounds))

    async def all_connections() -> None:
        each = (tokens[n::connections] for n in range(connections))
        playing = (_connection(port, mine, turns, result, started, pace, currency) for mine in each)
        await asyncio.wait_for(asyncio.gather(*playing), timeout=60 + rounds / 5)

    started, cpu = time.perf_counter(), time.process_time()
    asyncio.run(all_connections())
    result.seconds, result.cpu_seconds = time.perf_counter() - started, time.process_time() - cpu
    return result


async def _connection(
    port: int,
    tokens: Sequence[str],
    turns: Iterator[int],
    result: Result,
    started: float,
    pace: float | None,
    currency: str,
) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    chance = random.Random()

    async def post(path: str, body: Any, headers: str, status: int, since: float) -> Any:
        content = json.dumps(body)
        writer.write(
            f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            f"{headers}Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
        result.latencies.append(time.perf_counter() - since)
        if int(head[9:12]) != status:
            raise RuntimeError(f"Unexpected answer to {path}: {head[9:12]!r} {answer!r}")
        return json.loads(answer)

    for turn in turns:
        # A paced deal is timed from when it was due, so that waiting for a connection counts.
        due = started + turn / pace if pace else time.perf_counter()
        if pace:
            await asyncio.sleep(due - time.perf_counter())
        bearer = f"Authorization: Bearer {chance.choice(tokens)}\r\n"
        key = f"Idempotency-Key: {chance.randbytes(16).hex()}\r\n"
        round = await post("rounds", some_deal(chance, currency), bearer + key, 201, due)
        while round["actions"]:
            choice = chance.choice(round["actions"])
            decision = {"action": choice["action"], "box": choice["box"]}
            round = await post(
                f"rounds/{round['id']}/actions", decision, bearer, 200, time.perf_counter()
            )
        if round["status"] != "settled":
            raise RuntimeError(f"A round ended {round['status']}.")
        result.rounds += 1
    writer.close()
