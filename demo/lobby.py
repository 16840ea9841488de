"""The calls that an operator makes to the casino: list tables, launch one, and give free bets.

They are made from the operator's server, since the secret must never reach a browser.
"""

import json
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPException
from typing import Any
from uuid import uuid4

from demo.wallet import CURRENCY, SIGNATURE, Json, sign

OPERATOR = "demo"


class Failed(Exception):
    pass


@dataclass
class Lobby:
    url: str  # Our own page, to which the tables link back.
    casino: str  # Its host and port.
    secret: str

    def games(self) -> Any:
        return self._call("GET", f"/api/v1/operator/games?operator={OPERATOR}")["games"]

    def launch_real(self, game: str, account_id: str) -> str:
        return self._launch(
            "real",
            game=game,
            account={"id": account_id, "currency": CURRENCY},
            # A launch URL works once, and the same bytes would get the same URL again.
            session_id=str(uuid4()),
            urls={"return_url": self.url, "deposit_url": self.url},
        )

    def launch_demo(self, game: str) -> str:
        """For the casino's own play money. The wallet is not called."""
        return self._launch("demo", game=game, urls={"return_url": self.url})

    def issue_free_bets(self, issue_id: str, account_id: str) -> None:
        """Five bets of 1.00, for a day, at the first group of tables that offers that amount."""
        for group in self._signed("bet/levels", currencies=[CURRENCY])["bet_levels"]:
            levels = {it["amount"]: it["bet_level"] for it in group["currencies"][0]["bet_levels"]}
            if "1.00" in levels:
                self._signed(
                    "freespins/issue",
                    issue_id=issue_id,
                    account={"id": account_id, "currency": CURRENCY},
                    games=group["games"],
                    bet_level=levels["1.00"],
                    freespins_quantity=5,
                    valid_until=f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M:%SZ}",
                )
                return
        raise Failed("No table takes a free bet of 1.00.")

    def _launch(self, kind: str, **fields: Any) -> str:
        return str(self._signed(f"launcher/{kind}", **fields)["launch_url"])

    def _signed(self, route: str, **fields: Any) -> Json:
        body = json.dumps({"casino_id": OPERATOR} | fields).encode()
        return self._call("POST", f"/api/v1/softswiss/{route}", body)

    def _call(self, method: str, path: str, body: bytes | None = None) -> Json:
        headers = {}
        if body:
            headers = {"Content-Type": "application/json", SIGNATURE: sign(body, self.secret)}
        try:
            # Anywhere but on loopback, use HTTPS.
            with closing(HTTPConnection(self.casino, timeout=15)) as connection:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                answer: Json = json.load(response)
        except (OSError, HTTPException, ValueError) as fault:
            raise Failed(f"The casino did not answer: {fault}") from None
        if response.status != 200:
            raise Failed(f"The casino refused: {answer.get('msg', response.status)}")
        return answer
