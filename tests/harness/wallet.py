"""An operator's wallet on loopback. The `beexar` SDK checks each call, and words each answer."""

import json
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from typing import NamedTuple
from uuid import uuid4

import beexar
from beexar import Money, WalletError

from tests.harness.callers import RED_DOG, Caller, Player

FREESPINS_FINISH = "/freespins/finish"


class Booked(NamedTuple):
    id: str
    account: str
    round: str
    type: str
    change: Decimal
    balance: Decimal  # After it.


class Books:
    """The callbacks, as the protocol asks for them."""

    def __init__(self):
        self.balances = {}  # By account.
        self.transactions = {}  # By id_provider, in order.
        self.rolled_back = set()
        self.rounds = defaultdict(bool)  # Whether each has been called finished.
        self.issues = {}  # Each one's account.
        self.totals = {}  # By issue: what it was paid, and the balance after that.
        self.lock = Lock()

    def balance(self, request, context):
        return beexar.BalanceResult(Money(self._of(request)))

    def finish(self, request, context):
        with self.lock:
            self.rounds[request.round_id] = True
            return beexar.FinishResult(Money(self._of(request)))

    def bet_win(self, request, context):
        (it,) = request.transactions
        with self.lock:
            if it.id_provider not in self.transactions:
                change = Decimal(str(it.amount)) * (-1 if it.type == "bet" else 1)
                if it.id_provider in self.rolled_back:
                    raise WalletError.already_rolled_back()
                if self._of(request) + change < 0:
                    raise WalletError.insufficient_funds(Money(self._of(request)))
                self._book(request, request.round_id, it.id_provider, it.type, change)
            first = self.transactions[it.id_provider]
        named = [beexar.BetWinTransactionResult(it.id_provider, first.id)]
        return beexar.BetWinResult(f"their-{first.round}", Money(first.balance), named)

    def rollback(self, request, context):
        (it,) = request.transactions
        with self.lock:
            if it.id_provider not in self.transactions:
                original = self.transactions.get(it.original_id_provider)
                change = max(-original.change, -self._of(request)) if original else Decimal()
                self._book(request, request.round_id_provider, it.id_provider, "rollback", change)
                self.rolled_back.add(it.original_id_provider)
            first = self.transactions[it.id_provider]
        named = [beexar.RollbackTransactionResult(it.id_provider, first.id)]
        return beexar.RollbackResult(Money(first.balance), f"their-{first.round}", named)

    def freespins_finish(self, issue_id, amount):
        """The SDK lacks this call, so it follows the protocol's description."""
        with self.lock:
            if issue_id not in self.issues:
                return 400, b'{"code": "invalid_argument", "meta": {"api_code": "610"}}'
            if issue_id not in self.totals:
                self.balances[self.issues[issue_id]] += Decimal(amount)
                self.totals[issue_id] = Decimal(amount), self.balances[self.issues[issue_id]]
        return 200, json.dumps({"balance": f"{self.totals[issue_id][1]:f}"}).encode()

    def _of(self, request):
        if request.account_id not in self.balances:
            raise WalletError.invalid_player()
        return self.balances[request.account_id]

    def _book(self, request, round, id_provider, type, change):
        balance = self.balances[request.account_id] = self._of(request) + change
        id = f"their-{len(self.transactions) + 1}"
        self.transactions[id_provider] = Booked(
            id, request.account_id, round, type, change, balance
        )
        self.rounds[round] |= request.finished


