"""Each checker fails on a break, and lets an addition pass."""

import ast
import os
import sys
from copy import deepcopy
from types import SimpleNamespace

import pytest

from tests.harness.processes import ROOT, environment, manage
from tests.releases.exchanges import differences
from tests.releases.promises import (
    breaks,
    codes,
    commands,
    metrics,
    migrations,
    routes,
    variables,
)
from tests.releases.release import RELEASES

DEAL = "paths./api/v1/rounds.post"
SCHEMAS = "components.schemas"
TEXT = {"type": "string"}


@pytest.mark.parametrize(
    ("place", "value", "complaint"),
    [
        (DEAL, None, "POST /api/v1/rounds is gone"),
        (f"{DEAL}.operationId", "deal", "lost: operation id post_rounds"),
        (f"{DEAL}.responses.201", None, "201 is gone"),
        (f"{DEAL}.parameters.0.name", "Key", "header Idempotency-Key is gone"),
        (f"{DEAL}.parameters.0.required", True, "needs: header Idempotency-Key"),
        ("paths./api/v1/tables.get.security", [{"PlayerToken": []}], "needs: a token"),
        (f"{SCHEMAS}.NewBet.properties.box", None, ".bets[].box is gone"),
        (f"{SCHEMAS}.NewBet.required", ["box"], "needs: box"),
        (f"{SCHEMAS}.NewBet.properties.box.maximum", 4, "tighter maximum"),
        (f"{SCHEMAS}.NewBet.properties.box.minimum", 2, "tighter minimum"),
        (f"{SCHEMAS}.Action.properties.action.enum", ["call", "fold"], "lost: value raise"),
        (f"{SCHEMAS}.Bet.properties.stake", None, ".bets[].stake is gone"),
        (f"{SCHEMAS}.Bet.properties.stake.type", "number", "lost: type string"),
        (f"{SCHEMAS}.Bet.properties.stake.nullable", True, "lost: never null"),
        (f"{SCHEMAS}.Commitment.required", [], "lost: always has commitment"),
        (f"{SCHEMAS}.Round.properties.state.oneOf.0.properties.spread", None, "spread is gone"),
        ("paths./api/v1/rounds.put", {"operationId": "put_rounds", "responses": {}}, None),
        (f"{SCHEMAS}.Bet.properties.note", TEXT, None),
        (f"{SCHEMAS}.Deal.properties.tip", {"properties": {"to": TEXT}, "required": ["to"]}, None),
        (f"{SCHEMAS}.Deal.required", ["table"], None),
        (f"{SCHEMAS}.NewBet.properties.box.maximum", 7, None),
        (f"{SCHEMAS}.Bet.properties.spot", {"allOf": [TEXT]}, None),
    ],
)
def test_routes(place, value, complaint):
    """A value of None removes what is at the place."""
    released = RELEASES[0].read("openapi.json")
    today = parent = deepcopy(released)
    *steps, last = place.split(".")
    for step in steps:
        parent = parent[int(step) if isinstance(parent, list) else step]
    if value is None:
        del parent[last]
    else:
        parent[last] = value
    found = breaks(routes.describe(released), routes.describe(today))
    assert (complaint in "\n".join(found)) if complaint else (found == [])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda kind: None, None),
        (lambda kind: kind["properties"].pop("paid"), "200 application/json.paid is gone"),
        (lambda kind: kind["required"].remove("paid"), "lost: always has paid"),
        (lambda kind: kind["properties"].update(paid={"type": "number"}), "lost: only string"),
        (lambda kind: kind["properties"]["paid"].update(nullable=True), "lost: never null"),
    ],
)
def test_each_kind_in_a_discriminated_union_keeps_the_promises(change, complaint):
    released = RELEASES[0].read("openapi.json")
    today = deepcopy(released)
    schemas = today["components"]["schemas"]
    schemas["A"], schemas["B"] = deepcopy(schemas["Round"]), deepcopy(schemas["Round"])
    mapping = {kind: f"#/components/schemas/{kind}" for kind in "AB"}
    schemas["Round"] = {
        "oneOf": [{"$ref": path} for path in mapping.values()],
        "discriminator": {"propertyName": "game", "mapping": mapping},
    }
    change(schemas["B"])
    promises = routes.describe(today)
    assert "GET /api/v1/rounds/{id} 200 application/json(B).state.spread" in promises
    found = breaks(routes.describe(released), promises)
    assert (complaint in "\n".join(found)) if complaint else (found == [])


