"""One account at the operator is one player here, and what protects it outlasts an erasure."""

import hashlib
from functools import partial

import pytest
from django.db import IntegrityError, transaction

from casino.players import accounts, erased, models
from casino.players.models import Player
from tests.concurrency import together
from tests.harness.callers import Operator

GUID = "6F9619FF-8B86-D011-B42D-00C04FC964FF"


def erase(operator, player):
    operator.send("DELETE", f"operator/players/{player.id}").expect(204)


def set_limit(caller, kind, amount, path="me/limits"):
    limit = {"currency": "USD", "kind": kind, "period": "day", "amount": amount}
    return caller.send("PUT", path, limit).expect(200)["results"]


@pytest.mark.parametrize("guid", [GUID, f"{{{GUID}}}", GUID.replace("-", "")])
def test_a_guid_is_one_id_in_any_case_and_keeps_its_spelling(acme, guid):
    made = acme.post("operator/players", external_id=guid).expect(201)
    assert made["external_id"] == guid
    for spelling in (guid.lower(), guid.title()):
        assert acme.post("operator/players", external_id=spelling).body == made
        assert acme.everything(f"operator/players?external_id={spelling}") == [made]
        assert [str(it.id) for it in accounts.named(spelling)] == [made["id"]]
    assert Operator.named("other").everything(f"operator/players?external_id={guid}") == []


@pytest.mark.parametrize("text", ["Ann", "ABCDEF12", f"{GUID}A", GUID.replace("6F", "6G")])
def test_other_ids_keep_their_case(acme, text):
    assert acme.new_player(external_id=text).id != acme.new_player(external_id=text.lower()).id


def test_the_database_refuses_a_second_spelling(acme):
    acme.new_player(external_id=GUID)
    second = Player(operator_id="acme", username_key="second", external_id=GUID.lower())
    with pytest.raises(IntegrityError), transaction.atomic():
        Player.objects.bulk_create([second])


def test_spellings_that_arrive_at_once_make_one_player(committed, acme):
    spellings = GUID, GUID.lower(), GUID.title()
    made = together(*(partial(acme.post, "operator/players", external_id=it) for it in spellings))
    assert len({it.expect(201)["id"] for it in made}) == 1


def test_an_id_may_have_255_characters(acme):
    longest = "é" * 255
    assert acme.post("operator/players", external_id=longest).expect(201)["external_id"] == longest
    refused = acme.post("operator/players", external_id=f"{longest}e")
    assert refused.refusal == (400, "max_length", "external_id")


def test_a_block_and_limits_carry_over_until_they_are_lifted(acme, clock):
    player = acme.new_player(external_id=GUID)
    set_limit(player, "wager", "5.00")
    set_limit(player, "wager", "50.00")
    limits = set_limit(acme, "loss", "9.00", f"operator/players/{player.id}/limits")
    acme.amend(player, status="blocked").expect(200)
    erase(acme, player)

    assert acme.post("operator/players", external_id=GUID.lower()).body["status"] == "blocked"
    again = acme.new_player(external_id=GUID.lower())
    assert acme.deposit(again, 5).refusal == (403, "player_blocked", None)
    assert again.everything("me/limits") == limits
    stranger = Operator.named("other").new_player(external_id=GUID)
    assert (stranger.get("me").body["status"], stranger.everything("me/limits")) == ("active", [])

    acme.amend(again, status="active").expect(200)
    set_limit(acme, "loss", None, f"operator/players/{again.id}/limits")
    erase(acme, again)
    third = acme.new_player(external_id=GUID)
    assert third.get("me").body["status"] == "active"
    assert third.everything("me/limits") == limits[:1]


def test_what_was_used_of_a_limit_carries_over_for_its_period(acme, clock):
    player = acme.new_player(external_id="47")
    set_limit(player, "deposit", "20.00")
    set_limit(player, "wager", "6.00")
    acme.deposit(player, 15).expect(201)
    player.deal(("pairplus", 4), currency="USD").expect(201)
    acme.withdraw(player, player.balance("USD")).expect(201)
    for _ in range(2):
        clock.advance(hours=11)
        erase(acme, player)
        player = acme.new_player(external_id="47")

    assert acme.deposit(player, 6).body["errors"][0]["meta"]["left"] == "5.00"
    acme.deposit(player, 5).expect(201)
    assert player.deal(("pairplus", 3), currency="USD").body["errors"][0]["meta"]["left"] == "2.00"
    clock.advance(hours=2)
    acme.deposit(player, 15).expect(201)
    player.deal(("pairplus", 5), currency="USD").expect(201)


def test_the_hash_of_an_erased_id_is_keyed_and_outlasts_a_rotation(acme, settings):
    player = acme.new_player(external_id="47")
    acme.amend(player, status="blocked").expect(200)
    erase(acme, player)
    guess = hashlib.sha256(b"erased external id:acme:47").hexdigest()
    stored = models.ErasureKey.objects.get().encrypted
    assert accounts.find(player.id).external_id_hash not in (
        None,
        guess,
        erased.keyed(stored, guess),
    )

    old, settings.SECRET_KEY = settings.SEED_KEYS, "replaced"
    settings.SEED_KEYS = ["n" * 32]
    refused = acme.post("operator/players", external_id="47")
    assert refused.refusal == (503, "seed_key_missing", None)
    assert Player.objects.count() == 1
    assert acme.get("/readyz").refusal == (503, "seed_key_missing", None)
    settings.SEED_KEYS = ["n" * 32, *old]
    assert acme.post("operator/players", external_id="47").expect(201)["status"] == "blocked"
