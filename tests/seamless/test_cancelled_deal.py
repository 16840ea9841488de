from tests.play.test_cancellations import cancel
from tests.seamless.conftest import settle


def test_a_deal_that_is_cancelled_during_its_debit_is_rolled_back(wallet, ann, meanwhile):
    commitment, answers = ann.commitment(), []
    meanwhile(lambda: answers.append(cancel(ann, "slow", commitment).expect(200)))
    dealt = ann.red_dog(currency="USD", key="slow", commitment=commitment)
    settle()
    assert (answers[0]["round"], dealt.refusal) == (None, (409, "commitment_changed", None))
    assert (wallet.kinds(), wallet.balance_of(ann)) == (["bet", "rollback"], "100.00")
    assert ann.everything("rounds") == []
