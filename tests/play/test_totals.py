from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection

from games.models import Table
from play import voids
from play.tasks import time_out_rounds

WINS = "2s 3d 4c  Jh 8d 5c"  # PAIRPLUS pays 6.00, and a call 4.00 more.
LOSES = "2s 7d 9c  Ah Ad 5c"


def totals(player, currency="FUN"):
    """The row, after checking it against the wallet's entries."""
    (row,) = [it for it in player.everything("me/totals") if it["currency"] == currency]
    entries = player.statement(currency)
    played = sum(Decimal(it["amount"]) for it in entries if it["round"])
    assert Decimal(row["net"]) == played + Decimal(row["in_play"])
    assert row["entries"] == len(entries)
    return row


def poker(player, **fields):
    return player.deal(("ante", 1), ("pairplus", 1), **fields).expect(201)


def void(round):
    voids.void(round["id"], by="staff:ann", reason="A fault")


def test_a_new_player_has_a_row_for_each_wallet(player, anyone):
    zeros = dict.fromkeys(["in_play", "net", "owed", "refill"], "0.00") | {
        "digits": 2,
        "free_bets": 0,
    }
    assert player.everything("me/totals?limit=1") == [
        zeros | {"currency": "FUN", "play_money": True, "balance": "1000.00", "entries": 1},
        zeros | {"currency": "USD", "play_money": False, "balance": "0.00", "entries": 0},
    ]
    assert anyone.get("me/totals").status == 401


def test_net_counts_settled_bets_only(clock, player, stack):
    stack(WINS)
    round = poker(player)
    assert (totals(player)["net"], totals(player)["in_play"]) == ("5.00", "1.00")
    player.finish(round)
    assert totals(player)["net"] == "7.00"
    stack(LOSES)
    for _ in range(3):
        player.finish(poker(player))
    assert totals(player)["net"] == "-2.00"

    Table.objects.update(time_limit=timedelta(hours=1))
    poker(player)
    assert totals(player)["net"] == "-3.00"
    clock.advance(hours=1)
    time_out_rounds()
    assert (totals(player)["net"], totals(player)["in_play"]) == ("-4.00", "0.00")


@pytest.mark.parametrize("cards", [WINS, LOSES])
@pytest.mark.parametrize("finish", [True, False])
def test_a_void_round_counts_as_zero(player, operator, stack, cards, finish):
    stack(cards)
    operator.deposit(player, 10).expect(201)
    player.finish(poker(player, currency="USD"))
    player.finish(poker(player))
    before = totals(player)["net"]
    round = poker(player)
    void(player.finish(round) if finish else round)
    assert totals(player)["net"] == totals(player, "USD")["net"] == before


def test_refill_is_what_a_refill_adds_and_is_no_win(player, stack):
    stack(LOSES)
    poker(player)
    assert totals(player)["refill"] == "1.00"
    assert player.post("wallets/FUN/refills").expect(201)["amount"] == "1.00"
    assert (totals(player)["refill"], totals(player)["net"]) == ("0.00", "-1.00")
    stack(WINS)
    player.finish(player.everything("rounds")[0])
    assert totals(player)["refill"] == "0.00"


def test_the_queries_do_not_grow_with_the_history(player, stack, count_statements):
    stack(LOSES)
    for _ in range(3):
        with count_statements() as statements:
            player.get("me/totals").expect(200)
        assert len(statements) == 5  # The token, missing wallets, wallets, voids and free bets.
        assert not [it for it in statements if "wallets_entry" in it]
        void(poker(player))


@pytest.mark.only_on("sqlite")
def test_rounds_are_read_only_by_the_id_in_a_void(player, count_statements):
    with count_statements() as statements:
        player.get("me/totals").expect(200)
    plan = connection.connection.execute(f"EXPLAIN QUERY PLAN {statements[-2]}", [player.id])
    steps = [step for *_, step in plan if "games_round" in step or "SCAN" in step]
    assert len(steps) == 1
    assert "(id=?)" in steps[0] or "AND id=?)" in steps[0]
