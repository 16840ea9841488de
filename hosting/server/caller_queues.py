"""Runs each caller's requests one at a time, so that a stuck or greedy caller cannot fill a lane.

A player's GETs and other requests queue separately, so a player holds at most two play threads.
"""

import re
from collections import deque
from collections.abc import Hashable
from functools import partial
from time import monotonic
from wsgiref.types import WSGIEnvironment

from casino.api.errors import database_away
from hosting.server.caller_lookup import Caller
from hosting.server.lanes import MAX_REQUESTS, STUCK_SECONDS, WorkItem, busy
from hosting.server.wsgi import Answer

ABOUT_A_PLAYER = re.compile(r"/api/v1/operator/players/([^/]+)")


def queue_key(caller: Caller, environ: WSGIEnvironment, body: bytes) -> Hashable:
    """Requests with the same key share a queue."""
    # GETs get their own queue, so that they do not wait behind a write that waits for a lock.
    path, reads = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "GET"
    if caller.player:
        return caller, reads
    if about := ABOUT_A_PLAYER.match(path):
        return caller, about[1].lower(), reads
    # With no player to go by, only identical requests share a queue.
    return caller, path, environ.get("HTTP_AUTHORIZATION"), environ.get("HTTP_COOKIE"), body


class CallerQueues:
    def __init__(self) -> None:
        # A queue exists while one of its requests is in a lane, and holds those that wait behind.
        self.queues: dict[Hashable, deque[WorkItem[Answer]]] = {}

    async def run(self, item: WorkItem[Answer], key: Hashable) -> Answer:
        key = item.lane, key
        if key not in self.queues:
            self.queues[key] = deque([item])
            self._start_next(key)
        elif len(self.queues[key]) < MAX_REQUESTS:
            self.queues[key].append(item)
        else:
            item.refuse(busy())
        return await item.result

    def _start_next(self, key: Hashable) -> None:
        queue = self.queues[key]
        while queue:
            item = queue.popleft()
            if item.start(on_done=partial(self._on_done, key, item, monotonic())):
                return
        del self.queues[key]

    def _on_done(self, key: Hashable, done: WorkItem[Answer], began: float) -> None:
        result = done.result
        answered = not (result.cancelled() or result.exception())
        if answered and result.result().status == 503 and monotonic() - began > STUCK_SECONDS:
            # Refuse the waiting requests too, since each would wait as long for the same thing.
            for item in self.queues[key]:
                item.refuse(busy() if done.has_called_out else database_away())
        self._start_next(key)
