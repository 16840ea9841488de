"""Finds which operator and player sent a request, so that it can be queued fairly.

Credentials are checked, or anyone could fill an operator's queue by naming it. This grants no
access: the view authenticates the request itself, since an answer here may come from the cache.
"""

import asyncio
import logging
import math
import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, NamedTuple
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import Error
from django.utils import timezone

from casino import database, encryption
from casino.api.errors import database_away
from casino.database import deadlines
from casino.operators.models import HOUSE, OperatorKey
from casino.players import tokens
from casino.players.models import Token
from casino.staff.models import Staff
from hosting.server import lanes
from hosting.server.lanes import STUCK_SECONDS, Lane
from seamless import protocol
from seamless.models import Launch, OperatorWallet

logger = logging.getLogger(__name__)

CACHE_SIZE = 50_000
SESSION = re.compile(rf"\b{settings.SESSION_COOKIE_NAME}=([a-z0-9]{{32}})")
# The body is searched and not parsed, because parsing a batch of hostile ones could take long.
CASINO_ID = re.compile(rb'"casino_id"\s*:\s*" *([\w-]{1,64}) *"')
SIGNATURE = f"HTTP_{protocol.SIGNATURE.upper().replace('-', '_')}"


class Caller(NamedTuple):
    operator: str
    player: UUID | None = None


# The thread pools schedule these as if they were operators. Neither name can be a slug.
ANONYMOUS = Caller("(anonymous)")
LOOKUPS = "(lookups)"

Found = Iterator[tuple[Any, Caller]]
Finder = Callable[[list[Any]], Found]  # Given credentials' values, it yields the valid ones.


class Credential(NamedTuple):
    finder: Finder
    value: Any
    cache_seconds: float = 0


Lookup = asyncio.Task[dict[Credential, Caller]]


class CallerLookup:
    """Each lane runs one lookup at a time. Credentials that arrive meanwhile are its next batch,
    so a flood of bad ones costs a few queries, and builds no queue."""

    def __init__(self) -> None:
        self.cache: OrderedDict[Credential, tuple[Caller, float]] = OrderedDict()
        self.locks: defaultdict[Lane, asyncio.Lock] = defaultdict(asyncio.Lock)
        self.next_batch: dict[Lane, tuple[set[Credential], Lookup]] = {}
        # Requests with one credential await one lookup, so that they stay in order.
        self.pending: dict[tuple[Lane, Credential], Lookup] = {}

    async def find(self, environ: WSGIEnvironment, body: bytes, lane: Lane, since: float) -> Caller:
        if (credential := _credential_of(environ, body)) is None:
            return ANONYMOUS
        caller, expires = self.cache.get(credential, (ANONYMOUS, 0))
        if since < expires:
            return caller
        if (lane, credential) not in self.pending:
            if lane not in self.next_batch:
                self.next_batch[lane] = set(), asyncio.create_task(self._run_batch(lane, since))
            batch, self.pending[lane, credential] = self.next_batch[lane]
            batch.add(credential)
        try:
            caller = (await self.pending[lane, credential]).get(credential, ANONYMOUS)
        finally:
            self.pending.pop((lane, credential), None)
        if caller != ANONYMOUS and credential.cache_seconds:
            self.cache[credential] = caller, monotonic() + credential.cache_seconds
            if len(self.cache) > CACHE_SIZE:
                self.cache.popitem(last=False)
        return caller

    async def _run_batch(self, lane: Lane, since: float) -> dict[Credential, Caller]:
        async with self.locks[lane]:
            batch, _ = self.next_batch.pop(lane)
            return await lanes.run(partial(_look_up, batch), lane, LOOKUPS, since=since)


def _credential_of(environ: WSGIEnvironment, body: bytes) -> Credential | None:
    path = environ["PATH_INFO"]
    if path.startswith("/admin"):
        session = SESSION.search(environ.get("HTTP_COOKIE", ""))
        return session and Credential(_sessions, session[1], cache_seconds=2)
    if path.startswith("/api/v1/softswiss/"):
        return Credential(_signed_launches, (body, environ.get(SIGNATURE, "")))
    if code := lanes.launch_code(path, body):
        return Credential(_launch_codes, tokens.digest(code))
    if not (header := environ.get("HTTP_AUTHORIZATION", "").split()):
        return None
    if path.startswith(("/api/v1/operator/", "/metrics")):
        return Credential(_keys, tokens.digest(header[-1]), cache_seconds=2)
    if path.startswith("/api/v1/"):
        # A second lookup would slow play, and a revoked token can fill only its player's queue.
        return Credential(_tokens, tokens.digest(header[-1]), cache_seconds=math.inf)
    return None


def _look_up(batch: set[Credential]) -> dict[Credential, Caller]:
    began = monotonic()
    by_finder: dict[Finder, dict[Any, Credential]] = defaultdict(dict)
    for credential in batch:
        by_finder[credential.finder][credential.value] = credential
    try:
        with deadlines.within(deadlines.REQUEST):
            return {
                credentials[value]: caller
                for finder, credentials in by_finder.items()
                for value, caller in finder(list(credentials))
            }
    except Error as fault:
        if not database.is_away(fault):
            logger.exception("Callers could not be looked up.")
        elif monotonic() - began > STUCK_SECONDS:
            raise database_away(fault) from None
        return {}  # It failed quickly, so there is time for each route to give its own error.


def _tokens(digests: list[str], kind: Token.Kind = Token.Kind.BEARER) -> Found:
    live = tokens.live(kind).filter(digest__in=digests)
    for digest, operator, player in live.values_list("digest", "player__operator", "player"):
        yield digest, Caller(operator, player)


def _launch_codes(digests: list[str]) -> Found:
    yield from _tokens(digests, Token.Kind.LAUNCH_CODE)
    demos = Launch.objects.filter(digest__in=digests, expires_at__gt=timezone.now())
    for digest, operator in demos.values_list("digest", "operator"):
        yield digest, Caller(operator)


def _keys(digests: list[str]) -> Found:
    working = OperatorKey.objects.filter(digest__in=digests, revoked_at=None, asked_by=None)
    for digest, operator in working.values_list("digest", "operator"):
        yield digest, Caller(operator)


def _sessions(keys: list[str]) -> Found:
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    members = {it.pk: int(it.get_decoded().get(SESSION_KEY, 0)) for it in live}
    active = Staff.objects.filter(pk__in=members.values(), is_active=True)
    operators = dict(active.values_list("pk", "operator"))
    for key, member in members.items():
        if member in operators:
            yield key, Caller(operators[member] or HOUSE)


def _signed_launches(launches: list[tuple[bytes, str]]) -> Found:
    slugs = {body: it[1].decode().lower() for body, _ in launches if (it := CASINO_ID.search(body))}
    secrets = {}
    for wallet in OperatorWallet.objects.filter(operator__in=set(slugs.values())):
        with suppress(encryption.KeyMissing):
            secrets[wallet.operator_id] = wallet.secrets()
    for body, signature in launches:
        if protocol.is_signed(body, signature, secrets.get(slugs.get(body, ""), [])):
            yield (body, signature), Caller(slugs[body])
