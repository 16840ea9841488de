import json
import re

import pytest

from casino.event_log.models import Event
from games.models import Round
from play import moves, voids
from tests.audit import cheats
from tests.harness.callers import BLACKJACK, Caller, Player
from tests.harness.office import do, hire, session, url


def link(caller, round, **fields):
    whose = "" if isinstance(caller, Player) else "operator/"
    return caller.post(f"{whose}rounds/{round['id']}/links", **fields)


def follow(made):
    return Caller(made.expect(201)["url"].partition("#")[2]).get("linked-round")


def as_a_step(round):
    shown = {name: it for name, it in round.items() if name not in ("balance", "next_commitment")}
    del shown["player"]
    return shown | {"free_bet": bool(round["free_bet"])}


@pytest.fixture
def round(player):
    return player.finish(player.deal(("ante", 1), ("pairplus", 1)).expect(201))


def test_each_step_is_the_round_as_its_player_saw_it(player, operator, stack):
    stack("8s 9c 8d Kh  3c Ts 9h")
    seen = [player.deal(("bet", 1), table=BLACKJACK).expect(201)]
    made = link(operator, seen[0])
    for action in ("split", "double", "stand"):
        assert follow(made).expect(200)["steps"] == [*map(as_a_step, seen)]
        assert "Kh" not in json.dumps(follow(made).body)
        assert not any(it["fairness"]["server_seed"] for it in follow(made).body["steps"])
        seen.append(player.act(seen[-1], action).expect(200))
    shown = follow(made).expect(200)
    assert (seen[-1]["status"], shown["steps"]) == ("settled", [*map(as_a_step, seen)])
    assert [it["action"] for it in shown["decisions"]] == ["split", "double", "stand"]


def test_it_names_no_player_balance_grant_or_other_round(operator):
    player = operator.new_player("ada-lovelace", external_id="customer-47")
    operator.deposit(player, "123.45").expect(201)
    grant, other = operator.give(player).expect(201), player.finish(player.red_dog().expect(201))
    round = player.finish(player.free_bet(grant).expect(201))
    shown = follow(link(player, round)).expect(200)
    secrets = [player.id, "lovelace", "customer-47", "123.45", "balance", grant["id"], other["id"]]
    assert [it for it in [*secrets, round["next_commitment"]] if it in json.dumps(shown)] == []
    assert shown["steps"][-1]["free_bet"] is True


def test_a_time_out_and_a_void_are_shown(player):
    bets = [("ante", 1, box) for box in (1, 2)]
    timed_out = player.deal(*bets).expect(201)
    moves.time_out(player.id, timed_out["id"])
    shown = follow(link(player, timed_out)).expect(200)
    assert [it["by"] for it in shown["decisions"]] == ["time_limit"] * 2
    assert [it["status"] for it in shown["steps"]] == ["open", "open", "settled"]

    void = player.act(player.deal(*bets).expect(201), "call", 1).expect(200)
    voids.void(void["id"], by="test", reason="A private matter")
    shown = follow(link(player, void)).expect(200)
    assert [(it["status"], it["state"]["dealer"]) for it in shown["steps"]] == [
        ("open", None),
        ("void", None),
    ]
    assert "private" not in json.dumps(shown)


def test_a_round_that_was_tampered_with_is_shown_as_it_is_stored(player, round):
    cheats.drop_guards()
    Round.objects.update(server_seed="no seed")
    (step,) = follow(link(player, round)).expect(200)["steps"]
    assert (step["state"], step["fairness"]["server_seed"]) == (round["state"], "no seed")


def test_it_expires_when_it_says(player, round, clock):
    made = link(player, round, days=2)
    assert follow(made).expect(200)["expires_at"] == made.body["expires_at"]
    clock.advance(days=2, seconds=-1)
    assert follow(made).status == 200
    clock.advance(seconds=1)
    assert follow(made).refusal[:2] == (401, "authentication_failed")


def test_a_new_secret_key_ends_every_link(player, round, settings):
    made = link(player, round)
    settings.SECRET_KEY = "another"
    assert follow(made).status == 401


def test_a_code_opens_nothing_else_and_cannot_be_altered(player, round):
    other = player.red_dog().expect(201)["id"].replace("-", "")
    code = link(player, round).expect(201)["url"].partition("#")[2]
    id, expiry, signature = code.split(".")
    forged = [f"{other}.{expiry}.{signature}", f"{id}.9{expiry}.{signature}", f"{id}.{expiry}."]
    for it in [*forged, code[:-1], "é", "." * 5000, player.token]:
        assert Caller(it).get("linked-round").status == 401
    for route in ("me", f"rounds/{round['id']}", f"operator/rounds/{round['id']}/proof"):
        assert Caller(code).get(route).status == 401


def test_only_its_own_player_and_operator_make_one(player, round, operator, acme):
    assert [link(it, round).status for it in (Player.register(), acme)] == [404, 404]
    for days, code in [(0, "min_value"), (91, "max_value"), ("soon", "invalid")]:
        assert link(operator, round, days=days).refusal == (400, code, "days")
    link(player, round).expect(201)
    assert not Event.objects.filter(action="round_link_made").exists()
    assert operator.send("POST", f"operator/rounds/{round['id']}/links").status == 201
    assert Event.objects.get(action="round_link_made").subject == round["id"]


def test_its_page_has_the_look_of_the_players_brand_and_cannot_be_framed(acme, client, settings):
    settings.PUBLIC_URL = "https://casino.example"
    player = acme.new_player()
    acme.deposit(player, 5).expect(201)
    made = link(acme, player.red_dog(currency="USD").expect(201)).expect(201)
    assert made["url"].startswith("https://casino.example/play/acme/round#")
    page = client.get("/play/acme/round")
    assert "<title>Acme</title>" in page.text
    assert "linked-round/main.js" in page.text
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]


def test_support_gets_one_on_the_rounds_page(round):
    support = session(hire("support"))
    assert "Make a link" in support.get(url(Round, "change", round["id"])).text
    page = do(support, Round, round["id"], "link", days=3, reason="For the regulator")
    (code,) = re.findall(r"/play/house/round#([\w.-]+)", page.text)
    assert Caller(code).get("linked-round").expect(200)["steps"][-1] == as_a_step(round)
    event = Event.objects.get(action="round_link_made")
    assert (event.actor, event.reason) == ("staff:support", "For the regulator")
    assert code not in str(vars(event))