def command(**arguments):
    def add_arguments(parser):
        for name, options in arguments.items():
            parser.add_argument(name if name == "file" else f"--{name}", **options)

    return {"run": commands.promise_of(SimpleNamespace(add_arguments=add_arguments))}


def test_commands():
    switch = {"action": "store_true"}
    released = command(once=switch)
    assert breaks(released, command(once=switch, port={}, file={"nargs": "?"})) == []
    assert breaks(released, {}) == ["run is gone"]
    assert breaks(released, command(now=switch)) == ["run has lost: --once"]
    assert breaks(released, command(once={})) == ["run has lost: --once"]
    assert breaks(released, command(once=switch, file={})) == ["run now needs: argument 1"]
    assert breaks(released, command(once=switch | {"required": True})) == ["run now needs: --once"]


def test_variables():
    with variables.watching() as released:
        os.environ.get("CASINO_OLD"), os.environ.get("HOME")
    with variables.watching() as today:
        os.getenv("CASINO_NEW")
    assert breaks(released, released | today) == []
    assert breaks(released, today) == ["CASINO_OLD is gone"]


def test_metrics():
    text = '# TYPE casino_age gauge\ncasino_age{name="a"} 1\n'

    def after(old, new):
        return breaks(metrics.describe(text), metrics.describe(text.replace(old, new)))

    assert after('"a"', '"b",node="c"') == []
    assert after("casino_age", "casino_years") == ["casino_age is gone"]
    assert after("name=", "job=") == ["casino_age has lost: label name"]
    assert after("gauge", "untyped") == ["casino_age has lost: type gauge"]


def test_migrations(tmp_path):
    apps, folder = [SimpleNamespace(label="app", path=tmp_path)], tmp_path / "migrations"
    folder.mkdir()
    (folder / "0001_first.py").write_bytes(b"one\n")
    released = migrations.describe(apps)
    (folder / "0001_first.py").write_bytes(b"one\r\n")
    (folder / "0002_second.py").write_bytes(b"two\n")
    assert breaks(released, migrations.describe(apps)) == []
    (folder / "0001_first.py").write_bytes(b"edited\n")
    (found,) = breaks(released, migrations.describe(apps))
    assert found.startswith("app.0001_first has lost: sha256")


def test_codes():
    refused = [{"answer": {"body": {"errors": [{"code": "blank"}]}}}]
    trees = [ast.parse("refusals('too_soon'); raise Conflict('table_closed', 'It is too_soon.')")]
    assert codes.gone(["blank", "table_closed", "too_soon"], refused, trees) == ["too_soon"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"cards": ["2c", "Ah"]}, ".cards.0 was 'Ah' and is '2c'"),
        ({"cards": ["Ah", "2c", "3d"]}, ".cards was ['Ah', '2c'] and is ['Ah', '2c', '3d']"),
        ({"open": 1}, ".open was True and is 1"),
        ({"results": [{"id": 1}, {"key": 2}]}, ".results.1.id is gone"),
        ({"results": [{"id": 1}]}, ".results was [{'id': 1}, {'id': 2}] and is [{'id': 1}]"),
        ({"results": [{"id": 2}, {"id": 1}, {"id": 3}]}, ".results has lost {'id': 2}"),
        ({"results": [{"id": 1, "note": ""}, {"id": 3}, {"id": 2}], "note": ""}, None),
    ],
)
def test_answers(change, complaint):
    old = {"cards": ["Ah", "2c"], "open": True, "results": [{"id": 1}, {"id": 2}]}
    assert differences(old, old | change)[:1] == ([complaint] if complaint else [])


def test_the_fixtures_of_a_release_are_never_made_again():
    program = [sys.executable, "-m", "tests.releases.make"]
    done = manage(1, "HEAD", env=environment(), program=program, cwd=ROOT, check=False)
    assert (done.returncode, "never change" in done.stderr) == (2, True)
