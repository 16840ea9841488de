"""`submit` and `decide` check for themselves, whoever calls them."""

from uuid import UUID, uuid4

import pytest
from django.db import IntegrityError, transaction

from backoffice import approvals
from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.refusals import Forbidden, Refusal
from casino.staff.models import Staff
from tests.harness.office import hire


def draft(member, player, amount=500_00, **fields):
    usual = {"key": uuid4(), "kind": "adjustment", "currency_id": "USD", "subject": uuid4().hex}
    return MoneyRequest(
        asked_by=member, player_id=UUID(player.id), amount=amount, reason="A test", **usual | fields
    )


@pytest.fixture(params=["auditor", "cashier", "deactivated", "role lost"])
def outsider(request, database):
    """May not adjust, although the copy of their row that the caller holds may say so."""
    if request.param in ("auditor", "cashier"):
        return hire(request.param)
    member = hire("manager", "former")
    assert member.has_perm("backoffice.adjust")
    if request.param == "deactivated":
        Staff.objects.filter(pk=member.pk).update(is_active=False)
    else:
        member.groups.clear()
    return member


def test_only_the_entitled_ask_or_decide(ann, outsider, player):
    with pytest.raises(Forbidden):
        approvals.submit(draft(outsider, player, 1))
    request = approvals.submit(draft(ann, player))
    for approve in (True, False):
        with pytest.raises(Forbidden):
            approvals.decide(request, outsider, approve=approve, reason="Fine")
    assert (MoneyRequest.objects.get().status, player.balance("USD")) == ("waiting", "0.00")


def test_with_approvals_off_only_the_entitled_ask(outsider, player, settings):
    settings.APPROVAL_ABOVE = None
    with pytest.raises(Forbidden):
        approvals.submit(draft(outsider, player))
    assert player.balance("USD") == "0.00"


def test_a_draft_cannot_bring_its_own_approver(ann, bob, player):
    first, second = (approvals.submit(draft(ann, player, 60_00, decided_by=bob)) for _ in range(2))
    assert (first.status, second.status) == ("done", "waiting")


def test_a_reversal_counts_as_what_it_moves(ann, operator, player):
    operator.deposit(player, 500).expect(201)
    operator.withdraw(player, 500, reference="w").expect(201)
    request = approvals.submit(draft(ann, player, 1, kind="reversal", subject="w"))
    assert (request.status, request.amount) == ("waiting", 500_00)


def test_real_money_cannot_be_passed_off_as_play_money(ann, operator, player):
    operator.deposit(player, 500, reference="d").expect(201)
    round = player.deal(("ante", 1), currency="USD").expect(201)
    for kind, subject in [("reversal", "d"), ("void", round["id"])]:
        with pytest.raises(Refusal, match="in this currency"):
            approvals.submit(draft(ann, player, kind=kind, subject=subject, currency_id="FUN"))
    assert player.balance("USD") == "499.00"


def test_a_void_is_recorded_at_the_amount_that_moved(ann, bob, operator, player, settings, stack):
    settings.APPROVAL_ABOVE = 0
    operator.deposit(player, 2).expect(201)
    stack("2s 3d 4c  Jh 8d 5c")
    round = player.deal(("ante", 1), currency="USD").expect(201)
    void = {"kind": "void", "subject": round["id"], "key": uuid4()}
    request = approvals.submit(draft(ann, player, **void))
    assert request.amount == 1_00
    player.finish(round)
    assert approvals.submit(draft(ann, player, **void)) == request

    approvals.decide(request, bob, approve=True, reason="Fine")
    request.refresh_from_db()
    assert (request.status, request.amount, player.balance("USD")) == ("done", 4_00, "2.00")
    assert Event.objects.get(action="approval_given").after["amount"] == "4.00 USD"


def test_no_other_requests_amount_can_change(ann, player):
    approvals.submit(draft(ann, player))
    with pytest.raises(IntegrityError, match="request_is_decided_once"), transaction.atomic():
        MoneyRequest.objects.update(amount=1, status="declined")
