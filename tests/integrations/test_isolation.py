"""To one operator, another's players, rounds, payments and events do not exist."""

import json
import sys
from ipaddress import ip_network
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from audit.checks import replays
from casino.operators import isolation, models
from casino.players.models import Player
from casino.staff.models import Staff
from seamless.models import Transfer
from seamless.reconciling.models import Reconciliation
from tests.harness.callers import POKER, Caller, Operator
from wallets.tasks import seal_ledger

PAYMENT = {"currency": "USD", "amount": "1", "reference": "fresh"}
LIMIT = {"currency": "USD", "kind": "loss", "period": "day", "amount": "5"}
GRANT = PAYMENT | {"count": 1, "tables": [POKER], "expires_at": "{tomorrow}"}
REPORTS = (
    "games",
    "returns",
    "liability",
    "close",
    "cashier",
    "events",
    "players",
    "transfers",
    "free-bets",
)

# What is sent to each route, with the ids in braces. Several things may be tried on one route.
# A query is a string, and a body a dict. Where a path has {id}, "players/" or the like says whose.
TRIED = {
    "GET /operator/players": ["", "external_id={external_id}", "cursor={after_player}"],
    "GET /operator/players/{id}": [""],
    "PATCH /operator/players/{id}": [{"vip": True}],
    "DELETE /operator/players/{id}": [None],
    "POST /operator/players/{id}/tokens": [{}],
    "DELETE /operator/players/{id}/tokens": [None],
    "POST /operator/players/{id}/exclusions": [{"days": 1}],
    "GET /operator/players/{id}/limits": [""],
    "PUT /operator/players/{id}/limits": [LIMIT],
    "GET /operator/players/{id}/wallets": [""],
    "POST /operator/players/{id}/deposits": [PAYMENT, PAYMENT | {"dry_run": True}],
    "POST /operator/players/{id}/withdrawals": [PAYMENT, PAYMENT | {"dry_run": True}],
    "POST /operator/players/{id}/adjustments": [PAYMENT | {"reason": "A gift"}],
    "POST /operator/players/{id}/free-bets": [GRANT],
    "GET /operator/free-bets": ["", "player={player}", "reference={reference}", "status=active"],
    "GET /operator/free-bets/{id}": [""],
    "DELETE /operator/free-bets/{id}": [None],
    "GET /operator/payments": ["reference={reference}"],
    "POST /operator/reversals": [{"reference": "{reference}"}],
    "POST /operator/cancellations": [{"reference": "{reference}"}],
    "GET /operator/rounds": ["", "player={player}", "status=open", "currency=USD"],
    "GET /operator/rounds/{id}": [""],
    "GET /operator/rounds/{id}/receipt": [""],
    "GET /operator/rounds/{id}/proof": [""],
    "POST /operator/rounds/{id}/voids": [{"reason": "A fault"}],
    "POST /operator/rounds/{id}/links": [{}],
    "GET /operator/money-requests": ["", "status=done"],
    "GET /operator/money-requests/{id}": [""],
    "GET /operator/transfers": [
        *("", "unsettled=true", "state=owed", "kind=win&currency=USD", "from=2020-01-01"),
        *(
            "player={player}",
            "external_id={external_id}",
            "round={round}",
            "id_provider={transfer}",
        ),
    ],
    "GET /operator/transfers/{id}": [""],
    "GET /operator/policy": ["", "at=2100-01-01"],
    "PUT /operator/policy": [{"fast_play": False, "reason": "A licence"}],
    "GET /operator/players/{id}/export": [""],
    "GET /operator/rates": [""],
    "PUT /operator/rates/{date}": [{"base": "EUR", "rates": {}}],
    "GET /operator/reconciliations/{id}": [""],
    "PUT /operator/reconciliations/{id}/parts/{offset}": [{}],
    "POST /operator/reconciliations/{id}/comparisons": [{}],
    "GET /operator/reports/differences": ["reconciliation={reconciliation}"],
    "GET /operator/ledger": [""],
    "GET /operator/events": [""],
    "GET /operator/webhooks": [""],
    "DELETE /operator/webhooks/{id}": [None],
    "POST /operator/webhooks/{id}/replays": [{}],
    **{f"GET /operator/reports/{name}": ["", "format=csv", "base=GBP"] for name in REPORTS},
    "GET /operator/reports/events": ["", "format=csv", "player={player}", "player={username}"],
    "GET /operator/reports/statement": [
        "currency=USD&player={player}",
        "currency=USD&player={external_id}&format=csv",
    ],
    "GET /rounds/{id}": [""],
    "GET /rounds/{id}/rules": [""],
    "GET /rounds/{id}/receipt": [""],
    "GET /rounds/{id}/proof": [""],
    "POST /rounds/{id}/links": [{}],
    "POST /rounds/{id}/actions": [{"action": "call"}],
}

