"""Runs each caller's requests one at a time, so that a stuck or greedy caller cannot fill a lane.

A player's GETs and other requests queue separately, so a player holds at most two play threads.
"""

import re
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from functools import partial
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from django.db import Error

from casino.api.errors import database_away
from casino.database import deadlines
from casino.players import tokens
from casino.players.api.access import PlayerToken
from operations.server import lanes
from operations.server.lanes import ROOM, Lane, Later, Ticket, busy, now
from operations.server.wsgi import Answer

KNOWN_TOKENS = 50_000
STUCK_SECONDS = 2
ABOUT_A_PLAYER = re.compile(r"/api/v1/operator/players/([^/]+)")


class Turns:
    def __init__(self, play: Lane) -> None:
        self.play = play
        # For each caller with a request in a lane, the requests that are waiting behind it.
        self.lines: dict[Hashable, deque[Ticket[Answer]]] = {}
        # Each token digest's player. This cache only picks a queue, and authenticates nobody.
        self.players: OrderedDict[str, UUID] = OrderedDict()

    async def run(
        self,
        work: Callable[[], Answer | Later[Answer]],
        lane: Lane,
        environ: WSGIEnvironment,
        body: bytes,
    ) -> Answer:
        since = now()
        caller = await self._caller(lane, environ, body, since)
        ticket: Ticket[Answer] = Ticket(work, lane, since=since)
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

    async def _caller(
        self, lane: Lane, environ: WSGIEnvironment, body: bytes, since: float
    ) -> Hashable:
        path, credentials = environ["PATH_INFO"], environ.get("HTTP_AUTHORIZATION", "")
        # GETs get their own queue, so that they do not wait behind a write that waits for a lock.
        reads = environ["REQUEST_METHOD"] == "GET"
        if lane is self.play and (player := await self._player(credentials, since)):
            return player, reads
        if about := ABOUT_A_PLAYER.match(path):
            return about[1].lower(), credentials, reads
        # With no player to go by, only identical requests share a queue.
        return path, credentials, environ.get("HTTP_COOKIE"), body

    async def _player(self, credentials: str, since: float) -> UUID | None:
        """Find the token's player, so that all of a player's tokens share the same queues."""
        if not credentials.strip():
            return None
        secret = credentials.split()[-1]
        digest = tokens.digest(secret)
        if player := self.players.get(digest):
            return player
        if player := await lanes.run(partial(_look_up, secret), self.play, since=since):
            self.players[digest] = player
            if len(self.players) > KNOWN_TOKENS:
                self.players.popitem(last=False)
        return player


def _look_up(secret: str) -> UUID | None:
    try:
        with deadlines.within(deadlines.REQUEST):
            token = PlayerToken.find(secret)
    except Error as fault:
        raise database_away(fault) from None
    return token.player_id if token else None
