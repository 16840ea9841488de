"""Every request body works as the page at /api/docs prefills it."""

from ipaddress import ip_network

import pytest

from casino.operators import models
from casino.outbound import addresses
from tests.harness.callers import RED_DOG, Caller, Operator

PLACEHOLDERS = {"string": "string", "boolean": True, "integer": 0}


class Docs:
    """Sends what Swagger UI would: the first example, or else a value for every field."""

    def __init__(self):
        document = Caller().get("/api/schema?format=json").expect(200)
        self.schemas = document["components"]["schemas"]
        self.unsent = {
            f"{method.upper()} {path.removeprefix('/api/v1/')}": operation["requestBody"]
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
            if "requestBody" in operation
        }

    def send(self, caller, route, **parameters):
        content = self.unsent.pop(route)["content"]["application/json"]
        examples = [it["value"] for it in content.get("examples", {}).values()]
        body = examples[0] if examples else self.sample(content["schema"])
        answer = caller.send(*route.format(**parameters).split(), body)
        assert answer.status < 300, (route, body, answer.body)
        return answer.body

    def sample(self, schema):
        if "$ref" in schema:
            return self.sample(self.schemas[schema["$ref"].rpartition("/")[2]])
        if "example" in schema:
            return schema["example"]
        if "properties" in schema:
            return {name: self.sample(it) for name, it in schema["properties"].items()}
        return schema["enum"][0] if "enum" in schema else PLACEHOLDERS[schema["type"]]


@pytest.fixture
def own_site(settings, monkeypatch):
    """The webhook's example names no real host, so here the name leads to loopback."""
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]
    monkeypatch.setattr(addresses, "_look_up", lambda host: ["127.0.0.1"])


def test_every_prefilled_body_is_accepted(anyone, stack, own_site):
    stack("3c Td Kh")
    docs, house = Docs(), Operator.named()
    docs.send(anyone, "POST players")
    player = Caller(docs.send(anyone, "POST tokens")["token"])
    docs.send(player, "PUT me/limits")
    docs.send(player, "PUT me/session/limits")
    round = docs.send(player, "POST rounds")["id"]
    docs.send(player, "POST rounds/{id}/actions", id=round)
    docs.send(player, "POST rounds/{id}/links", id=round)
    docs.send(house, "POST operator/rounds/{id}/links", id=round)
    docs.send(player, "POST rounds/cancellations")
    docs.send(player, "POST me/password")
    docs.send(player, "POST me/exclusions")

    customer = docs.send(house, "POST operator/players")["id"]
    docs.send(house, "PATCH operator/players/{id}", id=customer)
    docs.send(house, "PUT operator/players/{id}/limits", id=customer)
    for route in ("tokens", "deposits", "withdrawals", "adjustments", "free-bets", "exclusions"):
        docs.send(house, f"POST operator/players/{{id}}/{route}", id=customer)
    docs.send(house, "POST operator/reversals")
    docs.send(house, "POST operator/cancellations")
    docs.send(house, "POST operator/rounds/{id}/voids", id=round)
    webhook = docs.send(house, "POST operator/webhooks")["id"]
    docs.send(house, "POST operator/webhooks/{id}/replays", id=webhook)

    docs.send(house, "PUT operator/policy")
    tier = docs.send(house, "PATCH operator/tables/{slug}", slug=RED_DOG)["tier"]
    for method in ("PUT", "DELETE"):
        route = f"{method} operator/tiers/{{slug}}/limits/{{currency}}"
        docs.send(house, route, slug=tier, currency="USD")
    docs.send(house, "POST operator/closures")
    docs.send(house, "DELETE operator/closures")
    closure = house.post("operator/closures", reason="A test").expect(201)["id"]
    docs.send(house, "DELETE operator/closures/{id}", id=closure)
    docs.send(house, "PUT operator/currencies/{code}", code="JPY")
    docs.send(house, "PUT operator/rates/{date}", date="2027-01-01")

    models.Operator.objects.create(slug="acme", name="Acme", seamless=True)
    acme = Operator.named("acme")
    upload = docs.send(acme, "POST operator/reconciliations")
    part = "operator/reconciliations/{id}/parts/{offset}"
    (media_type,) = docs.unsent.pop(f"PUT {part}")["content"]
    file = "Provider Txn ID,type,amount".ljust(upload["size"], "\n")
    acme.send("PUT", part.format(**upload, offset=0), file, content_type=media_type).expect(200)
    docs.send(acme, "POST operator/reconciliations/{id}/comparisons", id=upload["id"])
    assert docs.unsent == {}
