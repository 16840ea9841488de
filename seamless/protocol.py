"""What is said to an operator's wallet, and what its answers mean. It does no input or output."""

import hmac
import json
import re
from decimal import Decimal
from enum import StrEnum
from math import floor
from typing import Any, NamedTuple

from seamless.models import Kind, Transfer
from wallets.models import Currency
from wallets.money import MAX_AMOUNT

SIGNATURE = "X-REQUEST-SIGN"
BAD_SIGNATURE, WRONG_CURRENCY = "403", "154"

# What a refusal's `api_code` means. The wallet's own message is never kept: it may name the player.
CAUSES = {
    "100": "The balance is too low.",
    "101": "It does not know the player.",
    "105": "The player has reached a limit.",
    "106": "The stake is above the player's maximum.",
    "107": "The player may not play this game.",
    "110": "The player is blocked.",
    "153": "The player's country is restricted.",
    WRONG_CURRENCY: "The player may not use this currency.",
    "400": "It found the request malformed.",
    BAD_SIGNATURE: "It did not accept the signature.",
    "409": "It has rolled this back already.",
}


class Request(NamedTuple):
    route: str
    body: bytes
    account_id: str
    currency: Currency
    id_provider: str | None = None


class Outcome(StrEnum):
    DONE = "done"
    REFUSED = "refused"  # This call changed nothing.
    UNKNOWN = "unknown"


class Reply(NamedTuple):
    outcome: Outcome
    detail: str = ""
    status: int | None = None
    api_code: str | None = None
    balance: int | None = None
    id_operator: str = ""
    round_operator: str = ""


def sign(body: bytes, secret: str) -> str:
    return hmac.digest(secret.encode(), body, "sha256").hex()


def balance_request(account_id: str, currency: Currency, game: str, session: str) -> Request:
    body = _body(account_id, currency, session, game_id=game)
    return Request("/balance", body, account_id, currency)


def request_for(transfer: Transfer, account_id: str) -> Request:
    """A call carries one transfer, so a stake never travels with a win. Each try is the same."""
    currency, round, ours = transfer.currency, str(transfer.round), str(transfer.id_provider)
    whose = account_id, currency, transfer.session
    if transfer.kind == Kind.FINISH:
        return Request("/finish", _body(*whose, round_id=round), account_id, currency)

    transaction = {"id_provider": ours, "type": transfer.kind}
    fields: dict[str, Any] = {"game_id": transfer.game, "finished": transfer.finished}
    if transfer.kind == Kind.ROLLBACK:
        transaction["original_id_provider"] = str(transfer.original_id_provider)
        body = _body(*whose, **fields, round_id_provider=round, transactions=[transaction])
        return Request("/rollback", body, account_id, currency, ours)
    transaction["amount"] = currency.show(abs(transfer.amount))
    body = _body(*whose, **fields, round_id=round, transactions=[transaction])
    return Request("/betwin", body, account_id, currency, ours)


def read(request: Request, status: int, body: bytes | None) -> Reply:
    """Only a clear yes is done, and only a clear no is refused."""
    answer = _object_in(body)
    meta = answer["meta"] if isinstance(answer.get("meta"), dict) else {}
    code = _matching(r"[0-9]{1,8}", meta.get("api_code"))
    if status == 400 and code:
        balance = _units(meta.get("balance"), request.currency)
        return Reply(Outcome.REFUSED, CAUSES.get(code, "It refused."), status, code, balance)
    if status != 200:
        return Reply(Outcome.UNKNOWN, f"It answered with status {status}.", status, code)

    balance = _units(answer.get("balance"), request.currency)
    if balance is None:
        return Reply(Outcome.UNKNOWN, "Its answer has no balance that can be read.", status)
    ours: dict[str, Any] = {}
    if request.id_provider and (named := answer.get("transactions")):
        items = [it for it in named if isinstance(it, dict)] if isinstance(named, list) else []
        ours = next((it for it in items if it.get("id_provider") == request.id_provider), {})
        if not ours:
            return Reply(Outcome.UNKNOWN, "Its answer is about another transaction.", status)
    ids = [_matching(r"[ -~]{1,128}", it) or "" for it in (ours.get("id"), answer.get("round_id"))]
    return Reply(Outcome.DONE, "", status, None, balance, *ids)


def _body(account_id: str, currency: Currency, session: str, **fields: Any) -> bytes:
    fields = {"account_id": account_id, "currency": currency.code, "session_id": session} | fields
    return json.dumps(fields, separators=(",", ":")).encode()


def _object_in(body: bytes | None) -> dict[str, Any]:
    try:
        # Numbers stay text, so that none passes through a float.
        found = json.loads(body or b"", parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _matching(pattern: str, value: Any) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(pattern, value) else None


def _units(value: Any, currency: Currency) -> int | None:
    """A balance is only shown, never booked. So what cannot be staked is left out of it."""
    digits = _matching(r"-?[0-9]{1,40}(\.[0-9]{1,40})?", value)
    if digits is None:
        return None
    return min(max(floor(Decimal(f"{digits}e{currency.digits}")), 0), MAX_AMOUNT)
