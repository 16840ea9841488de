import re
from uuid import uuid4

import pytest
from django.core import serializers
from django.urls import get_resolver
from django.utils import timezone

from casino.operators.models import OperatorKey
from casino.players.models import Player as PlayerRow
from casino.players.models import Token
from tests.harness.callers import PASSWORD, Caller, Player


def test_register_sign_in_and_sign_out(anyone):
    player = Player.register("Ada")
    assert player.get("me").expect(200) == {
        "id": player.id,
        "username": "Ada",
        "external_id": None,
        "vip": False,
        "test": False,
        "status": "active",
        "exclusion": None,
        "erased_at": None,
        "has_password": True,
    }
    second = Caller(anyone.post("tokens", username=" ADA ", password=PASSWORD).expect(201)["token"])
    player.send("DELETE", "tokens/current").expect(204)
    assert player.get("me").refusal == (401, "authentication_failed", None)
    second.get("me").expect(200)


@pytest.mark.parametrize("twin", ["ZOË", "zoe\u0308", " Zoë ", "\uff3aoë"])
def test_a_name_is_taken_however_it_is_spelled(anyone, twin):
    Player.register("Zoë")
    refused = anyone.post("players", username=twin, password=PASSWORD)
    assert refused.refusal == (409, "username_taken", "username")


@pytest.mark.parametrize("username", ["", " ", "a" * 151, "a\u200bb", "a\nb", "\ufdfa" * 100, True])
def test_names_that_will_not_do(anyone, username):
    assert anyone.post("players", username=username, password=PASSWORD).refusal[::2] == (
        400,
        "username",
    )


@pytest.mark.parametrize(
    ("password", "code"), [("x7#", "password_too_short"), ("password1", "password_too_common")]
)
def test_weak_passwords_are_refused(anyone, password, code):
    assert anyone.post("players", username="a", password=password).refusal == (
        400,
        code,
        "password",
    )


def test_a_password_matches_however_a_keyboard_composes_it(anyone):
    anyone.post("players", username="a", password="crème brûlée").expect(201)
    anyone.post("tokens", username="a", password="cre\u0300me bru\u0302le\u0301e").expect(201)


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(anyone, player, operator):
    answers = [
        anyone.post("tokens", username=username, password="wrong password")
        for username in (player.username, "nobody", operator.new_player().username)
    ]
    assert answers[0].refusal == (401, "authentication_failed", None)
    assert answers[0].body == answers[1].body == answers[2].body


def test_registration_can_be_closed(anyone, operator, settings):
    settings.REGISTRATION_OPEN = False
    refused = anyone.post("players", username="a", password=PASSWORD)
    assert refused.refusal == (403, "registration_closed", None)
    assert operator.new_player().balance() == "1000.00"


def test_secrets_are_stored_hashed(player, operator):
    rows = [*Token.objects.all(), *OperatorKey.objects.all(), *PlayerRow.objects.all()]
    stored = serializers.serialize("json", rows)
    assert len(rows) == 3
    assert not [secret for secret in (player.token, operator.token, PASSWORD) if secret in stored]


def test_tokens_expire(clock, player):
    clock.advance(hours=24, seconds=-1)
    player.get("me").expect(200)
    clock.advance(seconds=1)
    assert player.get("me").status == 401


def test_a_revoked_key_opens_nothing(operator):
    OperatorKey.objects.update(revoked_at=timezone.now())
    assert operator.get("operator/players").status == 401


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, path)
        elif path.startswith("api/v1/"):
            view = pattern.callback.view_class
            for method in ("get", "post", "put", "patch", "delete"):
                if hasattr(view, method):
                    yield method.upper(), path.removeprefix("api/v1/")


PUBLIC = {"POST players", "POST tokens", "GET signing-keys", "GET tables", "GET tables/<slug:slug>"}
PUBLIC |= {"GET log/checkpoint", "GET log/consistency", "GET currencies"}
PUBLIC |= {"GET log/witnesses", "GET version"}
# The wallet protocol has no keys. A call is signed instead, and refused with 403 if it is not.
PUBLIC |= {"GET operator/games", "POST softswiss/launcher/real", "POST softswiss/launcher/demo"}
PUBLIC |= {f"POST softswiss/{it}" for it in ("bet/levels", "freespins/issue", "freespins/cancel")}