# Making a player with another operator's names has a test of its own, below.
MAKES_ITS_OWN = {
    "POST /operator/players",
    "POST /operator/webhooks",
    "POST /operator/reconciliations",
}
# These are about the whole installation, and name no player. Only the house may use them.
HOUSE_ONLY = {
    "GET /operator/checkpoints",
    "GET /operator/event-checkpoints",
    "GET /operator/change-requests/{id}",
    "PATCH /operator/tables/{slug}",
    "PUT /operator/tiers/{slug}/limits/{currency}",
    "DELETE /operator/tiers/{slug}/limits/{currency}",
    "PUT /operator/currencies/{code}",
    "POST /operator/closures",
    "DELETE /operator/closures",
    "DELETE /operator/closures/{id}",
}
# These take no id of anyone's. They are public, or about the player who calls.
NAME_NOBODY = {
    *("GET /operator/closures", "GET /tables", "GET /tables/{slug}", "GET /currencies"),
    *("GET /signing-keys", "GET /log/checkpoint", "GET /log/consistency"),
    *("GET /log/witnesses", "GET /version", "GET /linked-round"),
    *("POST /players", "POST /tokens", "DELETE /tokens/current", "GET /fairness"),
    *("GET /me/export", "GET /me/totals", "GET /me/free-bets", "POST /rounds/cancellations"),
    *("GET /me/session", "POST /me/session/acknowledgements", "PUT /me/session/limits"),
    *("GET /me", "POST /me/password", "POST /me/exclusions", "GET /me/limits", "PUT /me/limits"),
    *("GET /wallets", "GET /wallets/{currency}", "GET /wallets/{currency}/entries"),
    *("POST /wallets/{currency}/refills", "GET /rounds", "POST /rounds"),
}


@pytest.fixture(scope="module")
def routes():
    paths = Caller().get("/api/schema?format=json").expect(200)["paths"]
    return {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path in paths
        for method in paths[path]
    }


@pytest.fixture
def business(database, settings, stack):
    """Gives an operator one of everything, and returns its ids."""
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    stack("Ks Kd 4c  Qh 3d 2c")

    def run(operator):
        names = {name: uuid4().hex for name in ("username", "external_id", "reference")}
        hook = operator.post("operator/webhooks", url="http://127.0.0.1:1/").expect(201)
        player = operator.new_player(names["username"], external_id=names["external_id"])
        operator.deposit(player, 50, reference=names["reference"]).expect(201)
        round = player.finish(player.deal(("ante", 1), currency="USD").expect(201))
        player.deal(("ante", 1), currency="USD").expect(201)
        operator.pay("adjustments", player, 1, reason="A gift").expect(201)
        grant = operator.give(player, reference=names["reference"]).expect(201)
        rates = {"base": "EUR", "rates": {"USD": 2}}
        operator.send("PUT", "operator/rates/2020-01-01", rates).expect(200)
        operator.send("PUT", "operator/rates/2020-01-01", rates | {"base": "GBP"}).expect(200)
        seal_ledger()
        ids = {"player": player.id, "round": round["id"], "webhook": hook["id"]}
        ids["money-request"] = operator.everything("operator/money-requests")[0]["id"]
        ids |= {"free-bet": grant["id"], "tomorrow": grant["expires_at"]}
        ids["transfer"] = owe(player, round).id_provider
        owner = Player.objects.get(id=player.id).operator
        upload = {"file_name": "a.csv", "size": 2, "expires_at": grant["expires_at"]}
        ids["reconciliation"] = Reconciliation.objects.create(operator=owner, **upload).id
        return SimpleNamespace(**names | ids, after_player="f" * 32, signed_in=player)

    return run


def owe(player, round, **fields):
    """No operator has both payments and transfers of real money, so this one is put in by hand."""
    return Transfer.objects.create(
        operator=Player.objects.get(id=player.id).operator,
        player_id=player.id,
        currency_id="USD",
        round=round["id"],
        kind="win",
        amount=1,
        state="owed",
        created_at=timezone.now(),
        due_at=timezone.now(),
        **fields,
    )


def try_all(operator, player, ids):
    """The answers to every attempt. Each is undone, so that none depends on another."""
    answers = {}
    for route, attempts in TRIED.items():
        method, path = route.split()
        whose = path.partition("s/{id}")[0].rpartition("/")[2]
        path = path.replace("{id}", str(getattr(ids, whose, ""))).removeprefix("/")
        path = path.format(date="2020-01-01", offset=0)
        caller = operator if path.startswith("operator/") else player
        for number, sent in enumerate(attempts):
            text = sent if isinstance(sent, str) else json.dumps(sent)
            for name, value in vars(ids).items():
                text = text.replace(f"{{{name}}}", str(value))
            query, body = (text, None) if isinstance(sent, str) else ("", json.loads(text))
            with transaction.atomic():
                answer = caller.send(method, f"{path}?{query}", body)
                transaction.set_rollback(True)
            answers[route, number] = answer.status, steady(answer.body, ids.reference)
    return answers


