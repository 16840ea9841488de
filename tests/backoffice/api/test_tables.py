"""Tables, tier limits and closures by an operator's key."""

import json

import pytest
from django.utils import timezone

from casino.changes import review
from casino.changes.edit import Edit
from casino.changes.models import ChangeRequest
from casino.event_log.models import Event
from casino.operators import models
from games.models import Closure, Table, Tier, TierLimit
from tests.backoffice.approvals.test_changes import edit_table, post, rich, table_with  # noqa: F401
from tests.harness.callers import POKER, RED_DOG, Operator
from tests.harness.office import do, hire, session, url

TABLE, LIMIT, CLOSURES = "operator/tables/own", "operator/tiers/own/limits/usd", "operator/closures"


def write(key, method, path, **body):
    return key.send(method, path, {"reason": "A test"} | body)


def logged():
    return list(Event.objects.filter(reason="A test").order_by("id"))


def test_a_table_is_changed_and_named(house, anyone, player):
    path = f"operator/tables/{RED_DOG}"
    before = anyone.get(f"tables/{RED_DOG}").expect(200)
    assert before["name"] == "Red Dog White Low"
    changes = {"name": "The Kennel", "open": False, "time_limit": 5, "min_deal_interval": 2}
    for _ in range(2):
        assert write(house, "PATCH", path, **changes).expect(200) == before | changes
    assert anyone.get(f"tables/{RED_DOG}").expect(200) == before | changes
    assert player.red_dog().refusal[1] == "table_closed"
    assert [it.actor for it in logged()] == [models.OperatorKey.objects.get().actor]

    tier = Tier.objects.exclude(slug=before["tier"]).first().slug
    moved = write(house, "PATCH", path, name="", tier=tier.upper()).expect(200)
    assert (moved["name"], moved["tier"]) == (before["name"], tier)
    assert moved["limits"] != before["limits"]


def test_limits_are_set_and_taken_off(house, player):
    table_with(currency="FUN")
    house.deposit(player, 9).expect(201)
    for minimum in ("1.00", "2.00"):
        shown = write(house, "PUT", LIMIT, minimum=minimum, maximum=3).expect(200)
        stakes = {"minimum": minimum, "maximum": "3.00", "side_maximum": "3.00"}
        assert shown == {"currency": "USD", "digits": 2, "chips": []} | stakes
    assert player.red_dog(1, table="own", currency="USD").refusal[1] == "stake_below_minimum"
    write(house, "DELETE", LIMIT).expect(204)
    assert player.red_dog(2, table="own", currency="USD").refusal[1] == "currency_not_offered"
    assert write(house, "DELETE", LIMIT).refusal[1] == "not_found"
    actions = [it.action.removeprefix("tier_limit_") for it in logged()]
    assert actions == ["added", "changed", "removed"]


def test_a_game_or_the_casino_is_closed_and_reopened(house, acme, player):
    closure = write(house, "POST", CLOSURES, game="red-dog").expect(201)
    assert write(house, "POST", CLOSURES, game="Red-Dog").expect(201) == closure
    assert player.red_dog().refusal[1] == "table_closed"
    player.deal(("pairplus", 1)).expect(201)
    everything = write(house, "POST", CLOSURES).expect(201)
    assert (everything["game"], acme.everything(CLOSURES)) == (None, [everything, closure])

    write(house, "DELETE", f"{CLOSURES}/{everything['id']}").expect(204)
    assert write(house, "DELETE", CLOSURES).refusal[1] == "not_found"
    write(house, "DELETE", CLOSURES, game="red-dog").expect(204)
    player.red_dog().expect(201)


def test_the_event_log_reads_as_it_does_for_the_admin(house):
    def without_ids(event):
        after = {name: it for name, it in event.after.items() if name not in ("id", "created_at")}
        return event.action, event.subject, event.before, after, set(event.after)

    table, manager = table_with(currency="FUN"), hire("manager")
    edit_table(manager, table, min_deal_interval=3, name="Ours")
    post(manager, url(TierLimit, "add"), tier=table.tier_id, currency="USD", minimum=1, maximum=2)
    post(manager, url(Closure, "add"), game="red-dog")
    table.save()
    table.tier.limits.filter(currency="USD").delete()
    Closure.objects.all().delete()

    write(house, "PATCH", TABLE, min_deal_interval=3, name="Ours").expect(200)
    write(house, "PUT", LIMIT, minimum=1, maximum=2).expect(200)
    write(house, "POST", CLOSURES, game="red-dog").expect(201)
    events = [without_ids(it) for it in logged()]
    assert events[:3] == events[3:]


