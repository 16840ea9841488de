"""A PostgreSQL database that was not created as UTF8 still plays, and refuses by name."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from django.core import checks
from django.core.management import call_command
from django.db import connection
from django.test import Client

from casino.event_log.models import Event
from casino.operators import api_keys
from casino.operators.models import OperatorKey
from casino.staff.models import Staff
from games.models import Closure, RuleSet
from tests.harness import office
from tests.harness.callers import PASSWORD, Caller, Operator, Player

pytestmark = pytest.mark.only_on("postgresql")

LETTER = {"SQL_ASCII": "ж", "LATIN1": "é"}  # One that the database can store.
CODE = {"SQL_ASCII": "max_length", "LATIN1": "invalid"}  # For a field that is full of ж.


@pytest.fixture(scope="module", params=LETTER)
def encoding(request, postgres, django_db_setup, django_db_blocker):
    name, usual = request.param.lower(), connection.settings_dict["NAME"]
    postgres.execute(f"CREATE DATABASE {name} ENCODING '{request.param}' TEMPLATE template0")
    with django_db_blocker.unblock():
        connection.close()
        connection.settings_dict["NAME"] = name
        try:
            call_command("migrate", verbosity=0)
            yield request.param
        finally:
            connection.close()
            connection.settings_dict["NAME"] = usual


@pytest.fixture
def operator(encoding):
    return Operator(api_keys.create(LETTER[encoding] * 50, operator="house"))


@pytest.fixture
def staff(encoding):
    return office.session(Staff.objects.create_superuser(uuid4().hex))


def test_it_opens_and_plays_with_the_text_that_it_can_hold(encoding, operator):
    text = LETTER[encoding] * 32
    Caller().get("/readyz").expect(200)
    player = Player.register(text)
    operator.deposit(player, 5, reference=text).expect(201)
    assert operator.withdraw(player, 9, reference=f"{text}2").status == 409
    round = player.finish(player.deal(("ante", 1), client_seed=text).expect(201))
    assert (round["status"], round["fairness"]["client_seed"]) == ("settled", text)
    assert player.get("me").body["username"] == text
    Caller().post("players", username=f"{text}2", password="семь счастливых коней").expect(201)
    call_command("audit")


def test_a_launch_and_an_event_keep_letters_in_their_json(encoding, operator):
    text = LETTER[encoding] * 8
    player = operator.new_player(external_id=text)
    lobby = f"https://example.com/{text}"
    launch = operator.post(f"operator/players/{player.id}/tokens", return_url=lobby).expect(201)
    code = launch["launch_url"].partition("#launch_code=")[2]
    assert Caller().post("tokens", launch_code=code).expect(201)["launch"]["return_url"] == lobby

    operator.deposit(player, 5, reference=text).expect(201)
    told = operator.get("operator/events").expect(200)["results"][-1]["data"]
    assert (told["reference"], told["external_id"]) == (text, text)


def test_the_deployment_check_warns(encoding):
    found = checks.run_checks(include_deployment_checks=True)
    (warning,) = [it for it in found if it.id.startswith("casino.W")]
    assert (warning.id, encoding in warning.msg) == ("casino.W001", True)


def test_the_api_names_the_field(encoding, operator):
    player, long = Player.register(), "ж" * 100
    before = player.standing()
    answers = [
        ("username", Caller().post("players", username=long, password=PASSWORD)),
        (
            "external_id",
            operator.post("operator/players", username="é" * 70, external_id="ж" * 128),
        ),
        ("reference", operator.deposit(player, 1, reference=long)),
        ("client_seed", player.deal(("ante", 1), client_seed="ж" * 64)),
    ]
    for attr, answer in answers:
        assert answer.refusal == (400, CODE[encoding], attr)
    assert player.standing() == before


def test_text_that_no_field_judges(encoding):
    player = Player.register()
    assert player.get("wallets/ж").status == player.get("tables/ж").status == 404
    if encoding == "SQL_ASCII":
        assert player.deal(("ante", 1), key="é" * 128).refusal[::2] == (400, "Idempotency-Key")
    else:
        # LATIN1 has µ and ÿ, but not what they become in another letter case.
        assert Caller().post("players", username="µ", password="ж" * 20).refusal[2] == "username"
        assert player.deal(("ante", 1), currency="ÿ").refusal[::2] == (400, "currency")


def test_admin_forms_name_the_field(encoding, staff):
    player, long = Player.register(), "ж" * 100
    draft = f"{office.url(RuleSet, 'add')}?like={RuleSet.objects.first().pk}"
    pages = [
        ("reference", office.pay(staff, player, "deposit", "1", reference=long)),
        ("name", staff.post(office.url(OperatorKey, "add"), {"name": long, "reason": "r"})),
        ("name", staff.post(office.url(Group, "add"), {"name": long, "reason": "r"})),
        ("reason", staff.post(office.url(Closure, "add"), {"reason": long * 2})),
        ("name", staff.post(draft, {"name": long})),
        ("username", Client().post("/admin/login/", {"username": long, "password": "x"})),
    ]
    for field, page in pages:
        form = page.context["adminform"].form if "adminform" in page.context else None
        assert (form or page.context["form"]).has_error(field, CODE[encoding])


def test_the_event_log_keeps_letters_in_its_json_and_a_long_reason(encoding, staff):
    name, reason = LETTER[encoding] * 20, LETTER[encoding] * 500
    assert staff.post(office.url(Group, "add"), {"name": name, "reason": reason}).status_code == 302
    event = Event.objects.get(action="group_added")
    assert (event.after["name"], event.reason) == (name, reason)


@pytest.mark.parametrize("path", ["find/", "players/player/", "players/staff/", "players/event/"])
def test_an_admin_search_never_crashes(encoding, staff, path):
    for text in ("ж", "µ"):
        page = staff.get(f"/admin/{path}", {"q": text}, follow=True)
        assert page.status_code == 200 or page.json()["errors"][0]["attr"] == "q"
    assert staff.get("/admin/wallets/currency/ж/change/", follow=True).status_code in (200, 404)
