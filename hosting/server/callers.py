"""Finds whose turn a request takes. This authenticates nobody: the view does that again.

A request is an operator's only if it proves so, or anyone could use up that operator's turns.
"""

import asyncio
import hmac
import logging
import math
import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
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
from hosting.server.lanes import Lane, now
from seamless import protocol
from seamless.models import Launch, OperatorWallet

logger = logging.getLogger(__name__)

MOST_KNOWN = 50_000
STUCK_SECONDS = 2
SESSION = re.compile(rf"\b{settings.SESSION_COOKIE_NAME}=([a-z0-9]{{32}})")
CASINO_ID = re.compile(rb'"casino_id"\s*:\s*" *([\w-]{1,64}) *"')  # Parsing could take long.
SIGNATURE = f"HTTP_{protocol.SIGNATURE.upper().replace('-', '_')}"


class Caller(NamedTuple):
    operator: str
    player: UUID | None = None


# These take turns as if they were operators. Neither name can be a slug.
STRANGER = Caller("(strangers)")
LOOK_UPS = "(look-ups)"

Found = Iterator[tuple[Any, Caller]]
Check = Callable[[list[Any]], Found]  # Yields those of the proofs that hold.


class Claim(NamedTuple):
    check: Check
    proof: Any
    trusted_for: float = 0  # Seconds.


class Callers:
    def __init__(self) -> None:
        self.known: OrderedDict[Claim, tuple[Caller, float]] = OrderedDict()
        # Each lane checks all its waiting claims at once, so a flood of them is no queue.
        self.batches: dict[Lane, tuple[set[Claim], asyncio.Task[dict[Claim, Caller]]]] = {}
        # A claim that is being checked is not asked again, or a later request could overtake.
        self.asked: dict[tuple[Lane, Claim], asyncio.Task[dict[Claim, Caller]]] = {}
        self.checking: defaultdict[Lane, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def of(self, environ: WSGIEnvironment, body: bytes, lane: Lane, since: float) -> Caller:
        if (claim := _claim(environ, body)) is None:
            return STRANGER
        caller, until = self.known.get(claim, (STRANGER, 0))
        if since < until:
            return caller
        if (lane, claim) not in self.asked:
            if lane not in self.batches:
                self.batches[lane] = set(), asyncio.create_task(self._check_batch(lane, since))
            claims, self.asked[lane, claim] = self.batches[lane]
            claims.add(claim)
        try:
            caller = (await self.asked[lane, claim]).get(claim, STRANGER)
        finally:
            self.asked.pop((lane, claim), None)
        if caller != STRANGER and claim.trusted_for:
            self.known[claim] = caller, now() + claim.trusted_for
            if len(self.known) > MOST_KNOWN:
                self.known.popitem(last=False)
        return caller

    async def _check_batch(self, lane: Lane, since: float) -> dict[Claim, Caller]:
        async with self.checking[lane]:
            claims, _ = self.batches.pop(lane)
            return await lanes.run(partial(_check, claims), lane, LOOK_UPS, since=since)


def _claim(environ: WSGIEnvironment, body: bytes) -> Claim | None:
    path = environ["PATH_INFO"]
    if path.startswith("/admin"):
        session = SESSION.search(environ.get("HTTP_COOKIE", ""))
        return session and Claim(_sessions, session[1], trusted_for=2)
    if path.startswith("/api/v1/softswiss/"):
        return Claim(_signed_launches, (body, environ.get(SIGNATURE, "")))
    if code := lanes.launch_code(path, body):
        return Claim(_launch_codes, tokens.digest(code))
    if not (credentials := environ.get("HTTP_AUTHORIZATION", "").split()):
        return None
    if path.startswith(("/api/v1/operator/", "/metrics")):
        return Claim(_keys, tokens.digest(credentials[-1]), trusted_for=2)
    if path.startswith("/api/v1/"):
        # Asking again would slow play. A token that has ended gets only its own player's turns.
        return Claim(_tokens, tokens.digest(credentials[-1]), trusted_for=math.inf)
    return None


def _check(claims: set[Claim]) -> dict[Claim, Caller]:
    began = now()
    kinds: dict[Check, dict[Any, Claim]] = defaultdict(dict)
    for claim in claims:
        kinds[claim.check][claim.proof] = claim
    try:
        with deadlines.within(deadlines.REQUEST):
            return {
                by_proof[proof]: caller
                for check, by_proof in kinds.items()
                for proof, caller in check(list(by_proof))
            }
    except Error as fault:
        if not database.is_away(fault):
            logger.exception("Callers could not be looked up.")
        elif now() - began > STUCK_SECONDS:
            raise database_away(fault) from None
        return {}  # There is time for each route to fail in its own words.


def _tokens(digests: list[str], kind: Token.Kind = Token.Kind.BEARER) -> Found:
    live = Token.objects.filter(digest__in=digests, kind=kind, expires_at__gt=timezone.now())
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
        for secret in secrets.get(slugs.get(body, ""), []):
            if hmac.compare_digest(
                protocol.sign(body, secret).encode(), signature.lower().encode()
            ):
                yield (body, signature), Caller(slugs[body])
