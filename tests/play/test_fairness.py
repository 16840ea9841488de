import hashlib
import json
import re
from itertools import islice

import pytest
from django.apps import apps
from django.core import serializers

from games import seeds
from games.engine import shuffle
from games.models import NextSeed, Round
from tests.harness.callers import Player

BOXES = ("ante", 1, 1), ("pairplus", 1, 3), ("ante", 1, 5)


def test_a_round_keeps_the_commitment_made_before_it(player):
    commitment = player.commitment()
    assert player.commitment() == commitment
    client_seed = " Glück: 7 🎲"
    dealt = player.deal(*BOXES, client_seed=client_seed, commitment=commitment.upper()).expect(201)
    assert dealt["next_commitment"] == player.commitment() != commitment

    ended = player.finish(dealt)
    server_seed = ended["fairness"]["server_seed"]
    assert ended["fairness"]["client_seed"] == client_seed
    assert hashlib.sha256(bytes.fromhex(server_seed)).hexdigest() == commitment
    hands = [*ended["state"]["boxes"], ended["state"]["dealer"]]
    cards = [card for hand in hands for card in hand["cards"]]
    assert cards == list(islice(shuffle.shoe(server_seed, client_seed, 1), 12))


def test_red_dog_is_dealt_from_six_decks(player):
    for _ in range(5):
        ended = player.finish(player.red_dog().expect(201))
        cards = ended["state"]["cards"]
        shoe = shuffle.shoe(ended["fairness"]["server_seed"], "", 6)
        assert cards == list(islice(shoe, len(cards)))


def test_a_stale_commitment_deals_nothing(player):
    stale = player.commitment()
    player.deal(("pairplus", 1)).expect(201)
    before = player.standing()
    assert player.red_dog(commitment=stale).refusal == (409, "commitment_changed", None)
    assert player.standing() == before


@pytest.mark.parametrize(
    ("table", "bets", "shown", "decks"),
    [("three-card-poker-white-low", BOXES, 9, 1), ("red-dog-white-low", [("bet", 1)], 2, 6)],
)
def test_nothing_gives_away_an_open_round(
    player, operator, staff, caplog, table, bets, shown, decks
):
    caplog.set_level("DEBUG")
    for attempt in range(100):
        secret = seeds.server_seed(seeds.next_seed(player.id))
        dealt = player.deal(*bets, table=table, key=f"k{attempt}")
        if dealt.body["status"] == "open":
            break
    id = dealt.body["id"]
    answers = [
        dealt,
        player.deal(*bets, table=table, key=f"k{attempt}"),
        player.deal(*bets, table=table),
        player.act(dealt.body, "call", 5),
        player.act(dealt.body, "fold", 2),
        player.get(f"rounds/{id}"),
        player.get("rounds?status=open"),
        operator.get(f"operator/rounds/{id}"),
        operator.get("operator/rounds?status=open"),
    ]
    about_it = json.dumps([answer.body for answer in answers])
    about_it += serializers.serialize("json", Round.objects.filter(id=id))
    about_it += staff.get(f"/admin/games/round/{id}/change/").text.replace("&quot;", '"')
    seen = set(re.findall(r'"([2-9TJQKA][cdhs])"', about_it))
    assert seen == set(islice(shuffle.shoe(secret, "", decks), shown))

    rows = [row for model in apps.get_models() for row in model.objects.all()]
    everything = about_it + caplog.text + serializers.serialize("json", rows)
    assert secret not in everything
    assert seeds.server_seed(seeds.next_seed(player.id)) not in everything


def test_keys_can_be_rotated(player, settings):
    round = player.deal(("ante", 1)).expect(201)
    old, new = settings.SEED_KEYS[0], "n" * 32
    settings.SEED_KEYS = [new, old]
    assert player.finish(round)["state"]["boxes"][0]["cards"] == round["state"]["boxes"][0]["cards"]
    player.deal(("pairplus", 1)).expect(201)
    settings.SEED_KEYS = [new]
    player.deal(("pairplus", 1)).expect(201)


def test_the_wrong_key_refuses_to_play(player, settings):
    round = player.deal(("ante", 1)).expect(201)
    before = player.standing()
    settings.SEED_KEYS = ["w" * 32]
    assert player.act(round, "call").refusal == (503, "seed_key_missing", None)
    assert player.red_dog().refusal == (503, "seed_key_missing", None)
    assert player.standing() == before


def test_a_salt_copied_from_another_player_deals_nothing(player):
    victim = seeds.next_seed(Player.register().id)
    player.commitment()
    NextSeed.objects.filter(player=player.id).update(salt=victim.salt, commitment=victim.commitment)
    assert player.red_dog().refusal == (503, "seed_mismatch", None)
