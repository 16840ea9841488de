import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from casino.players.models import Player, Token
from games.models import Bet, NextSeed, Round, RuleSet
from tests.harness.callers import PASSWORD
from wallets.models import Entry, Wallet

OURS = [model for model in apps.get_models() if not model.__module__.startswith("django")]


@pytest.fixture
def played(player, operator):
    operator.deposit(player, 5).expect(201)
    player.finish(player.red_dog().expect(201))
    return player.deal(("ante", 1)).expect(201)


def url(model, page, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=arguments)


@pytest.mark.parametrize("model", OURS)
def test_every_model_has_a_list_and_a_page(staff, played, model):
    assert admin.site.is_registered(model)
    assert staff.get(url(model, "changelist"), {"q": "a"}).status_code == 200
    assert staff.get(url(model, "changelist")).status_code == 200
    assert staff.get(url(model, "change", model.objects.latest("pk").pk)).status_code == 200


@pytest.mark.parametrize("model", [Wallet, Entry, Round, Bet, RuleSet, NextSeed, Token])
def test_not_even_a_superuser_can_touch_money_or_rounds(staff, played, model):
    pk = model.objects.latest("pk").pk
    for page in (url(model, "change", pk), url(model, "delete", pk), url(model, "add")):
        assert staff.post(page, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("model", "field"),
    [(Round, "salt"), (NextSeed, "salt"), (Token, "digest"), (Player, "password")],
)
def test_secrets_are_neither_shown_nor_searchable(staff, played, model, field):
    row = model.objects.latest("pk")
    assert getattr(row, field) not in staff.get(url(model, "change", row.pk)).text
    assert staff.get(url(model, "changelist"), {f"{field}__startswith": "a"}).status_code == 400


def test_a_player_cannot_sign_in_to_the_admin(client, player):
    client.post("/admin/login/", {"username": player.username, "password": PASSWORD})
    assert client.get("/admin/").status_code == 302


def test_staff_can_block_a_player(staff, player):
    staff.post(url(Player, "change", player.id), {"status": "blocked"})
    assert player.red_dog().refusal == (403, "player_blocked", None)
