"""The list of limits says how much of each is used, as the next deal or deposit would be judged."""

from tests.wallets.test_limits import LOSES, WINS, limit


def used(caller, path="me/limits"):
    return [it["used"] for it in caller.everything(path)]


def test_an_open_round_uses_what_it_may_still_stake(player, stack):
    stack(LOSES)
    assert limit(player, "wager", 10)[0]["used"] == "0.00"
    round = player.deal(("ante", 4)).expect(201)
    assert used(player) == ["8.00"]
    assert player.red_dog(2).body["errors"][0]["meta"]["left"] == "2.00"
    player.act(round, "fold").expect(200)
    assert used(player) == ["4.00"]


def test_each_kind_currency_and_period_has_its_own(player, operator, stack, clock):
    stack(WINS)
    limit(player, "wager", 10)
    limit(player, "loss", 10)
    limit(player, "wager", 10, currency="USD")
    limit(player, "deposit", 10, "week", "USD")
    player.deal(("pairplus", 3)).expect(201)
    operator.deposit(player, 7).expect(201)
    assert used(player) == ["3.00", "0.00", "0.00", "7.00"]
    clock.advance(days=1)
    theirs = f"operator/players/{player.id}/limits"
    assert used(operator, theirs) == ["0.00", "0.00", "0.00", "7.00"]
