import hmac
import json
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from games.engine import shuffle
from games.engine.cards import DECK

VECTORS = json.loads(Path(shuffle.__file__).with_name("shuffle-vectors.json").read_text("utf-8"))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["note"])
def test_vectors(vector):
    cards = vector["cards"].split()
    shoe = shuffle.shoe(vector["server_seed"], vector["client_seed"], vector["decks"])
    assert list(islice(shoe, len(cards))) == cards
    assert shuffle.commitment(vector["server_seed"]) == vector["commitment"]


def test_a_shoe_holds_each_card_once_per_deck():
    assert Counter(shuffle.shoe("ab" * 32, "", 6)) == dict.fromkeys(DECK, 6)


def test_the_manuals_worked_example():
    page = Path(shuffle.__file__).with_suffix(".md").read_text("utf-8")
    seed, commitment, digest = re.findall(r"\b[0-9a-f]{64}\b", page)
    assert shuffle.commitment(seed) == commitment
    assert hmac.digest(bytes.fromhex(seed), b"seven:0", "sha256").hex() == digest

    rows = re.findall(r"\| (\d) \| `(\w+)` \| (\d+) \| (\d+) \| (\d+) \| `(\w+)` \|", page)
    assert [row[-1] for row in rows] == list(islice(shuffle.shoe(seed, "seven", 1), 6))
    assert digest.startswith("".join(row[1] for row in rows))
    for n, word, left, remainder, place, _ in rows:
        assert int(word, 16) % int(left) == int(remainder) == int(place) - int(n)
