"""Players who gamble, and others who leave, with a note of all that they were told."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from decimal import Decimal
from threading import Event
from typing import Any, NamedTuple
from uuid import uuid4

GAMBLERS = 8
REGULARS = 100  # Enough that some of those who leave are older than any restored moment.
MAX_STEPS = 2000  # Of each thread.


class Told(NamedTuple):
    """Something that the service acknowledged."""

    kind: str
    id: str  # Of the round or the player, or a payment's reference.
    asked: float
    answered: float
    amount: Decimal = Decimal(0)  # Staked or paid, in USD.
    external_id: str = ""


class Customers:
    def __init__(self, operator: Any) -> None:
        self.operator, self.told = operator, list[Told]()
        self.regulars = deque(self._enrol(funded=n % 5 == 0) for n in range(REGULARS))
        self.ending = Event()

    @contextmanager
    def busy(self) -> Iterator[None]:
        """Set `ending` before a fault. Until then, a request that fails is an error."""
        with ThreadPoolExecutor(GAMBLERS + 1) as threads:
            running = [threads.submit(self._repeat, self._leave)]
            running += [threads.submit(self._repeat, self._gambler()) for _ in range(GAMBLERS)]
            try:
                yield
            finally:
                self.ending.set()
        for each in running:
            each.result()

    def _repeat(self, step: Callable[[int], None]) -> None:
        try:
            for number in range(MAX_STEPS):
                if self.ending.wait(0.1):
                    return
                step(number)
        except AssertionError:
            if not self.ending.is_set():
                raise

    def _gambler(self) -> Callable[[int], None]:
        player = self._enrol()

        def play(number: int) -> None:
            if number % 10 == 0:
                self._pay("deposits", player, 100)
            asked = time.time()
            round = player.finish(player.deal(("ante", 1), currency="USD").expect(201))
            self.told.append(
                Told("rounds", round["id"], asked, time.time(), Decimal(round["staked"]))
            )

        return play

    def _leave(self, number: int) -> None:
        """In turn the newest player and the oldest: by exclusion, by erasure, or by both."""
        self.regulars.append(self._enrol(funded=number % 5 == 0))
        player = self.regulars.pop() if number % 2 else self.regulars.popleft()
        path, way = f"operator/players/{player.id}", number % 3
        if way == 0:
            self._protect("exclusions", player, player.post, "me/exclusions", days=30)
        if way == 1:
            self._protect("exclusions", player, self.operator.post, f"{path}/exclusions", days=90)
        if way > 0:
            if player.funded:
                self._pay("withdrawals", player, 5)
            self._protect("erasures", player, self.operator.send, "DELETE", path)

    def _protect(self, kind: str, player: Any, send: Any, *request: str, **body: int) -> None:
        asked = time.time()
        send(*request, **body).expect(204 if kind == "erasures" else 201)
        self.told.append(Told(kind, player.id, asked, time.time(), external_id=player.external_id))

    def _enrol(self, *, funded: bool = False) -> Any:
        external_id = uuid4().hex
        player = self.operator.new_player(external_id=external_id)
        player.external_id, player.funded = external_id, funded
        if funded:
            self._pay("deposits", player, 5)
        return player

    def _pay(self, kind: str, player: Any, amount: int) -> None:
        asked, reference = time.time(), uuid4().hex
        self.operator.pay(kind, player, amount, reference=reference).expect(201)
        self.told.append(Told(kind, reference, asked, time.time(), Decimal(amount)))
