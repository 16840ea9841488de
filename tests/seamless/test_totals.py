from seamless.models import Transfer
from tests.play.test_totals import WINS, poker, totals, void
from tests.seamless.conftest import lose_request, only, settle
from tests.seamless.test_owed import later


def figures(player):
    row = totals(player, "USD")
    return row["balance"], row["net"], row["owed"], row["refill"]


def test_totals_never_call_the_wallet(wallet, ann, stack):
    stack(WINS)
    round = ann.finish(poker(ann, currency="USD"))
    calls = len(wallet.calls)
    assert figures(ann) == (None, "7.00", "0.00", "0.00")
    assert (totals(ann)["balance"], totals(ann)["refill"]) == ("0.00", "1000.00")
    assert len(wallet.calls) == calls
    void(round)
    assert figures(ann) == (None, "0.00", "0.00", "0.00")
    settle()
    assert wallet.balance_of(ann) == "100.00"


def test_a_win_is_owed_until_it_arrives(clock, wallet, ann, stack):
    stack(WINS)
    bob, answer = wallet.launch(), wallet.answer
    wallet.answer = only("win", lose_request)
    ann.finish(poker(ann, currency="USD"))
    assert figures(ann) == (None, "7.00", "10.00", "0.00")
    assert totals(ann)["owed"] == totals(bob, "USD")["owed"] == "0.00"
    wallet.answer = answer
    later(clock, minutes=10)
    assert figures(ann) == (None, "7.00", "0.00", "0.00")


def test_a_stuck_win_is_still_owed(wallet, ann, stack):
    stack(WINS)
    wallet.answer = only("win", lose_request)
    poker(ann, currency="USD")
    assert Transfer.objects.filter(state="owed").update(state="stuck") == 1
    assert figures(ann) == (None, "5.00", "6.00", "0.00")
