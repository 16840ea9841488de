"""Many decisions in one round, of which only some move money."""

from decimal import Decimal

from beexar import Money

from games.models import Round
from play import tasks
from tests.harness.callers import BACCARAT, BLACKJACK
from tests.seamless.conftest import command, lose_answer, only, refuse, settle


def calls(wallet):
    return [
        (it.kind, it.transaction.get("amount"), it.fields.get("finished")) for it in wallet.calls
    ]


def test_a_hit_calls_nobody_even_with_the_wallet_away(wallet, ann, stack):
    stack("2c 9d 3h 8s 2d 2h 9c")
    round = ann.blackjack(currency="USD").expect(201)
    answer, wallet.answer, before = wallet.answer, lambda call: None, len(wallet.calls)
    for _ in range(3):
        ann.act(round, "hit").expect(200)
        round = ann.act(round, "hit").expect(200)
    assert (round["balance"], len(wallet.calls)) == ("99.00", before)
    wallet.answer = answer
    assert ann.act(round, "stand").expect(200)["balance"] == wallet.balance_of(ann) == "101.00"


def test_each_stake_and_win_is_a_transaction_and_only_the_last_finishes_the_round(
    wallet, ann, stack
):
    stack("8c Ah Ad 8h Kd 6s  3c Tc Td")
    round = ann.deal(("bet", 2, 1), ("bet", 4, 2), table=BLACKJACK, currency="USD").expect(201)
    for action, box in [("insure", 1), ("decline", 2), ("split", 1), ("double", 1), ("stand", 1)]:
        round = ann.act(round, action, box).expect(200)
    ann.deal(("banker", 1), table=BACCARAT, currency="USD").expect(201)
    assert calls(wallet)[:6] == [
        *[("bet", "6.00", False), ("bet", "1.00", False), ("win", "10.00", False)],
        *[("bet", "2.00", False), ("bet", "2.00", False), ("win", "12.00", True)],
    ]
    assert wallet.balance_of(ann) == "111.00"
    command("audit")


def test_a_double_that_the_wallet_does_not_confirm_draws_no_card(wallet, ann, stack):
    stack("5c 9d 6h 8s Tc")
    round = ann.blackjack(currency="USD").expect(201)
    for answer, code in [
        (refuse("100", Money(Decimal(0))), "insufficient_funds"),
        (lose_answer, "wallet_unavailable"),
    ]:
        wallet.answer = only("bet", answer)
        assert ann.act(round, "double").refusal[1] == code
    assert ann.get(f"rounds/{round['id']}").body["state"] == round["state"]
    Round.objects.update(expires_at=round["created_at"])
    tasks.time_out_rounds()
    settle()
    assert wallet.balance_of(ann) == "101.00"
    command("audit")


def test_a_time_out_that_overtakes_a_double_gets_its_stake_back(wallet, ann, stack, meanwhile):
    stack("5c 9d 6h 8s Tc")
    round = ann.blackjack(currency="USD").expect(201)
    Round.objects.update(expires_at=round["created_at"])
    meanwhile(tasks.time_out_rounds)
    assert ann.act(round, "double").status in (409, 503)
    settle()
    assert (ann.get(f"rounds/{round['id']}").body["staked"], wallet.balance_of(ann)) == (
        "1.00",
        "101.00",
    )


def test_no_answer_has_the_balance_from_before_a_win_that_was_sent_twice(wallet, ann, stack):
    stack("2c 9d 2c 8s 2d 2h Tc")
    wallet.answer = only("win", lose_answer, times=1)
    round = ann.deal(("bet", 1), ("perfect_pairs", 2), table=BLACKJACK, currency="USD").expect(201)
    for _ in range(3):
        round = ann.act(round, "hit").expect(200)
        assert round["balance"] == wallet.balance_of(ann) == "149.00"
