import json
from uuid import uuid4

import pytest

from play import moves
from tests.harness.callers import PASSWORD, POKER, RED_DOG

DEAL = {"table": POKER, "currency": "FUN", "bets": [{"box": 1, "spot": "pairplus", "amount": "1"}]}

NOBODY = "5e0e6a1c-7d4b-4c39-9a52-0b6f3d8e2f17"


def with_amount(raw):
    return json.dumps(DEAL).replace('"1"', raw)


@pytest.fixture
def unchanged(player):
    before = player.standing()
    yield
    assert player.standing() == before


@pytest.mark.parametrize(
    "raw", ['"5"', "5", "5.0", '" 5.000 "', "5e0", "0.5E1", '"+5"', '"5."', "5." + "0" * 5000]
)
def test_amounts_are_read_exactly(player, raw):
    assert player.send("POST", "rounds", with_amount(raw)).expect(201)["staked"] == "5.00"


BAD_AMOUNTS = {
    "invalid": [
        *('"1,50"', '"1,000"', '"NaN"', '"sNaN"', '"Infinity"', '""', '"$1"', '"1_0"', '"1e2"'),
        *('"\\u0661"', '"1\\u0000"', '"\\ud800"', "NaN", "-Infinity", "true", "[1]", "{}"),
        "1e" + "9" * 30,
    ],
    "min_value": ["0", '"0.00"', "-1", "-0.0", '"-1"'],
    "max_value": ["1e999", "9" * 30, "9" * 5000, "1e999999999"],
    "max_decimal_places": ["0.105", '"1.001"', "1e-999999999", "1." + "0" * 40 + "1"],
    "null": ["null"],
}


@pytest.mark.parametrize(
    ("raw", "code"),
    [pytest.param(raw, code, id=raw[:20]) for code, each in BAD_AMOUNTS.items() for raw in each],
)
def test_bad_amounts(player, unchanged, raw, code):
    assert player.send("POST", "rounds", with_amount(raw)).refusal == (400, code, "bets.0.amount")


def bet(spot="ante", **fields):
    return {"spot": spot, "amount": 2} | fields


@pytest.mark.parametrize(
    ("change", "code", "attr"),
    [
        ({"bets": [bet(), bet("pairplus", amount=-1)]}, "min_value", "bets.1.amount"),
        ({"bets": [bet(), bet("pairplus", amount=6)]}, "stake_above_maximum", "bets.1.amount"),
        ({"bets": [bet(), bet("ANTE", box=1)]}, "duplicate_bet", "bets.1.spot"),
        ({"bets": [bet("play")]}, "invalid_choice", "bets.0.spot"),
        ({"bets": [bet("bet")]}, "invalid_choice", "bets.0.spot"),
        ({"bets": [bet(box=0)]}, "min_value", "bets.0.box"),
        ({"bets": [bet(box=6)]}, "max_value", "bets.0.box"),
        ({"bets": [bet(box=True)]}, "invalid", "bets.0.box"),
        ({"bets": [bet(box=1.5)]}, "invalid", "bets.0.box"),
        ({"bets": [bet("bet", box=2)], "table": RED_DOG}, "max_value", "bets.0.box"),
        ({"bets": [bet(bxo=2)]}, "unknown_field", "bets.0.bxo"),
        ({"bets": [{"spot": "ante"}]}, "required", "bets.0.amount"),
        ({"bets": ["ante"]}, "invalid", "bets.0"),
        ({"bets": [None]}, "null", "bets.0"),
        ({"bets": [{}] * 5000}, "max_length", "bets"),
        ({"bets": []}, "min_length", "bets"),
        ({"bets": bet()}, "not_a_list", "bets"),
        ({"bets": None}, "required", "bets"),
        ({"rebet": True}, "invalid", "bets"),
        ({"table": "baccarat"}, "does_not_exist", "table"),
        ({"currency": "EUR"}, "does_not_exist", "currency"),
        ({"client_seed": "x" * 65}, "max_length", "client_seed"),
        ({"client_seed": "a\tb"}, "invalid", "client_seed"),
        ({"commitment": "abc"}, "invalid", "commitment"),
        ({"server_seed": "00"}, "unknown_field", "server_seed"),
        ({"\ud800\0": 1}, "unknown_field", "\ud800\0"),
    ],
)
def test_bad_deals(player, unchanged, change, code, attr):
    assert player.send("POST", "rounds", DEAL | change).refusal == (400, code, attr)


