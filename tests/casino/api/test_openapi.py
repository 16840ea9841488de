import json
import re
import subprocess
import sys

import pytest
import schemathesis
from django.core.management import call_command

from tests.harness.callers import Caller, Player

# Lenient reading ("1" for 1) and refusals that depend on state are by design, so the checks that
# expect the schema alone to decide what is accepted are left out.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,ignored_auth"
)


def test_the_document_is_valid(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "openapi.yaml")
    assert "Red Dog rules" in (tmp_path / "openapi.yaml").read_text()


def test_whole_number_ids_are_described_as_64_bits(tmp_path):
    """After a restore they have 15 digits."""
    call_command("spectacular", format="openapi-json", file=tmp_path / "openapi.json")
    shapes = json.loads((tmp_path / "openapi.json").read_text())["components"]["schemas"]
    widths = {
        f"{shape}.{name}": field.get("format")
        for shape in shapes
        for name, field in shapes[shape].get("properties", {}).items()
        if name in ("id", "reverses", "position") and field.get("type") == "integer"
    }
    assert {"Entry.id", "Entry.reverses", "EventRow.id"} <= set(widths)
    assert widths == dict.fromkeys(widths, "int64")


def test_each_operation_has_a_short_summary_of_its_own(server):
    paths = Caller(url=server.url).get("/api/schema?format=json").expect(200)["paths"]
    summaries = [it.get("summary", "") for path in paths.values() for it in path.values()]
    assert [it for it in summaries if not re.fullmatch(r"[A-Z][^.]{5,59}", it)] == []
    assert [it for it in summaries if summaries.count(it) > 1] == []


def test_the_examples_play_and_every_answer_fits_its_description(server):
    schema = schemathesis.openapi.from_url(f"{server.url}/api/schema")
    player = Player.register(url=server.url)
    options = {"headers": {"Authorization": f"Bearer {player.token}"}}

    def call(method, path, status, **parts):
        operation = schema[f"/api/v1/{path}"][method]
        answer = operation.Case(**parts).call(**options)
        assert answer.status_code == status
        operation.validate_response(answer)
        described = operation.definition.raw["responses"][str(status)]["content"]
        name = described["application/json"]["schema"]["$ref"].rpartition("/")[2]
        shapes = schema.raw_schema["components"]["schemas"]
        if union := shapes[name].get("discriminator"):
            name = union["mapping"][answer.json()["game"]].rpartition("/")[2]
        assert set(answer.json()) == set(shapes[name]["properties"])
        return answer.json()

    deal = schema.raw_schema["paths"]["/api/v1/rounds"]["post"]
    examples = deal["requestBody"]["content"]["application/json"]["examples"]
    assert set(examples) == {"RedDog", "ThreeCardPoker", "Blackjack", "Baccarat"}
    for name, example in examples.items():
        round = call("POST", "rounds", 201, body=example["value"])
        shown = deal["responses"]["201"]["content"]["application/json"]["examples"][name]["value"]
        assert (set(shown), set(shown["state"])) == (set(round), set(round["state"]))
        where = {"path_parameters": {"id": round["id"]}}
        if round["status"] == "open":
            body = {"action": round["actions"][0]["action"], "step": 0}
            call("POST", "rounds/{id}/actions", 200, body=body, **where)
        call("GET", "rounds/{id}", 200, **where)
    call("GET", "wallets/{currency}/entries", 200, path_parameters={"currency": "FUN"})


# PostgreSQL refuses more values than SQLite does, so the gate fuzzes that one.
@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize("caller", ["player", "operator"])
def test_schemathesis_finds_nothing(server, server_operator, tmp_path, caller):
    player = server_operator.new_player()
    round = player.deal(("ante", 1)).expect(201)
    # Real ids, so that requests get past the 404.
    if caller == "player":
        token, id = player.token, round["id"]
        scope = ["--exclude-path-regex", "/operator/|/tokens/current"]
    else:
        # This key lacks the scope `manage`, so no made-up URL is ever looked up or called.
        token, id = server_operator.token, player.id
        scope = ["--include-path-regex", "/operator/"]
    known = {"path.id": id, "path.currency": "FUN", "path.slug": round["table"]}
    lines = [f"{json.dumps(name)} = {json.dumps(value)}" for name, value in known.items()]
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))

    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/schema", *scope),
            *("--header", f"Authorization: Bearer {token}", "--checks", CHECKS),
            *("--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "passed" in run.stdout
    Caller(token, server.url).get("me" if caller == "player" else "operator/players").expect(200)