class Call(NamedTuple):
    wallet: "Wallet"
    route: str
    body: bytes
    signature: str

    @property
    def fields(self):
        return json.loads(self.body)

    @property
    def transaction(self):
        return self.fields.get("transactions", [{}])[0]

    @property
    def kind(self):
        """One of balance, bet, win, rollback, finish and freespins/finish."""
        return self.transaction.get("type") or self.route.strip("/")

    def take(self):
        """Do what it asks, now. Return the status and the body of the right answer."""
        if self.route == FREESPINS_FINISH:
            assert beexar.verify(self.body, self.signature, self.wallet.secret)
            return self.wallet.books.freespins_finish(**self.fields)
        server = beexar.WalletServer(self.wallet.books, self.wallet.secret)
        return server.dispatch(self.route, self.body, self.signature)[:2]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        is_total = self.path.endswith(FREESPINS_FINISH)
        route = FREESPINS_FINISH if is_total else beexar.route_from_path(self.path)
        call = Call(self.server, route, body, self.headers[beexar.SIGNATURE_HEADER])
        self.server.calls.append(call)
        answer = self.server.answer(call)
        if answer is None:
            self.close_connection = True
        else:
            status, body, *lines = answer
            head = f"HTTP/1.1 {status} \r\n{''.join(lines)}Content-Length: {len(body)}\r\n\r\n"
            self.wfile.write(head.encode() + body)

    def handle(self):
        with suppress(OSError):  # The caller gave up.
            super().handle()


class Wallet(ThreadingHTTPServer):
    """`answer` gives each call a status, a body and any header lines, or None to hang up.

    Set `secret` before use.
    """

    request_queue_size = 256

    def __init__(self, slug="acme"):
        super().__init__(("127.0.0.1", 0), Handler)
        self.slug, self.url = slug, f"http://127.0.0.1:{self.server_port}/wallet"
        self.books, self.calls, self.answer, self.secret = Books(), [], Call.take, None

    def kinds(self):
        """Those of the calls so far, apart from requests for the balance."""
        return [call.kind for call in self.calls if call.kind != "balance"]

    def client(self, url=None, secret=None, slug=None):
        """The SDK's client, for a server or, with no URL, for Django in this process."""

        def in_process(method, address, headers, body):
            answer = Caller().send(method, address.removeprefix("http://127.0.0.1"), body, headers)
            return answer.status, json.dumps(answer.body).encode()

        who = slug or self.slug, secret or self.secret
        if url:
            return beexar.Client(*who, base_url=url, timeout=60)
        return beexar.Client(*who, base_url="http://127.0.0.1", transport=in_process)

    def launch(self, balance="100", *, account=None, currency="USD", game=RED_DOG, url=None):
        """Open an account if need be, and sign its player in as the page would."""
        account = account or f"account-{len(self.books.balances) + 1}"
        self.books.balances.setdefault(account, Decimal(balance))
        session = str(uuid4())
        request = {"game": game, "account": {"id": account, "currency": currency}}
        player = signed_in(self.client(url).launch_real(request | {"session_id": session}), url)
        player.account, player.session = account, session
        return player

    def signed(self, route, url=None, **fields):
        """A call that the SDK's client lacks."""
        body = json.dumps({"casino_id": self.slug} | fields).encode()
        headers = {beexar.SIGNATURE_HEADER: beexar.sign(body, self.secret)}
        return Caller(url=url).send("POST", f"softswiss/{route}", body, headers)

    def issue(self, account, count=3, *, issue_id="issue-1", url=None, **fields):
        """Free bets of 1.00 USD at Red Dog, for about a week."""
        self.books.issues[issue_id] = account
        day = datetime.now(UTC).date() + timedelta(days=7)
        terms = {"games": [RED_DOG], "bet_level": 4, "valid_until": f"{day}T00:00:00Z"}
        terms |= {"freespins_quantity": count, "account": {"id": account, "currency": "USD"}}
        return self.signed("freespins/issue", url, issue_id=issue_id, **terms | fields)

    def balance_of(self, player):
        return f"{self.books.balances[player.account]:.2f}"

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *fault):
        self.shutdown()
        self.server_close()


def signed_in(launch_url, url=None):
    code = launch_url.partition("#launch_code=")[2]
    player = Player(Caller(url=url).post("tokens", launch_code=code).expect(201)["token"], url)
    player.id = player.get("me").expect(200)["id"]
    return player