@pytest.mark.parametrize("key", ["", "k" * 129, "a\0b"])
def test_bad_idempotency_keys(player, unchanged, key):
    refused = player.send("POST", "rounds", DEAL, {"Idempotency-Key": key})
    assert refused.refusal == (400, "invalid", "Idempotency-Key")


@pytest.mark.parametrize("raw", ['"a\\u0000b"', '"a\\ud800"', "[[]]", '{"a": 1}', "1e999", "NaN"])
def test_no_field_of_any_route_takes_a_hostile_value(anyone, player, operator, unchanged, raw):
    theirs = f"operator/players/{player.id}"
    payment = {"currency": "USD", "amount": 1, "reference": "r", "dry_run": False}
    for caller, method, path, body in [
        (anyone, "POST", "players", {"username": "a", "password": PASSWORD}),
        (anyone, "POST", "tokens", {"username": "a", "password": PASSWORD}),
        (anyone, "POST", "tokens", {"launch_code": "c"}),
        (player, "POST", "rounds", DEAL | {"client_seed": "", "commitment": None, "rebet": False}),
        (player, "POST", f"rounds/{uuid4()}/actions", {"action": "call", "box": 1}),
        (player, "POST", "me/exclusions", {"days": 1, "indefinite": False}),
        (operator, "POST", "operator/players", {"username": "a", "external_id": "e", "vip": True}),
        (operator, "PATCH", theirs, {"vip": True, "status": "blocked"}),
        (operator, "POST", f"{theirs}/deposits", payment),
        (operator, "POST", f"{theirs}/withdrawals", payment),
        (operator, "POST", "operator/reversals", {"reference": "r"}),
    ]:
        for field in body:
            answer = caller.send(method, path, json.dumps(body | {field: "@"}).replace('"@"', raw))
            assert answer.status == 400, (path, field)
            assert {error["attr"].partition(".")[0] for error in answer.body["errors"]} == {field}


@pytest.mark.parametrize(
    "body",
    ["[]", '"deal"', "5", "null", "{", b"\xff\xfe\xfd", "[" * 60000, '{"a":' * 9 + "1" + "}" * 9],
    ids=lambda body: repr(body[:10]),
)
def test_a_body_that_is_no_json_object(player, unchanged, body):
    assert player.send("POST", "rounds", body).refusal == (400, "parse_error", None)


def test_a_field_sent_twice_is_ambiguous(player, unchanged):
    body = with_amount('"1", "amount": "5"')
    assert player.send("POST", "rounds", body).refusal == (400, "duplicate_field", "amount")


def test_a_field_in_the_query_of_a_write_is_refused(player, operator, unchanged):
    theirs = f"operator/players/{player.id}"
    payment = {"currency": "FUN", "amount": 1, "reference": "r"}
    for caller, method, path, field, body in [
        (operator, "POST", f"{theirs}/deposits", "dry_run", payment),
        (operator, "POST", f"{theirs}/withdrawals", "dry_run", payment),
        (operator, "PATCH", theirs, "vip", {}),
        (operator, "DELETE", f"{theirs}/tokens", "token", None),
        (player, "POST", "rounds", "client_seed", DEAL),
    ]:
        refused = caller.send(method, f"{path}?{field}=true", body)
        assert refused.refusal == (400, "unknown_field", field)


