"""What staff see of a transfer, and of one that they settled too soon."""

import pytest

from audit.models import Finding
from audit.tasks import audit_new
from seamless import staff_actions
from seamless.models import Transfer
from tests.harness.office import url
from tests.harness.wallet import Call
from tests.seamless.conftest import command, lose_request, only
from wallets.tasks import seal_ledger


@pytest.mark.parametrize(("answer", "alarms"), [(Call.take, 1), (lose_request, 0)])
def test_a_win_that_arrives_after_it_was_settled_by_hand_raises_an_alarm(
    committed, wallet, ann, stack, staff, meanwhile, answer, alarms
):
    def settle_by_hand():
        staff_actions.settle(Transfer.objects.get(kind="win").id, by="staff:root", reason="Paid")

    stack("7c 7d 7h")
    wallet.answer = only("win", answer)
    meanwhile(settle_by_hand, nth=2)
    ann.red_dog(currency="USD").expect(201)
    seal_ledger()
    audit_new()

    win = Transfer.objects.get(kind="win")
    assert [it.subject for it in Finding.objects.all()] == [f"transfer {win.id_provider}"] * alarms
    assert staff.get("/admin/").context["findings"] == alarms
    assert staff.get(url(Transfer, "change", win.pk)).text.count("moved twice") == alarms
    assert "sound" in command("audit")


def test_the_list_of_transfers_shows_the_external_id(wallet, staff):
    wallet.launch(account="<b>1001").red_dog(currency="USD").expect(201)
    assert "&lt;b&gt;1001" in staff.get(url(Transfer, "changelist")).text
