import pytest

from casino.event_log.models import Event
from casino.refusals import Conflict, Invalid
from play import voids
from wallets.models import Currency


def void(round, reason="A fault"):
    return voids.void(round["id"], by="staff:ann", reason=reason)


@pytest.mark.parametrize("finish", [True, False])
def test_a_void_undoes_the_round_with_entries_dated_now(clock, player, stack, finish):
    stack("2s 3d 4c  Jh 8d 5c")
    round = player.deal(("ante", 1), ("pairplus", 1)).expect(201)
    if finish:
        player.finish(round)
    played = player.statement()
    clock.advance(hours=1)
    assert void(round) == void(round)

    reversals = player.statement()[len(played) :]
    assert sorted(it["reverses"] for it in reversals) == [it["id"] for it in played[1:]]
    assert all(it["created_at"] > played[-1]["created_at"] for it in reversals)
    assert (player.balance(), player.wallet()["in_play"]) == ("1000.00", "0.00")
    (shown,) = player.everything("rounds?status=void")
    assert (shown["status"], shown["actions"], shown["paid"]) == ("void", [], shown["staked"])
    assert {bet["result"] for bet in shown["bets"]} == {"void"}
    assert shown["fairness"]["server_seed"]
    assert (
        player.everything("rounds?status=settled") == player.everything("rounds?status=open") == []
    )
    assert player.act(round, "fold").refusal == (409, "action_not_allowed", None)
    assert Event.objects.get(action="void").reason == "A fault"
    player.deal(("ante", 1)).expect(201)


def test_a_void_needs_a_reason_and_the_net_winnings(player, operator, stack):
    stack("2s 3d 4c  Jh 8d 5c")
    operator.deposit(player, 1).expect(201)
    round = player.deal(("pairplus", 1), currency="USD").expect(201)
    operator.withdraw(player, "1.25").expect(201)
    before = player.standing()
    with pytest.raises(Invalid):
        void(round, " ")
    with pytest.raises(Conflict, match=r"0\.25 USD short"):
        void(round)
    assert player.standing() == before
    operator.deposit(player, "0.25").expect(201)
    void(round)
    assert player.balance("USD") == "0.00"


def test_a_large_win_is_logged(player, stack):
    Currency.objects.update(large_win=41_00)
    stack("5s 6s 7s  Jh 8d 3c")
    player.deal(("pairplus", "0.99")).expect(201)
    round = player.deal(("pairplus", 1)).expect(201)
    assert [it.subject for it in Event.objects.filter(action="large_win")] == [round["id"]]