def steady(body, reference):
    """An answer as text, less the reference that it was sent and the ledger's shared cursor."""
    if isinstance(body, dict):
        body = {name: it for name, it in body.items() if name != "cursor"}
    return json.dumps(body).replace(reference, "REFERENCE")


def test_every_route_is_covered(routes):
    assert routes == TRIED.keys() | MAKES_ITS_OWN | HOUSE_ONLY | NAME_NOBODY


@pytest.mark.parametrize(("spy", "victim"), [("rival", "house"), ("house", "acme")])
def test_no_answer_depends_on_another_operators_rows(business, clock, spy, victim):
    spy, victim = Operator.named(spy), Operator.named(victim)
    own = business(spy)
    unknown = {name: str(uuid4()) for name in vars(own)}
    nothing = SimpleNamespace(**unknown | {"money-request": 0})
    nothing.after_player, nothing.tomorrow = own.after_player, own.tomorrow
    alone = try_all(spy, own.signed_in, nothing)

    theirs = business(victim)
    assert try_all(spy, own.signed_in, theirs) == alone


def test_the_same_attempts_do_find_an_operators_own_rows(business, clock):
    """Otherwise the test above could pass because every attempt is malformed."""
    acme = Operator.named("acme")
    own = business(acme)
    refused = {
        route: body
        for (route, _), (status, body) in try_all(acme, own.signed_in, own).items()
        if status not in (200, 201, 202, 204, 409)
    }
    assert refused == {}


def test_a_key_opens_exactly_the_routes_of_its_scope(database, routes):
    def scope_of(method, path):
        if method == "GET":
            return "read"
        if "/free-bets" in path or "/reconciliations" in path:
            return "money"
        if path.endswith(("/deposits", "/withdrawals", "/reversals", "/cancellations")):
            return "money"
        about_a_player = path.startswith("/operator/players") and "adjustments" not in path
        return "players" if about_a_player or path.endswith("/links") else "manage"

    def opens(key, route):
        method, path = route.split()
        id = 0 if "closures" in path or "-requests" in path else uuid4()
        # Each write is malformed, or names nothing that exists.
        names = {"slug": "none", "currency": "USD", "code": "USD", "date": "none", "offset": 0}
        answer = key.send(method, path[1:].format(id=id, **names))
        return answer.status != 403 or answer.refusal[1] != "scope_missing"

    routes = {it for it in routes if " /operator/" in it}
    for scope in models.Scope.values:
        key = Operator.named(scopes=[scope])
        expected = {it for it in routes if scope_of(*it.split()) == scope}
        assert {it for it in routes if opens(key, it)} == expected, scope
        assert key.get("/metrics").status == (200 if scope == "metrics" else 403)

    acme = Operator.named("acme")
    assert {it for it in routes if not opens(acme, it)} == HOUSE_ONLY
    assert acme.get("/metrics").refusal[:2] == (403, "scope_missing")


def test_every_model_that_leads_to_an_operator_is_confined():
    def leads_to_an_operator(model):
        parents = {it.related_model for it in model._meta.fields if it.is_relation} - {model}
        return model is models.Operator or any(map(leads_to_an_operator, parents - {Staff}))

    loose = {
        model._meta.label
        for model in apps.get_models()
        if leads_to_an_operator(model) and not issubclass(model, isolation.Owned)
    }
    # Staff are looked up before any operator is known. The public log is made of everyone's seals.
    assert loose == {"players.Staff", "wallets.Seal"}


def test_no_queryset_is_kept_from_before_a_request_was_confined(routes):
    def kept_in(namespace):
        for name, value in list(vars(namespace).items()):
            if type(value) is QuerySet and issubclass(value.model, isolation.Owned):
                yield f"{namespace.__name__}.{name}"
            elif isinstance(value, type) and value.__module__ == namespace.__name__:
                yield from kept_in(value)

    packages = (
        *("audit", "backoffice", "casino", "client", "free_bets", "games", "hosting"),
        *("integrations", "odds", "play", "seamless", "spreadsheets", "wallets"),
    )
    ours = [it for name, it in sys.modules.items() if name.partition(".")[0] in packages]
    # The audit is never confined.
    assert [name for it in ours for name in kept_in(it)] == [f"{replays.__name__}.WALLET"]
