import json

import pytest
from django.apps import apps

from backoffice import player_export
from casino.event_log.models import Event
from casino.players.models import Player, Token
from games import seeds
from games.models import NextSeed, Round
from tests.harness.callers import PASSWORD
from tests.harness.callers import Player as Visitor
from tests.harness.office import do, hire, pay, session
from tests.integrations.test_isolation import owe
from wallets.tasks import seal_ledger


@pytest.fixture
def ada(house, play, stack, monkeypatch):
    monkeypatch.setattr(player_export, "BATCH", 2)
    manager = session(hire("manager", "margaret"))
    players = Visitor.register("bob"), Visitor.register("ada")
    for player in players:
        house.deposit(player, 50).expect(201)
        for _ in range(3):
            round = play(player, 1)
        owe(player, round)
        pay(manager, player, "adjust", "1", reason=f"A note on {player.username}")
        house.give(player).expect(201)
        limit = {"currency": "USD", "kind": "loss", "period": "day", "amount": 20}
        player.send("PUT", "me/limits", limit).expect(200)
        player.limit_session(currency="USD").expect(200)
        stack("2s 3d 4c  Jh 8d 5c")
        player.deal(("ante", 1)).expect(201)
    seal_ledger()
    return players[1]


def test_it_has_all_that_the_other_routes_show(house, ada):
    answer = house.get(f"operator/players/{ada.id}/export")
    assert answer.headers["Content-Disposition"] == f'attachment; filename="player_{ada.id}.json"'
    data = answer.expect(200)
    assert data["entries"] == ada.statement("FUN") + ada.statement("USD")
    assert [it.pop("decisions")[:1] != [] for it in data["rounds"]] == [True] * 3 + [False]
    assert data["rounds"] == ada.everything("rounds")[::-1]
    assert data["free_bets"] == ada.everything("me/free-bets")
    assert [it["id"] for it in data["events"]] == sorted(
        Event.objects.filter(player=ada.id).values_list("id", flat=True)
    )
    assert (data["events"][-1]["action"], data["events"][-1]["by"]) == (
        "player_exported",
        "operator",
    )
    assert [it["balance"] for it in data["wallets"]] == ["999.00", "48.00"]
    assert (data["limits"][0]["amount"], data["play_session"]["limit_loss"]) == ("20.00", "100.00")
    assert data["money_requests"][0]["reason"] == "A note on ada"
    assert len(data["transfers"]) == len(data["sign_ins"]) == 1


def test_it_has_nobody_else_and_no_secret(house, ada, staff):
    bob, open_round = (
        Player.objects.get(username="bob"),
        Round.objects.get(player=ada.id, ended_at=None),
    )
    forbidden = [
        *("bob", str(bob.id), *map(str, bob.rounds.values_list("id", flat=True)), "margaret"),
        *(PASSWORD, Player.objects.get(id=ada.id).password, ada.token),
        *Token.objects.values_list("digest", flat=True),
        *filter(None, Event.objects.values_list("salt", flat=True)),
        *(it.salt for model in (Round, NextSeed) for it in model.objects.all()),
        *map(seeds.server_seed, (open_round, NextSeed.objects.get(player=ada.id))),
        *('"Jh"', '"8d"', '"5c"'),  # The dealer's cards.
    ]
    copies = {
        "operator": json.dumps(house.get(f"operator/players/{ada.id}/export").expect(200)),
        "staff": b"".join(do(staff, Player, ada.id, "export")).decode(),
        "own": json.dumps(ada.get("me/export").expect(200)),
    }
    for whose, text in copies.items():
        assert json.loads(text)["player"]["username"] == "ada"
        assert [it for it in forbidden if it in text] == []
        assert ("A note on ada" in text) == (whose != "own")


def test_a_new_kind_of_row_about_a_player_must_be_considered():
    about_a_player = {
        model.__name__
        for model in apps.get_models()
        if any(it.related_model is Player for it in model._meta.fields)
    }
    exported = {"PlaySession", "Wallet", "Limit", "Token", "Grant", "MoneyRequest", "Event"}
    exported |= {"Round", "Void", "Transfer"}
    assert about_a_player - exported == {"NextSeed", "OperatorEvent"}


def test_entries_add_up_to_the_balance_though_play_goes_on(ada, play):
    chunks = iter(player_export.download(ada.id, by="test"))
    text = b""
    while b'"limits"' not in text:
        text += next(chunks)
    play(ada, 1)
    data = json.loads(text + b"".join(chunks))
    assert data["entries"][-1]["balance"] == data["wallets"][-1]["balance"] == "48.00"


def test_a_player_may_not_ask_without_end(player, settings):
    settings.RATE_LIMITS = True
    assert [player.get("me/export").status for _ in range(6)] == [200] * 5 + [429]


def test_staff_need_the_right(player):
    assert do(session(hire("auditor")), Player, player.id, "export").status_code == 403