def test_only_the_house_may_write_and_it_must_say_why(house, acme):
    table_with()
    closure, reader = Closure.objects.create(reason="Repairs"), Operator.named(scopes=["read"])
    for method, path, body in [
        ("PATCH", TABLE, {"open": False}),
        ("PUT", LIMIT, {"minimum": 1, "maximum": 5}),
        ("DELETE", LIMIT, {}),
        ("POST", CLOSURES, {"game": "red-dog"}),
        ("DELETE", CLOSURES, {}),
        ("DELETE", f"{CLOSURES}/{closure.pk}", {}),
    ]:
        for key in (acme, reader):
            assert write(key, method, path, **body).refusal[:2] == (403, "scope_missing")
        assert house.send(method, path, body or None).refusal == (400, "required", "reason")
    assert not logged()


def test_a_bad_change_names_its_field(house):
    table_with()
    for method, path, body, refusal in [
        ("PATCH", TABLE, {"tier": "none"}, (400, "does_not_exist", "tier")),
        ("PATCH", TABLE, {"time_limit": 0}, (400, "min_value", "time_limit")),
        ("PATCH", TABLE, {"slug": "new"}, (400, "unknown_field", "slug")),
        ("PATCH", TABLE + "s", {}, (404, "not_found", None)),
        ("PUT", LIMIT, {"minimum": 3, "maximum": 2}, (400, "max_value", "minimum")),
        ("PUT", LIMIT, {"minimum": 1, "maximum": 10**15}, (400, "max_value", "maximum")),
        ("PUT", LIMIT, {"minimum": "0.001", "maximum": 2}, (400, "max_decimal_places", "minimum")),
        ("PUT", LIMIT + "x", {"minimum": 1, "maximum": 2}, (404, "not_found", None)),
        ("POST", CLOSURES, {"game": ""}, (400, "invalid_choice", "game")),
        ("DELETE", f"{CLOSURES}/{10**30}", {}, (404, "not_found", None)),
    ]:
        assert write(house, method, path, **body).refusal == refusal
    assert not logged()


@pytest.mark.parametrize("change", ["open", "limit", "lift"])
def test_unusual_rules_wait_for_staff(house, acme, ann, rich, change):  # noqa: F811
    table_with(rich, open=change != "open")
    if change == "lift":
        Closure.objects.create(reason="Repairs")
    method, path, body = {
        "open": ("PATCH", TABLE, {"open": True}),
        "limit": ("PUT", LIMIT, {"minimum": 1, "maximum": 9}),
        "lift": ("DELETE", CLOSURES, {}),
    }[change]
    before, answer = house.get("tables/own").body, write(house, method, path, **body)
    waiting, place = answer.expect(202), answer.headers["Location"].partition("/api/v1/")[2]
    assert "own" in waiting["risks"][0]
    assert write(house, method, path, **body).expect(202) == waiting
    assert (house.get("tables/own").body, acme.get(place).status) == (before, 403)

    do(session(ann), ChangeRequest, waiting["id"], "approve")
    assert house.get(place).expect(200)["status"] == "done"
    assert house.get("tables/own").body != before


def test_a_change_is_refused_if_its_key_has_been_revoked(house, ann, rich):  # noqa: F811
    table_with(rich, open=False)
    write(house, "PATCH", TABLE, open=True).expect(202)
    models.OperatorKey.objects.update(revoked_at=timezone.now())
    decided = review.decide(ChangeRequest.objects.get(), ann, approve=True, reason="Fine")
    assert (decided.status, Table.objects.get(slug="own").open) == ("refused", False)


def test_a_change_that_waited_from_before_tables_had_names_still_applies(database):
    table = Table.objects.get(slug=POKER)
    table.open = False
    saved = Edit(table, "table_changed", POKER).serialize()
    for part in ("row", "replaces"):
        rows = json.loads(saved[part])
        del rows[0]["fields"]["name"]
        saved[part] = json.dumps(rows)
    assert not Edit.deserialize(saved).row.open


def test_callers_see_what_their_operator_offers(acme, anyone, player):
    def offer(caller):
        tables = caller.everything("tables")
        limits = {limit["currency"] for table in tables for limit in table["limits"]}
        codes = [it["code"] for it in caller.everything("currencies?limit=1")]
        return [it["slug"] for it in tables], limits, codes, caller.get(f"tables/{POKER}").status

    everything = offer(anyone)
    assert everything == offer(acme)
    assert {"code": "FUN", "digits": 2, "play_money": True, "chips": []} in anyone.everything(
        "currencies"
    )
    models.Operator.objects.filter(slug="acme").update(tables=[RED_DOG], currencies=["USD"])
    assert offer(acme) == offer(acme.new_player()) == ([RED_DOG], {"USD"}, ["USD"], 404)
    assert offer(anyone) == offer(player) == everything
