"""Serves the wallet and the lobby's page, and keeps the wallet's calls for the page to show.

The page has one player and no sign-in, so it is for loopback only.
"""

import json
import time
from collections import deque
from contextlib import suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from uuid import uuid4

from demo.lobby import Failed, Lobby
from demo.wallet import CURRENCY, SIGNATURE, Json, Wallet

HOST = "127.0.0.1"
ACCOUNT, OPENING_BALANCE, DEPOSIT = "ann", Decimal("100.00"), Decimal("50.00")
CALLS_KEPT = 100
LONGEST_BODY = 1 << 16
FAULTS = ("none", "bets", "all")
FILES = {
    "/": ("lobby.html", "text/html"),
    "/lobby.css": ("lobby.css", "text/css"),
    "/lobby.js": ("lobby.js", "text/javascript"),
}


class Server(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), Handler)
        self.url = f"http://{HOST}:{self.server_port}"
        self.calls: deque[Json] = deque(maxlen=CALLS_KEPT)
        self.fault = "none"

    def connect(self, casino: str, secret: str) -> None:
        self.wallet = Wallet(secret, {ACCOUNT: OPENING_BALANCE})
        self.lobby = Lobby(f"{self.url}/", casino, secret)

    def call_wallet(self, route: str, body: bytes, signature: str) -> tuple[int, Json]:
        sent = body.decode(errors="replace")
        failure = 500, {"code": "internal", "msg": "The wallet was told to fail."}
        fault = self.fault
        answer = failure if fault == "all" else self.wallet.answer(route, body, signature)
        # Take the stake but answer with an error, so that the casino has to send a rollback.
        if fault == "bets" and answer[0] == 200 and route == "/betwin":
            is_bet = json.loads(body)["transactions"][0]["type"] == "bet"
            answer = failure if is_bet else answer
        call = {"id": str(uuid4()), "at": time.strftime("%H:%M:%S"), "route": route, "sent": sent}
        self.calls.append(call | {"status": answer[0], "answer": answer[1]})
        return answer

    def state(self) -> Json:
        balance = f"{self.wallet.balances[ACCOUNT]} {CURRENCY}"
        return {"balance": balance, "fault": self.fault, "calls": list(self.calls)}


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 15

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        if f"http://{self.headers['Host']}" != self.server.url:
            # The casino lets only this origin frame its tables, and localhost is another.
            self.send(302, "text/plain", "", Location=self.server.url)
        elif path in FILES:
            name, kind = FILES[path]
            self.send(200, kind, (Path(__file__).parent / "static" / name).read_text("utf-8"))
        elif path == "/transactions.csv":
            self.send(200, "text/csv", self.server.wallet.as_csv())
        else:
            self.answer_page(f"GET {path}", None)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not (length.isdecimal() and len(length) < 9 and int(length) <= LONGEST_BODY):
            return self.send_json(400, {"msg": f"Send a body of {LONGEST_BODY} bytes at most."})
        body = self.rfile.read(int(length))
        if self.path.startswith("/wallet/"):
            route, signature = self.path.removeprefix("/wallet"), self.headers.get(SIGNATURE, "")
            return self.send_json(*self.server.call_wallet(route, body, signature))
        if self.headers.get("Origin", self.server.url) != self.server.url:
            return self.send_json(403, {"msg": "Only the lobby's own page may send this."})
        try:
            fields = json.loads(body or b"{}")
        except ValueError:
            return self.send_json(400, {"msg": "The body is not JSON."})
        return self.answer_page(f"POST {self.path}", fields)

    def answer_page(self, request: str, fields: Any) -> None:
        server = self.server
        try:
            match request, fields:
                case "GET /games", _:
                    answer = {"games": server.lobby.games()}
                case "GET /state", _:
                    answer = server.state()
                case "POST /launch/real", {"game": str(game)}:
                    answer = {"launch_url": server.lobby.launch_real(game, ACCOUNT)}
                case "POST /launch/demo", {"game": str(game)}:
                    answer = {"launch_url": server.lobby.launch_demo(game)}
                case "POST /deposit", {"currency": other} if other != CURRENCY:
                    return self.send_json(400, {"msg": f"This wallet holds only {CURRENCY}."})
                case "POST /deposit", _:
                    server.wallet.deposit(ACCOUNT, DEPOSIT)
                    answer = {}
                case "POST /free-bets", _:
                    # The wallet must know of an issue first, since its total names nothing else.
                    server.wallet.issues[issue_id := f"gift-{uuid4()}"] = ACCOUNT
                    server.lobby.issue_free_bets(issue_id, ACCOUNT)
                    answer = {}
                case "POST /fault", {"fault": fault} if fault in FAULTS:
                    server.fault, answer = fault, {}
                case _:
                    return self.send_json(404, {"msg": "No route takes this path and body."})
        except Failed as failed:
            return self.send_json(502, {"msg": str(failed)})
        return self.send_json(200, answer)

    def send_json(self, status: int, answer: Json) -> None:
        self.send(status, "application/json", json.dumps(answer))

    def send(self, status: int, kind: str, text: str, **more: str) -> None:
        body, casino = text.encode(), self.server.lobby.casino
        headers = {
            "Content-Type": f"{kind}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            "Content-Security-Policy": f"default-src 'self'; img-src data:; frame-src {casino}",
        }
        self.send_response(status)
        for name, value in (headers | more).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle(self) -> None:
        with suppress(ConnectionError):  # The caller has gone.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The page shows the calls that matter."""
