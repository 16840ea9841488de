"""One caller's requests take turns, so that a stuck or greedy caller holds one thread at most."""

import re
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from uuid import UUID
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.db import Error

from backoffice.server.lanes import Lane, Line, now
from backoffice.server.wsgi import Answer
from casino import deadlines
from casino.api.errors import database_away
from casino.players import tokens
from casino.players.api.access import PlayerToken

KNOWN_TOKENS = 50_000
STUCK_SECONDS = 2
ABOUT_A_PLAYER = re.compile(r"/api/v1/operator/players/([^/]+)")


class Turn(Line):
    def __init__(self) -> None:
        super().__init__(1)
        self.stuck = 0  # How many requests have ended in a 503 after a long wait.


class Turns:
    def __init__(self, play: Lane) -> None:
        self.play = play
        self.turns: WeakValueDictionary[Hashable, Turn] = WeakValueDictionary()
        self.players: OrderedDict[str, UUID] = OrderedDict()  # By token. It admits nobody.

    async def run(
        self, work: Callable[[], Answer], lane: Lane, environ: WSGIEnvironment, body: bytes
    ) -> Answer:
        by = now() + lane.patience
        turn = self.turns.setdefault(await self._caller(lane, environ, body, by), Turn())
        stuck_before = turn.stuck
        async with turn.place(by=by):
            if turn.stuck > stuck_before:  # It would only wait as long again, for the same lock.
                raise database_away()
            began, answer = now(), await lane.run(work, by=by)
            turn.stuck += answer.status == 503 and now() - began > STUCK_SECONDS
            return answer

    async def _caller(
        self, lane: Lane, environ: WSGIEnvironment, body: bytes, by: float
    ) -> Hashable:
        path, credentials = environ["PATH_INFO"], environ.get("HTTP_AUTHORIZATION", "")
        reads = environ["REQUEST_METHOD"] == "GET"  # A lock need not keep these waiting.
        if lane is self.play and (player := await self._player(credentials, by)):
            return player, reads
        if about := ABOUT_A_PLAYER.match(path):
            return about[1].lower(), credentials, reads
        return path, credentials, environ.get("HTTP_COOKIE"), body  # A request and its repeats.

    async def _player(self, credentials: str, by: float) -> UUID | None:
        """A player may hold any number of tokens."""
        if not credentials.strip():
            return None
        secret = credentials.split()[-1]
        digest = tokens.digest(secret)
        if player := self.players.get(digest):
            return player
        if player := await self.play.run(partial(_look_up, secret), by=by):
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
