"""The API as its callers see it, in this process or over HTTP."""

import json
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple
from uuid import uuid4

import requests
from django.test import Client

from tests.harness.processes import manage

POKER = "three-card-poker-white-low"
RED_DOG = "red-dog-white-low"
BLACKJACK = "blackjack-white-low"
BACCARAT = "baccarat-white-low"
PASSWORD = "seven lucky horses"


class Answer(NamedTuple):
    status: int
    body: Any
    headers: Any

    def expect(self, status):
        assert self.status == status, (self.status, self.body)
        return self.body

    @property
    def refusal(self):
        """The status, code and attr of the one error."""
        assert self.status >= 400, self.body
        (error,) = self.body["errors"]
        assert error["detail"]
        return self.status, error["code"], error["attr"]

    @property
    def detail(self):
        return self.body["errors"][0]["detail"]


class Caller:
    def __init__(self, token=None, url=None):
        self.token, self.url = token, url

    def send(self, method, path, body=None, headers=None, content_type="application/json"):
        path = path if path.startswith("/") else f"/api/v1/{path}"
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (
            headers or {}
        )
        data = body if isinstance(body, bytes | str) else "" if body is None else json.dumps(body)
        if self.url:
            headers["Content-Type"] = content_type
            with requests.Session() as session:
                # Reading the environment is slow, and only TLS needs it, for whom to trust.
                session.trust_env = self.url.startswith("https:")
                url = self.url + path
                answer = session.request(method, url, data=data, headers=headers, timeout=60)
        else:
            answer = Client().generic(method, path, data, content_type, headers=headers)
        content = b"".join(answer) if getattr(answer, "streaming", False) else answer.content
        is_json = "json" in answer.headers.get("Content-Type", "")
        body = json.loads(content) if is_json and content else content.decode()
        return Answer(answer.status_code, body, answer.headers)

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, **body):
        return self.send("POST", path, body)

    def everything(self, path):
        """Every page of a list."""
        rows = []
        while path:
            page = self.get(path).expect(200)
            rows += page["results"]
            path = page["next"] and page["next"].partition("/api/v1/")[2]
        return rows


class Player(Caller):
    @classmethod
    def register(cls, username=None, url=None):
        credentials = {"username": username or f"player-{uuid4().hex}", "password": PASSWORD}
        registered = Caller(url=url).post("players", **credentials).expect(201)
        player = cls(Caller(url=url).post("tokens", **credentials).expect(201)["token"], url)
        player.id, player.username = registered["id"], registered["username"]
        return player

    def deal(self, *bets, table=POKER, currency="FUN", key=None, **fields):
        """Each bet is (spot, amount) or (spot, amount, box)."""
        if bets:
            fields["bets"] = [
                dict(zip(("spot", "amount", "box"), bet, strict=False)) for bet in bets
            ]
        body = {"table": table, "currency": currency} | fields
        return self.send("POST", "rounds", body, key and {"Idempotency-Key": key})

    def red_dog(self, amount="1", **fields):
        return self.deal(("bet", amount), **{"table": RED_DOG} | fields)

    def blackjack(self, amount="1", **fields):
        return self.deal(("bet", amount), **{"table": BLACKJACK} | fields)

    def free_bet(self, grant, spot="bet", **fields):
        terms = {"table": grant["tables"][0], "currency": grant["currency"]}
        return self.deal((spot, grant["amount"]), free_bet=grant["id"], **terms | fields)

    def grant(self, grant):
        """The grant as it stands now."""
        return next(it for it in self.everything("me/free-bets") if it["id"] == grant["id"])

    def act(self, round, action, box=None):
        """In blackjack it answers the step of `round`."""
        step = {"step": round["step"]} if round.get("game") == "blackjack" else {}
        return self.post(f"rounds/{round['id']}/actions", action=action, box=box, **step)

    def decide(self, round, *decisions, **fields):
        """Each decision is (action, box)."""
        listed = [{"action": action, "box": box} for action, box in decisions]
        return self.post(f"rounds/{round['id']}/actions", decisions=listed, **fields)

    def finish(self, round, prefer="call"):
        while round["status"] == "open":
            choices = [choice for choice in round["actions"] if choice["action"] == prefer]
            choice = (choices or round["actions"])[0]
            round = self.act(round, choice["action"], choice["box"]).expect(200)
        return round

    def wallet(self, currency="FUN"):
        return self.get(f"wallets/{currency}").expect(200)

    def balance(self, currency="FUN"):
        return self.wallet(currency)["balance"]

    def statement(self, currency="FUN"):
        """Oldest first."""
        return self.everything(f"wallets/{currency}/entries")[::-1]

    def commitment(self):
        return self.get("fairness").expect(200)["commitment"]

    def play_session(self):
        return self.get("me/session").expect(200)

    def limit_session(self, **fields):
        limits = {"minutes": 60, "currency": "FUN", "loss": 100} | fields
        return self.send("PUT", "me/session/limits", limits)

    def standing(self):
        """All that a refused request must leave as it was."""
        statements = self.statement("FUN"), self.statement("USD")
        return self.everything("wallets"), statements, self.everything("rounds"), self.commitment()


class Operator(Caller):
    @classmethod
    def of(cls, server):
        key = manage("create_operator_key", "tests", env=server.env).stdout.strip()
        return cls(key, server.url)

    @classmethod
    def named(cls, slug="house", *, scopes=None, url=None):
        """A key of this operator, which is made if need be. By default it has every scope."""
        # Imported here, since the benchmarks use this module without Django.
        from casino.operators import api_keys, models

        models.Operator.objects.get_or_create(slug=slug, defaults={"name": slug.title()})
        every = [it for it in models.Scope if it not in models.HOUSE_SCOPES or slug == "house"]
        return cls(api_keys.create("tests", operator=slug, scopes=scopes or every), url)

    def pay(self, route, player, amount, *, currency="USD", reference=None, **fields):
        fields |= {"currency": currency, "amount": amount, "reference": reference or uuid4().hex}
        return self.post(f"operator/players/{player.id}/{route}", **fields)

    def deposit(self, player, amount, **fields):
        return self.pay("deposits", player, amount, **fields)

    def withdraw(self, player, amount, **fields):
        return self.pay("withdrawals", player, amount, **fields)

    def give(self, player, count=3, *, tables=(RED_DOG,), **fields):
        """Free bets of 1.00 USD, for about a week."""
        terms = {"reference": uuid4().hex, "currency": "USD", "amount": "1", "count": count}
        terms |= {"tables": tables, "expires_at": str(datetime.now(UTC).date() + timedelta(days=7))}
        return self.post(f"operator/players/{player.id}/free-bets", **terms | fields)

    def amend(self, player, **fields):
        return self.send("PATCH", f"operator/players/{player.id}", fields)

    def set_policy(self, **fields):
        return self.send("PUT", "operator/policy", fields | {"reason": "A test"}).expect(200)

    def new_player(self, username=None, **fields):
        made = self.post("operator/players", username=username or uuid4().hex, **fields).expect(201)
        token = self.post(f"operator/players/{made['id']}/tokens").expect(201)["token"]
        player = Player(token, self.url)
        player.id, player.username = made["id"], made["username"]
        return player
