"""An operator's wallet that keeps true books, and is otherwise as unreliable as one can be.

It never lies outright: no protocol survives a clear yes for what was not done, or the reverse. It
does give unclear ones.
"""

import json
import random
import socket
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from decimal import Decimal
from threading import Event, Lock

from beexar import Money, WalletError

from tests.harness.wallet import Wallet

UNRULY = 0.06  # The share of calls.
SLOWLY, LATE = 3.3, 15.2  # Seconds: within a call's time, and past it.
LONGEST_HOLD = 120  # Seconds, for an answer that awaits something.

NONSENSE = [
    *[(200, it) for it in (b"", b'{"balance": "1', b"<html>OK</html>", b"\xff\xfe\x00")],
    *[(200, it) for it in (b"null", b"[]", b"{}", b'{"balance": {}}', b'{"balance": "NaN"}')],
    (200, b"[" * 50_000),
    (200, b'{"balance": "1"}' + b" " * 5_000_000),
    *[(400, it) for it in (b"Bad Request", b'{"meta": []}', b'{"meta": {"api_code": null}}')],
    *[(it, b'{"balance": "1"}') for it in (202, 302, 404, 429, 500, 599)],
    (204, b""),
    (502, b'{"meta": {"api_code": "100"}}'),
]
ABOUT_ANOTHER = 200, b'{"balance": "1", "transactions": [{"id_provider": "other", "id": "1"}]}'


def lose_the_request(wallet, call):
    return None


def lose_the_answer(wallet, call):
    call.take()


def answer_late(wallet, call):
    answer = call.take()
    time.sleep(LATE)
    return answer


def answer_slowly(wallet, call):
    time.sleep(SLOWLY)
    return call.take()


def answer_with_a_large_header(wallet, call):
    return *call.take(), f"Content-Security-Policy: {'x' * 8600}\r\n"


def write_the_balance_with_an_exponent(wallet, call):
    status, body = call.take()
    answer = json.loads(body)
    if "balance" in answer:
        answer["balance"] = f"{Decimal(answer['balance']):E}"
    return status, json.dumps(answer).encode()


def echo(call, status=200, **fields):
    """Without `fields`, this would be a yes."""
    return status, json.dumps(call.fields | {"balance": "0.00"} | fields).encode()


def decline_with_200(wallet, call):
    return echo(call, code="invalid_argument", meta={"api_code": "100"})


def list_no_transaction(wallet, call):
    return echo(call, transactions=[])


def name_another_currency(wallet, call):
    return echo(call, currency="EUR")


def take_it_and_answer_400_with_code_504(wallet, call):
    call.take()
    return echo(call, 400, meta={"api_code": "504"}, transactions=[])


def talk_nonsense(wallet, call):
    return wallet.chance.choice([*NONSENSE, ABOUT_ANOTHER] if call.transaction else NONSENSE)


def take_it_and_talk_nonsense(wallet, call):
    call.take()
    return talk_nonsense(wallet, call)


def refuse(wallet, call):
    if call.transaction.get("id_provider") in wallet.books.transactions:
        return call.take()
    account = call.fields.get("account_id") or wallet.books.issues[call.fields["issue_id"]]
    balance = Money(wallet.books.balances[account])
    error = WalletError.with_api_code("105", "Over the limit.", balance)
    return error.status, json.dumps(error.to_envelope()).encode()


def take_a_bet_and_fail_every_try(wallet, call):
    return wallet.chance.choice([lose_the_answer, take_it_and_talk_nonsense])(wallet, call)


def take_a_bet_and_answer_after_its_rollback(wallet, call):
    answer = call.take()
    wallet.await_rollback_of(call)
    return answer


def let_a_bet_arrive_after_its_rollback(wallet, call):
    wallet.delayed[call.transaction["id_provider"]].append(call)


FOR_ANY_CALL = [
    *(answer_late, lose_the_request, lose_the_answer),
    *(talk_nonsense, take_it_and_talk_nonsense, refuse),
    *(answer_slowly, answer_with_a_large_header, write_the_balance_with_an_exponent),
    *(decline_with_200, name_another_currency, take_it_and_answer_400_with_code_504),
]
# Each try of the bet meets the same one, so that the bet must be rolled back.
FOR_A_WHOLE_BET = [
    take_a_bet_and_answer_after_its_rollback,
    take_a_bet_and_fail_every_try,
    let_a_bet_arrive_after_its_rollback,
    list_no_transaction,
]
MISCHIEFS = FOR_A_WHOLE_BET + FOR_ANY_CALL
# The others have 5. These are rarer, or little would be played.
WEIGHTS = {answer_slowly: 1, answer_late: 0.25, take_a_bet_and_answer_after_its_rollback: 0.25}


class UnrulyWallet(Wallet):
    """The first bets meet each mischief in turn, so that the shortest run has them all."""

    def __init__(self, seed):
        super().__init__()
        self.answer, self.chance, self.choosing = self.unreliably, random.Random(seed), Lock()
        self.to_come, self.mischiefs, self.calm = list(MISCHIEFS), Counter(), False
        self.outage = None  # While it lasts, what answers every call.
        # By the id of a bet:
        self.doomed, self.delayed, self.rolled_back = {}, defaultdict(list), {}

    def unreliably(self, call):
        mischief = self.outage or self.choose(call)
        answer = mischief(self, call) if mischief else call.take()
        if (bet := call.transaction.get("original_id_provider")) in self.books.rolled_back:
            self.rolled_back.setdefault(bet, Event()).set()
            for delayed in self.delayed.pop(bet, []):
                delayed.take()
        return answer

    def choose(self, call):
        id, is_bet = call.transaction.get("id_provider"), call.kind == "bet"
        with self.choosing:
            if id in self.doomed:
                return self.doomed[id]
            if is_bet and self.to_come:
                mischief = self.to_come.pop(0)
            elif not self.calm and self.chance.random() < UNRULY:
                choices = MISCHIEFS if is_bet else FOR_ANY_CALL
                (mischief,) = self.chance.choices(choices, [WEIGHTS.get(it, 5) for it in choices])
            else:
                return None
            if mischief in FOR_A_WHOLE_BET:
                self.doomed[id] = mischief
            self.mischiefs[mischief.__name__] += 1
            return mischief

    def await_rollback_of(self, call):
        self.rolled_back.setdefault(call.transaction["id_provider"], Event()).wait(LONGEST_HOLD)

    @contextmanager
    def hanging(self):
        """As if frozen: when it wakes it does all that was asked, in any order."""
        awake = Event()

        def hang(wallet, call):
            awake.wait(LONGEST_HOLD)
            return call.take()

        self.mischiefs["hang"] += 1
        self.outage = hang
        try:
            yield
        finally:
            self.outage = None
            awake.set()

    @contextmanager
    def refusing_connections(self):
        self.mischiefs["refuse_connections"] += 1
        self.outage = lose_the_request  # For the connections that are open already.
        self.shutdown()
        self.socket.close()
        self.socket = socket.socket()
        self.server_bind()  # It does not listen, but nothing else can take its port.
        try:
            yield
        finally:
            self.outage = None
            self.server_activate()
            self.__enter__()
