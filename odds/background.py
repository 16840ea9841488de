"""Works out odds on a thread of its own, so that no page waits for them until it times out."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock
from typing import Any

from games.engine.game import Game, Odds
from games.engine.odds import exact

WAIT_SECONDS = 5.0

_thread = ThreadPoolExecutor(1, "odds")
_lock = Lock()
_latest: tuple[Any, Future[list[Odds]]] | None = None


def is_ready(game: Game, rules: Any, spots: Sequence[str]) -> bool:
    """Whether `exact` has these odds in its cache, after a short wait.

    Nothing queues: while other rules are under way, the page has to ask again.
    """
    global _latest
    asked = game, rules, spots
    with _lock:
        if _latest is None or _latest[1].done():
            _latest = asked, _thread.submit(lambda: [exact(game, rules, it) for it in spots])
        under_way, future = _latest
    return under_way == asked and bool(wait([future], WAIT_SECONDS).done)
