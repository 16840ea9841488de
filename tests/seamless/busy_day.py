"""A day of one seamless player, with a round for each thing that can become of a transfer."""

from types import SimpleNamespace

from games.engine import shuffle
from play import voids
from seamless import circuit_breaker, staff_actions
from seamless.models import Transfer
from tests.harness.wallet import Call
from tests.seamless.conftest import lose_answer, lose_request, only, refuse, settle

LOSES, WINS = "3c Td Kh", "3c Td 7h"


def busy_day(wallet, player, monkeypatch):
    """Returns each round's transfers, in order. The comments give their amounts in dollars."""
    # The client seed is the cards, so that the audit deals each round the same ones again.
    monkeypatch.setattr(shuffle, "shoe", lambda server, client, decks: iter(client.split()))

    def play(amount, cards, answer=Call.take, *, prefer="call", void=False):
        circuit_breaker.health.clear()
        wallet.answer = answer
        dealt = player.red_dog(amount, currency="USD", client_seed=cards)
        if dealt.status == 201:
            player.finish(dealt.body, prefer)
        wallet.answer = Call.take
        if void:
            voids.void(dealt.body["id"], by="test", reason="A misdeal")
            settle()
        return list(
            Transfer.objects.filter(round=Transfer.objects.latest("id").round).order_by("id")
        )

    day = SimpleNamespace(
        lost=play(1, LOSES),  # Bet 1, finish.
        won=play(1, WINS, prefer="raise"),  # Bets 1 and 1, win 4.
        refused=play("4.50", WINS, only("bet", refuse("110"))),  # Bet 4.50.
        never_came=play("3.50", WINS, only("bet", lose_request)),  # Bet 3.50, rollback.
        given_up=play("2.50", WINS, only("bet", lose_answer)),  # Bet 2.50, rollback.
        voided=play(2, WINS, void=True),  # Bet 2, win 4, two rollbacks.
        overtaken=play(3, WINS, only("win", lose_request), void=True),  # Bet 3, win 6, the same.
        by_hand=play(4, WINS, only("win", refuse("110"))),  # Bet 4, win 8.
    )
    staff_actions.settle(day.by_hand[1].id, by="test", reason="Paid by the cashier")
    day.owed = play(5, WINS, only("win", lose_request))  # Bet 5, win 10.
    return day
