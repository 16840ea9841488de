"""The middle of a move is pure, which lets it be run again, or for many players at once."""

import pickle
from decimal import Decimal

import pytest
from django.utils import timezone

from play.decide import checks, outcome
from play.funding import OWN_WALLET
from play.orders import Chips, Deal, Decision, Decisions, Request
from play.read import read_seat
from play.write import write
from tests.harness.callers import POKER


def decide(seat):
    rows = outcome.rows(checks.check(seat), OWN_WALLET)
    round = {name: value for name, value in vars(rows.answer.round).items() if name != "_state"}
    return rows, (round, rows.new_bets, rows.settled_bets, rows.posting.entries)


@pytest.mark.parametrize("limited", [False, True])
def test_deciding_needs_no_database_or_clock_and_leaves_the_seat_as_it_was(
    player, django_db_blocker, monkeypatch, limited
):
    if limited:
        limit = {"currency": "FUN", "kind": "loss", "period": "week", "amount": 900}
        player.send("PUT", "me/limits", limit).expect(200)

    def make(order):
        seat = read_seat(Request(player.id, order))
        before = pickle.dumps(seat)
        with django_db_blocker.block(), monkeypatch.context() as patch:
            patch.setattr(timezone, "now", None)
            (rows, first), (_, second) = decide(pickle.loads(before)), decide(seat)
        assert first == second == decide(seat)[1]
        write([rows])
        return rows.answer.round

    bets = [Chips(1, "ante", Decimal(1)), Chips(1, "pairplus", Decimal(2))]
    round = make(Deal(POKER, "FUN", bets))
    assert make(Decisions(round.id, [Decision("call")])).ended_at
    assert player.get(f"rounds/{round.id}").expect(200)["staked"] == "4.00"
