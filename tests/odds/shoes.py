"""Shuffles with a known bias."""

import random
from itertools import islice

from games.engine import shuffle
from games.engine.cards import DECK, rank

fair = shuffle.shoe


def swapping_with_any_card(server_seed, client_seed, decks):
    """The classic slip: each card is swapped with any other, not with one still to come."""
    chance, cards = random.Random(server_seed), list(DECK) * decks
    for n in range(len(cards)):
        chosen = int(chance.random() * len(cards))
        cards[n], cards[chosen] = cards[chosen], cards[n]
    return iter(cards)


def cut_only(server_seed, client_seed, decks):
    """Every card is as likely as any other at each place, but keeps its neighbours."""
    cut = DECK.index(next(fair(server_seed, client_seed, 1)))
    return iter((DECK[cut:] + DECK[:cut]) * decks)


def repeating(server_seed, client_seed, decks):
    """Each shuffle is fair, but one round in sixteen repeats the last."""
    return fair(server_seed[:-1] + server_seed[-1].replace("1", "0"), client_seed, decks)


def with_replacement(server_seed, client_seed, decks):
    return fair(server_seed, client_seed, 8)


def dealing_seconds(server_seed, client_seed, decks):
    """Red Dog's third card is passed over, once, if it would win."""
    a, b, third, *rest = islice(fair(server_seed, client_seed, decks), 4)
    wins = min(rank(a), rank(b)) < rank(third) < max(rank(a), rank(b))
    return iter([a, b, *rest] if wins else [a, b, third])


def all_hearts_and_spades(server_seed, client_seed, decks):
    return (card for card in fair(server_seed, client_seed, decks) if card[1] in "hs")


def high_hearts(server_seed, client_seed, decks):
    return (card for card in fair(server_seed, client_seed, decks) if card in DECK[33:39])
