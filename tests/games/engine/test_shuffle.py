import json
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from games.engine import shuffle
from games.engine.cards import DECK

VECTORS = json.loads(Path(__file__).with_name("shuffle-vectors.json").read_text("utf-8"))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["note"])
def test_vectors(vector):
    cards = vector["cards"].split()
    shoe = shuffle.shoe(vector["server_seed"], vector["client_seed"], vector["decks"])
    assert list(islice(shoe, len(cards))) == cards
    assert shuffle.commitment(vector["server_seed"]) == vector["commitment"]


def test_a_shoe_holds_each_card_once_per_deck():
    assert Counter(shuffle.shoe("ab" * 32, "", 6)) == dict.fromkeys(DECK, 6)
