"""Runs each caller's requests one at a time, so that a stuck or greedy caller cannot fill a lane.

A player's GETs and other requests queue separately, so a player holds at most two play threads.
"""

import re
from collections import deque
from collections.abc import Hashable
from functools import partial
from wsgiref.types import WSGIEnvironment

from casino.api.errors import database_away
from hosting.server.callers import STUCK_SECONDS, Caller
from hosting.server.lanes import ROOM, Ticket, busy, now
from hosting.server.wsgi import Answer

ABOUT_A_PLAYER = re.compile(r"/api/v1/operator/players/([^/]+)")


def line_of(caller: Caller, environ: WSGIEnvironment, body: bytes) -> Hashable:
    # GETs get their own line, so that they do not wait behind a write that waits for a lock.
    path, reads = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "GET"
    if caller.player:
        return caller, reads
    if about := ABOUT_A_PLAYER.match(path):
        return caller, about[1].lower(), reads
    # With no player to go by, only identical requests share a line.
    return caller, path, environ.get("HTTP_AUTHORIZATION"), environ.get("HTTP_COOKIE"), body


class Turns:
    def __init__(self) -> None:
        # For each caller with a request in a lane, the requests that are waiting behind it.
        self.lines: dict[Hashable, deque[Ticket[Answer]]] = {}

    async def run(self, ticket: Ticket[Answer], line: Hashable) -> Answer:
        caller = ticket.lane, line
        if caller not in self.lines:
            self.lines[caller] = deque([ticket])
            self._start_next(caller)
        elif len(self.lines[caller]) < ROOM:
            self.lines[caller].append(ticket)
        else:
            ticket.refuse(busy())
        return await ticket.result

    def _start_next(self, caller: Hashable) -> None:
        line = self.lines[caller]
        while line:
            ticket = line.popleft()
            if ticket.start(then=partial(self._end_turn, caller, ticket, now())):
                return
        del self.lines[caller]

    def _end_turn(self, caller: Hashable, ended: Ticket[Answer], began: float) -> None:
        result = ended.result
        answered = not (result.cancelled() or result.exception())
        if answered and result.result().status == 503 and now() - began > STUCK_SECONDS:
            # Refuse the waiting requests too, since each would wait as long for the same thing.
            for ticket in self.lines[caller]:
                ticket.refuse(busy() if ended.has_paused else database_away())
        self._start_next(caller)
