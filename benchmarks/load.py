"""Plays whole rounds over raw sockets, so that making the load takes little of the machine."""

import asyncio
import json
import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

# Each game's boxes, its main spot and a side bet, and the stake.
GAMES = {
    "red-dog": (1, ["bet"], "0.10"),
    "three-card-poker": (5, ["ante", "pairplus"], "0.10"),
    "blackjack": (3, ["bet", "perfect_pairs"], "0.10"),
    "baccarat": (1, ["banker", "tie"], "0.20"),
}
USUAL_GAMES = ("red-dog", "three-card-poker")  # Every release has these, so any can be compared.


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


def some_deal(
    chance: random.Random, currency: str = "FUN", games: Sequence[str] = USUAL_GAMES
) -> dict[str, Any]:
    """Each game comes up as often, on any number of its boxes. Half of those have a side bet."""
    game = games[int(chance.random() * len(games))]
    boxes, spots, amount = GAMES[game]
    bets = []
    for box in range(1, chance.randint(1, boxes) + 1):
        bets += [(box, spot) for spot in spots[: chance.randint(1, 2)]]
    return {
        "table": f"{game}-white-low",
        "currency": currency,
        "bets": [{"box": box, "spot": spot, "amount": amount} for box, spot in bets],
        "client_seed": chance.randbytes(8).hex(),
    }


def some_decisions(chance: random.Random, choices: Sequence[Any]) -> list[dict[str, Any]]:
    """One for each box that awaits one."""
    offered = defaultdict(list)
    for choice in choices:
        offered[choice["box"]].append(choice["action"])
    return [{"action": chance.choice(actions), "box": box} for box, actions in offered.items()]


@dataclass(frozen=True)
class Load:
    """It ends after so many rounds or so many seconds, whichever comes first."""

    rounds: float = math.inf
    seconds: float = math.inf
    seed: str = ""  # Loads with the same seed make the same bets and choices.
    pace: float | None = None  # In rounds a second. Without it, as fast as the answers come.
    together: bool = False  # Whether all boxes are decided in one request.
    currency: str = "FUN"
    games: Sequence[str] = USUAL_GAMES
    connections: int = 16

    def play(self, port: int, tokens: Sequence[str]) -> Result:
        result, started, cpu = Result(), time.perf_counter(), time.process_time()
        deals, size = self._deals(started), min(self.connections, len(tokens))

        async def all_connections() -> None:
            each = (tokens[n::size] for n in range(size))
            await asyncio.gather(*(self._connection(port, mine, deals, result) for mine in each))

        asyncio.run(all_connections())
        result.seconds = time.perf_counter() - started
        result.cpu_seconds = time.process_time() - cpu
        return result

    def _deals(self, started: float) -> Iterator[tuple[float, random.Random]]:
        """When each deal is due, and the source of its round's choices."""
        number = 0
        while number < self.rounds:
            # A paced deal is timed from when it was due, so that waiting for a connection counts.
            due = started + number / self.pace if self.pace else time.perf_counter()
            if due - started >= self.seconds:
                return
            yield due, random.Random(f"{self.seed} {number}")
            number += 1

    async def _connection(
        self,
        port: int,
        tokens: Sequence[str],
        deals: Iterator[tuple[float, random.Random]],
        result: Result,
    ) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)

        async def post(path: str, body: Any, headers: str, status: int, since: float) -> Any:
            content = json.dumps(body)
            writer.write(
                f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
                f"{headers}\r\n{content}".encode()
            )
            async with asyncio.timeout(60):
                head = (await reader.readuntil(b"\r\n\r\n")).lower()
                answer = await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            result.latencies.append(time.perf_counter() - since)
            if int(head[9:12]) != status:
                raise RuntimeError(f"Unexpected answer to {path}: {head[9:12]!r} {answer!r}")
            return json.loads(answer)

        for due, chance in deals:
            if self.pace:
                await asyncio.sleep(due - time.perf_counter())
            bearer = f"Authorization: Bearer {random.choice(tokens)}\r\n"
            key = f"Idempotency-Key: {random.randbytes(16).hex()}\r\n"
            deal = some_deal(chance, self.currency, self.games)
            round = await post("rounds", deal, bearer + key, 201, due)
            path, steps = f"rounds/{round['id']}/actions", count()
            while decisions := some_decisions(chance, round["actions"]):
                if deal["table"].startswith("blackjack"):
                    decisions[0]["step"] = next(steps)
                for body in [{"decisions": decisions}] if self.together else decisions:
                    round = await post(path, body, bearer, 200, time.perf_counter())
            if round["status"] != "settled":
                raise RuntimeError(f"A round is {round['status']} after its last decision.")
            result.rounds += 1
        writer.close()
