"""Builds the requests to an operator's wallet, and reads its answers. It does no I/O."""

import hmac
import json
import re
from collections.abc import Iterable
from decimal import ROUND_DOWN, Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from seamless.models import MAX_ID_LENGTH, Kind, Transfer
from wallets.models import Currency
from wallets.money import MAX_AMOUNT

SIGNATURE = "X-REQUEST-SIGN"
BAD_SIGNATURE, WRONG_CURRENCY = "403", "154"
CURRENCY = re.compile(r"[A-Z][A-Z0-9_]{2,31}")  # A wallet must refuse any other.
# A wallet's number may have an exponent, as Java's and Python's decimals write one.
NUMBER = r"-?[0-9]{1,40}(\.[0-9]{1,40})?([eE][+-]?[0-9]{1,2})?"

# Each `api_code` that says that nothing was done. The wallet's own message is never kept: it may
# name the player.
CAUSES = {
    "100": "The balance is too low.",
    "101": "It does not know the player.",
    "105": "The player has reached a limit.",
    "106": "The stake is above the player's maximum.",
    "107": "The player may not play this game.",
    "110": "The player is blocked.",
    "153": "The player's country is restricted.",
    WRONG_CURRENCY: "The player may not use this currency.",
    "155": "It will not change a field that is set.",
    "400": "It found the request malformed.",
    BAD_SIGNATURE: "It did not accept the signature.",
    "404": "It did not find what the request names.",
    "405": "It does not offer this game.",
    "409": "It has rolled this back already.",
    "410": "It has disabled the casino.",
}
NO_ERROR: tuple[Any, ...] = (None, False, "", "0", [], {})


class Request(NamedTuple):
    route: str
    body: bytes
    account_id: str
    currency: Currency
    id_provider: str | None = None
    amount: str | None = None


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


def is_signed(body: bytes, signature: str, secrets: Iterable[str]) -> bool:
    """Whether the signature is that of the body under any of the secrets."""
    offered = signature.lower().encode()
    return any(hmac.compare_digest(offered, sign(body, it).encode()) for it in secrets)


def balance_request(account_id: str, currency: Currency, game: str, session: str) -> Request:
    body = _body(account_id, currency, session, game_id=game)
    return Request("/balance", body, account_id, currency)


def request_for(transfer: Transfer, account_id: str) -> Request:
    """A call carries one transfer, so a stake never travels with a win. Each try is the same."""
    currency, round, ours = transfer.currency, str(transfer.round), str(transfer.id_provider)
    whose = account_id, currency, transfer.session
    if transfer.kind == Kind.FINISH:
        return Request("/finish", _body(*whose, round_id=round), account_id, currency)
    if transfer.kind == Kind.FREE_BETS:
        total = currency.format(transfer.amount)
        body = _json({"issue_id": transfer.round_operator, "amount": total})
        return Request("/freespins/finish", body, account_id, currency, amount=total)

    transaction = {"id_provider": ours, "type": transfer.kind}
    fields: dict[str, Any] = {"game_id": transfer.game, "finished": transfer.finished}
    if transfer.kind == Kind.ROLLBACK:
        transaction["original_id_provider"] = str(transfer.original_id_provider)
        body = _body(*whose, **fields, round_id_provider=round, transactions=[transaction])
        return Request("/rollback", body, account_id, currency, ours)
    transaction["amount"] = currency.format(abs(transfer.amount))
    body = _body(*whose, **fields, round_id=round, transactions=[transaction])
    return Request("/betwin", body, account_id, currency, ours, transaction["amount"])


def read(request: Request, status: int, body: bytes | None) -> Reply:
    """Classify an answer from any route. It is unknown unless all its parts agree.

    DONE is a 200 with a balance and no error. If we sent a transaction, the answer must list it or
    hold nothing else, since a field that we do not know could be the wallet's way to decline.
    REFUSED is a 400 with a code in CAUSES, which does not list our transaction.
    """
    answer = _object_in(body)
    meta, listed = _object(answer.get("meta")), answer.get("transactions")
    items = [_object(it) for it in listed] if isinstance(listed, list) else []
    ours = [it for it in items if _text(it.get("id_provider")) == request.id_provider]
    parts = [answer, meta, *ours]
    code = _matching(r"[0-9]{1,8}", meta.get("api_code"))

    def unknown(detail: str) -> Reply:
        return Reply(Outcome.UNKNOWN, detail, status, code)

    if status != 200 and not (status == 400 and code in CAUSES):
        return unknown(f"It answered with status {status}.")
    if any(_is_about_another(request, it) for it in parts):
        return unknown("Its answer is about another account, currency or amount.")
    if code and status == 400:
        if ours or answer.get("code") == "internal":
            return unknown("Its answer refuses, and also says that it may have been done.")
        balance = _units(meta.get("balance"), request.currency)
        return Reply(Outcome.REFUSED, CAUSES[code], status, code, balance)

    if any(map(_has_error, parts)):
        return unknown("It answered with status 200, and an error.")
    if (balance := _units(answer.get("balance"), request.currency)) is None:
        return unknown("Its answer has no balance that can be read.")
    if request.id_provider and not ours and not answer.keys() <= {"balance", "round_id"}:
        return unknown("Its answer does not list this transaction.")
    theirs = ours[0].get("id") if ours else None, answer.get("round_id")
    ids = [_matching(f"[ -~]{{1,{MAX_ID_LENGTH}}}", it) or "" for it in theirs]
    return Reply(Outcome.DONE, "", status, None, balance, *ids)


def _is_about_another(request: Request, part: dict[str, Any]) -> bool:
    """A wallet need not repeat what it was sent. What it does repeat must be the same."""
    sent = {"account_id": request.account_id, "currency": request.currency.code}
    if any(part.get(name) and _text(part[name]) != _text(it) for name, it in sent.items()):
        return True
    amount = _matching(NUMBER, part.get("amount"))
    return bool(amount and request.amount and Decimal(amount).copy_abs() != Decimal(request.amount))


def _has_error(part: dict[str, Any]) -> bool:
    """Look for the protocol's error fields, and for those that other APIs commonly use."""
    return (
        part.get("code") in ("invalid_argument", "internal")
        or any(part.get(name) not in NO_ERROR for name in ("api_code", "error", "errors"))
        or part.get("success") is False
    )


def _body(account_id: str, currency: Currency, session: str, **fields: Any) -> bytes:
    whose = {"account_id": account_id, "currency": currency.code, "session_id": session}
    return _json(whose | fields)


def _json(fields: dict[str, Any]) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()


def _object_in(body: bytes | None) -> dict[str, Any]:
    try:
        # Numbers stay text, so that none passes through a float.
        found = json.loads(body or b"", parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return {}
    return _object(found)


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    """Normalise for comparing. A wallet may write a GUID or a currency in either case."""
    return str(value).strip().lower()


def _matching(pattern: str, value: Any) -> str | None:
    return value if isinstance(value, str) and re.fullmatch(pattern, value) else None


def _units(value: Any, currency: Currency) -> int | None:
    """A balance in minor units. It is only shown, never booked, so it may be rounded down."""
    if (number := _matching(NUMBER, value)) is None:
        return None
    unit = Decimal(1).scaleb(-currency.digits)
    bounded = min(max(Decimal(number), Decimal(0)), MAX_AMOUNT * unit)
    return int(bounded.quantize(unit, ROUND_DOWN) / unit)