def test_the_limit_on_a_body_is_64_kib(player):
    body = json.dumps(DEAL)
    player.send("POST", "rounds", body.ljust(65536)).expect(201)
    assert player.send("POST", "rounds", body.ljust(65537)).refusal == (413, "body_too_large", None)


def test_a_body_must_be_marked_as_json(player, unchanged):
    refused = player.send("POST", "rounds", DEAL, content_type="application/x-www-form-urlencoded")
    assert refused.refusal == (415, "unsupported_media_type", None)
    assert "Content-Type: application/json" in refused.detail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_body_as_people_save_it(player, encoding):
    sloppy = {
        "table": f" {POKER.upper()} ",
        "currency": "fun",
        "bets": [{"box": None, "spot": "PairPlus", "amount": 0.1}],
        "client_seed": "é",
        "rebet": None,
        "commitment": None,
    }
    body = json.dumps(sloppy, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    round = player.send("POST", "rounds/", body, {"Accept": "text/html"}).expect(201)
    assert (round["staked"], round["fairness"]["client_seed"]) == ("0.10", "é")


@pytest.mark.parametrize(
    ("path", "attr"),
    [
        *((f"rounds?limit={limit}", "limit") for limit in ("0", "-1", "x", "1.5", "9" * 5000)),
        *((f"rounds?cursor={cursor}", "cursor") for cursor in ("x", "%00", "%ff", "9" * 5000)),
        *((f"wallets/FUN/entries?cursor={cursor}", "cursor") for cursor in ("x", "9" * 30, "1e9")),
        ("tables?cursor=" + "9" * 30, "cursor"),
        ("rounds?status=lost", "status"),
        ("rounds?status=open&status=settled", "status"),
        ("rounds?table=baccarat", "table"),
        ("rounds?table=%00", "table"),
        ("rounds?tabel=x", "tabel"),
        ("operator/rounds?player=7", "player"),
        ("operator/players?external_id=%00", "external_id"),
        ("operator/players?external_id=", "external_id"),
        ("operator/rounds?player=", "player"),
        ("operator/reports/events?player=", "player"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_filters_and_cursors(player, operator, path, attr):
    caller = operator if path.startswith("operator") else player
    assert caller.get(path).refusal[::2] == (400, attr)


@pytest.mark.parametrize(
    "path",
    [
        *("rounds/7", f"rounds/{NOBODY}", "wallets/EUR", "wallets/%00/entries", "tables/%ff"),
        *("tables/baccarat", "nothing", "/nothing", f"operator/players/{NOBODY}/wallets"),
    ],
    ids=lambda path: path[:18],
)
def test_bad_ids_and_routes(player, operator, path):
    caller = operator if path.startswith("operator") else player
    assert caller.get(path).refusal == (404, "not_found", None)


@pytest.mark.parametrize("header", ["Bearer", "Bearer a b", "Basic YTpi", "Bearer \0é", ""])
def test_bad_authorization_headers(anyone, header):
    refused = anyone.send("GET", "me", headers={"Authorization": header})
    assert (refused.status, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_other_errors_have_the_same_shape(anyone):
    assert anyone.send("PUT", "tables").refusal == (405, "method_not_allowed", None)
    assert anyone.get("tables?" + "a=1&" * 2000).refusal == (400, "bad_request", None)
    elsewhere = anyone.send("GET", "tables", headers={"Host": "casino.example"})
    assert elsewhere.refusal == (400, "unknown_host", "Host")


def test_a_crash_has_the_same_shape_and_tells_nothing(player, client, monkeypatch):
    monkeypatch.setattr(moves, "make", lambda *arguments: {}["secret"])
    client.raise_request_exception = False
    headers = {"Authorization": f"Bearer {player.token}"}
    answer = client.post("/api/v1/rounds", DEAL, "application/json", headers=headers)
    assert answer.status_code == 500
    assert answer.json() == {
        "type": "server_error",
        "errors": [{"code": "error", "detail": "Server Error (500)", "attr": None}],
    }
