"""An operator's wallet: the five calls that the casino makes. This is the file to copy from.

The books are in memory, behind one lock. In a real wallet each call is one database transaction
that locks the account's row, `id_provider` has a unique index, and the answer follows the commit.
"""

import csv
import hmac
import io
import json
import re
from decimal import Decimal
from threading import Lock
from typing import Any, NamedTuple
from uuid import uuid4

SIGNATURE = "X-REQUEST-SIGN"
CURRENCY = "USD"
ZERO = Decimal("0.00")

Json = dict[str, Any]


def sign(body: bytes, secret: str) -> str:
    return hmac.digest(secret.encode(), body, "sha256").hex()


class Refused(Exception):
    """A final refusal. The casino takes it to mean that nothing has changed."""

    def __init__(self, api_code: str, message: str, **more: str) -> None:
        meta = {"api_code": api_code, "api_message": message} | more
        self.answer = {"code": "invalid_argument", "msg": message, "meta": meta}


class Transaction(NamedTuple):
    id_provider: str  # The casino's id for it.
    type: str
    change: Decimal  # What the player gained.
    account_id: str
    round_id: str
    id: str  # Ours.
    balance: Decimal  # After it.


class Wallet:
    def __init__(self, secret: str, balances: dict[str, Decimal]) -> None:
        self.secret, self.balances = secret, balances
        self.transactions: dict[str, Transaction] = {}  # By id_provider.
        self.rolled_back: set[str] = set()
        self.finished_rounds: set[str] = set()
        self.issues: dict[str, str] = {}  # The account of each issue of free bets, by its id.
        self.lock = Lock()

    def answer(self, route: str, body: bytes, signature: str) -> tuple[int, Json]:
        """The status and the body of the answer to one call."""
        routes = {
            "/balance": self._balance,
            "/betwin": self._betwin,
            "/rollback": self._rollback,
            "/finish": self._finish,
        }
        try:
            # Sign the bytes as they came. JSON that is parsed and written again may differ.
            if not hmac.compare_digest(signature.encode(), sign(body, self.secret).encode()):
                raise Refused("403", "The signature is wrong.")
            if route == "/freespins/finish":
                with self.lock:
                    return 200, self._freespins_finish(_parse(body))
            if route not in routes:
                raise Refused("400", "There is no such call.")
            request = _parse(body)
            account = _text(request, "account_id")
            if account not in self.balances:
                raise Refused("101", "There is no such player.")
            if _text(request, "currency") != CURRENCY:
                raise Refused("154", f"This account is in {CURRENCY}.")
            # `session_id` is not checked: a win or a rollback may come days after its session.
            with self.lock:
                return 200, routes[route](account, request)
        except Refused as refused:
            return 400, refused.answer

    def _balance(self, account: str, request: Json) -> Json:
        return {"balance": _format_amount(self.balances[account])}

    def _betwin(self, account: str, request: Json) -> Json:
        round_id, balance = _text(request, "round_id"), self.balances[account]
        items = _transactions(request, "bet", "win")
        new: dict[str, Transaction] = {}
        for item in items:
            id_provider, kind, amount = item["id_provider"], item["type"], _amount(item)
            if id_provider in self.rolled_back:
                raise Refused("409", "This transaction has been rolled back.")
            if id_provider in self.transactions or id_provider in new:
                continue  # A repeat moves no money.
            change = -amount if kind == "bet" else amount
            balance += change
            if balance < 0:
                raise Refused(
                    "100", "The balance is too low.", balance=_format_amount(self.balances[account])
                )
            new[id_provider] = Transaction(
                id_provider, kind, change, account, round_id, str(uuid4()), balance
            )
        # Nothing was written above, so a batch applies whole or not at all.
        self.transactions |= new
        self.balances[account] = balance
        return self._confirm(request, round_id, items, bonus_amount="0.00")

    def _rollback(self, account: str, request: Json) -> Json:
        round_id = _text(request, "round_id_provider")
        items = _transactions(request, "rollback")
        originals = [_text(item, "original_id_provider") for item in items]
        for item, original_id in zip(items, originals, strict=True):
            id_provider = item["id_provider"]
            if id_provider in self.transactions:
                continue
            original, change = self.transactions.get(original_id), ZERO
            if original and original.account_id == account and original_id not in self.rolled_back:
                # A win may have been spent, so it is taken back only down to zero.
                change = max(-original.change, -self.balances[account])
            # The tombstone. If the original is still on its way, it is refused when it arrives.
            self.rolled_back.add(original_id)
            balance = self.balances[account] = self.balances[account] + change
            self.transactions[id_provider] = Transaction(
                id_provider, "rollback", change, account, round_id, str(uuid4()), balance
            )
        return self._confirm(request, round_id, items)

    def _finish(self, account: str, request: Json) -> Json:
        self.finished_rounds.add(_text(request, "round_id"))
        return self._balance(account, request)

    def _freespins_finish(self, request: Json) -> Json:
        """All that an issue of free bets has won, which may be nothing. It names no account."""
        issue_id, amount = _text(request, "issue_id"), _amount(request, may_be_zero=True)
        if issue_id not in self.issues:
            raise Refused("610", "There is no such issue.")
        if issue_id not in self.transactions:
            account = self.issues[issue_id]
            balance = self.balances[account] = self.balances[account] + amount
            self.transactions[issue_id] = Transaction(
                issue_id, "free_bets", amount, account, "", str(uuid4()), balance
            )
        return {"balance": _format_amount(self.transactions[issue_id].balance)}

    def _confirm(self, request: Json, round_id: str, items: list[Json], **more: str) -> Json:
        """Build the answer from what is stored, so that a repeated call gets the same one."""
        if request.get("finished"):
            self.finished_rounds.add(round_id)
        booked = [self.transactions[item["id_provider"]] for item in items]
        return {
            "balance": _format_amount(booked[-1].balance),
            "round_id": round_id,
            "transactions": [{"id_provider": it.id_provider, "id": it.id} | more for it in booked],
        }

    def deposit(self, account: str, amount: Decimal) -> None:
        """The casino is not told. It learns the balance from its next call."""
        with self.lock:
            self.balances[account] += amount

    def as_csv(self) -> str:
        """Every transaction, for the casino's `reconcile` command."""
        text = io.StringIO()
        rows = csv.writer(text)
        rows.writerow(["id_provider", "type", "amount", "currency", "account_id", "round_id", "id"])
        with self.lock:
            rows.writerows(
                [
                    it.id_provider,
                    it.type,
                    _format_amount(abs(it.change)),
                    CURRENCY,
                    it.account_id,
                    it.round_id,
                    it.id,
                ]
                for it in self.transactions.values()
            )
        return text.getvalue()


def _format_amount(amount: Decimal) -> str:
    """The protocol has no exponents, and `str` may write one: 0E-8."""
    return f"{amount:f}"


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError:
        raise Refused("400", "The body is not JSON.") from None


def _text(fields: Any, name: str) -> str:
    value = fields.get(name) if isinstance(fields, dict) else None
    if not (isinstance(value, str) and value):
        raise Refused("400", f"{name} must be a string.")
    return value


def _amount(item: Json, *, may_be_zero: bool = False) -> Decimal:
    """Money is a string on the wire and a Decimal here, and never a float."""
    text = _text(item, "amount")
    if not (re.fullmatch(r"[0-9]{1,18}(\.[0-9]{1,2})?", text) and (Decimal(text) or may_be_zero)):
        raise Refused("400", "amount must be above zero, in whole cents.")
    return Decimal(text).quantize(ZERO)


def _transactions(request: Json, *types: str) -> list[Json]:
    items = request.get("transactions")
    if not (isinstance(items, list) and items):
        raise Refused("400", "transactions must be a list of one or more.")
    for item in items:
        _text(item, "id_provider")
        if _text(item, "type") not in types:
            raise Refused("400", f"type must be {' or '.join(types)}.")
    return items