@pytest.mark.parametrize(("method", "route"), list(routes(get_resolver().url_patterns)))
def test_every_route_admits_only_its_own_callers(anyone, player, operator, method, route):
    path = re.sub("<.*?>", str(uuid4()), re.sub("<int:.*?>", "0", route))
    callers = {"anyone": anyone, "operator": operator, "player": player}
    admitted = {name for name, caller in callers.items() if caller.send(method, path).status != 401}
    if f"{method} {route}" in PUBLIC:
        assert admitted == set(callers)
    elif route == "linked-round":  # Only a link's code opens it.
        assert admitted == set()
    else:
        assert admitted == {"operator" if route.startswith("operator/") else "player"}


def test_the_same_external_id_gives_the_same_player(operator):
    made = operator.post("operator/players", username="a", external_id="7", vip=True).expect(201)
    assert (made["external_id"], made["vip"]) == ("7", True)
    assert operator.post("operator/players", username="a", external_id=7).expect(201) == made
    assert operator.post("operator/players", username="b", external_id="7").expect(201) == made
    taken = operator.post("operator/players", username="A", external_id="8")
    assert taken.refusal == (409, "username_taken", "username")
    assert operator.everything("operator/players?external_id=7") == [made]
    assert operator.everything("operator/players?external_id=8") == []
    assert operator.get(f"operator/players/{made['id']}").expect(200) == made


def launch(operator, player):
    url = operator.post(f"operator/players/{player.id}/tokens").expect(201)["launch_url"]
    return url.partition("/#launch_code=")[2]


def test_a_launch_code_is_good_once_and_briefly(clock, anyone, player, operator):
    code, late = launch(operator, player), launch(operator, player)
    assert Caller(code).get("me").status == 401
    token = anyone.post("tokens", launch_code=code).expect(201)["token"]
    assert Caller(token).get("me").body["id"] == player.id
    assert anyone.post("tokens", launch_code=code).status == 401
    assert anyone.post("tokens", launch_code=token).status == 401
    clock.advance(minutes=2)
    assert anyone.post("tokens", launch_code=late).status == 401


def test_the_operator_signs_a_player_out_everywhere(anyone, player, operator):
    code = launch(operator, player)
    operator.send("DELETE", f"operator/players/{player.id}/tokens").expect(204)
    assert player.get("me").status == anyone.post("tokens", launch_code=code).status == 401


@pytest.mark.parametrize("code", ["player_blocked", "self_excluded"])
def test_a_barred_player_can_only_finish_and_be_paid_out(player, operator, code):
    operator.deposit(player, 10).expect(201)
    round = player.deal(("ante", 1), currency="USD").expect(201)
    if code == "player_blocked":
        assert operator.amend(player, status="BLOCKED").expect(200)["status"] == "blocked"
    else:
        player.post("me/exclusions", days=1).expect(201)
    for refused in (
        player.red_dog(),
        operator.deposit(player, 1),
        player.post("wallets/FUN/refills"),
    ):
        assert refused.refusal == (403, code, None)
    operator.withdraw(player, player.finish(round)["balance"], reference="out").expect(201)


def test_an_exclusion_runs_its_course_and_is_never_shortened(clock, player, operator):
    long = player.post("me/exclusions", days=2).expect(201)
    assert operator.post(f"operator/players/{player.id}/exclusions", days=1).expect(201) == long
    assert player.get("me").body["exclusion"] == long
    clock.advance(days=2)
    assert operator.get(f"operator/players/{player.id}").body["exclusion"] is None
    operator.deposit(player, 1).expect(201)
    forever = operator.post(f"operator/players/{player.id}/exclusions", indefinite=True)
    assert forever.expect(201) == {"until": None}


def test_a_player_whom_an_operator_made_has_no_password(operator):
    assert operator.new_player().get("me").expect(200)["has_password"] is False
