"""Signs and makes the calls to a wallet, on the outbound thread. It uses no database."""

import asyncio
import time
from concurrent.futures import Future

from django.utils import timezone

from casino import encryption, pausing
from casino.outbound import calls
from seamless import circuit_breaker, protocol
from seamless.models import OperatorWallet
from seamless.protocol import Outcome, Reply, Request
from seamless.sql import Account
from seamless.transfers import Call, Exchange

SPARE_SECONDS = 1  # Kept back from a request's deadline, to make the move and answer.
MIN_CALL_SECONDS = 0.5
PAUSE_SECONDS = 0.05  # Before a call is made again.


def deadline() -> float:
    """When this request's calls must end. It and each `until` are on the monotonic clock."""
    return pausing.deadline() - SPARE_SECONDS


def has_time(until: float) -> bool:
    return until - time.monotonic() >= MIN_CALL_SECONDS


def may_start(account: Account, kind: str, until: float) -> bool:
    return has_time(until) and circuit_breaker.may_call(
        account.wallet.operator_id, kind, account.id
    )


def start(
    wallet: OperatorWallet, kind: str, request: Request, *, until: float, tries: int = 1
) -> Future[Exchange]:
    """Call until the outcome is known, up to `tries` times. Each may take all the time left."""
    return calls.start(_exchange(wallet, kind, request, until, tries))


def pause() -> None:
    pausing.wait(calls.start(asyncio.sleep(PAUSE_SECONDS)))


async def _exchange(
    wallet: OperatorWallet, kind: str, request: Request, until: float, tries: int
) -> Exchange:
    try:
        secret, *older = wallet.secrets()
    except encryption.KeyMissing as fault:
        return Exchange([Call(timezone.now(), 0, Reply(Outcome.REFUSED, str(fault)))])

    made: list[Call] = []
    failed = True
    circuit_breaker.call_started(wallet.operator_id, kind)
    try:
        while tries and (not made or has_time(until)):
            left = max(until - time.monotonic(), MIN_CALL_SECONDS)
            made.append(await _call(wallet.url, secret, request, round(left, 1)))
            reply = made[-1].reply
            failed = reply.outcome == Outcome.UNKNOWN or reply.api_code == protocol.BAD_SIGNATURE
            # During a rotation, the operator may not have the new secret yet.
            if reply.api_code == protocol.BAD_SIGNATURE and older and has_time(until):
                secret = older.pop()
                if reply.outcome == Outcome.REFUSED:
                    made.pop()  # This refusal is expected, so it must not count as an error.
            elif reply.outcome != Outcome.UNKNOWN:
                break
            elif tries := tries - 1:
                await asyncio.sleep(PAUSE_SECONDS)
    finally:
        circuit_breaker.call_ended(wallet.operator_id, kind, request.account_id, failed=failed)
    return Exchange(made)


async def _call(url: str, secret: str, request: Request, seconds: float) -> Call:
    signature = protocol.sign(request.body, secret)
    headers = {"Content-Type": "application/json", protocol.SIGNATURE: signature}
    at, began = timezone.now(), time.monotonic()
    try:
        answer = await calls.post(url + request.route, request.body, headers, seconds=seconds)
        reply = protocol.read(request, answer.status, answer.body)
    except calls.Failed as fault:
        reply = Reply(Outcome.UNKNOWN, str(fault))
    return Call(at, round((time.monotonic() - began) * 1000), reply)
