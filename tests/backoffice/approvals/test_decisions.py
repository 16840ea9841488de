"""What waits can be met, can be found, and says what became of it."""

import pytest

from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.staff.models import Staff
from games.models import Round
from tests.harness.office import do, pay, session, url


def newest():
    return MoneyRequest.objects.latest("id")


def test_an_impossible_withdrawal_is_refused_and_not_queued(ann, operator, player):
    operator.deposit(player, 200).expect(201)
    assert "300.00 USD short" in pay(session(ann), player, "withdraw", "500").text
    assert newest().status == "refused"
    assert not Event.objects.filter(action="approval_requested").exists()

    pay(session(ann), player, "withdraw", "200")
    assert (newest().status, player.balance("USD")) == ("waiting", "200.00")
    assert not Event.objects.filter(action="withdrawal").exists()


@pytest.mark.parametrize("cause", ["ann may no longer ask", "USD short"])
def test_an_approved_request_that_is_refused_leaves_an_event(ann, bob, operator, player, cause):
    operator.deposit(player, 200).expect(201)
    pay(session(ann), player, "withdraw", "200", reference="wire 1")
    if "short" in cause:
        operator.withdraw(player, 1).expect(201)
    else:
        Staff.objects.filter(pk=ann.pk).update(is_active=False)
    for _ in range(2):
        do(session(bob), MoneyRequest, newest().pk, "approve")
    event = Event.objects.get(action="approval_refused")
    assert (event.actor, event.subject, event.reason) == ("staff:bob", "wire 1", newest().refusal)
    assert cause in event.reason


def test_each_request_says_why_it_was_declined_until_that_is_erased(ann, bob, staff, player):
    pages = {}
    for why in ("No receipt", "Still none"):
        pay(session(ann), player, "deposit", "500", reference="wire 1")
        do(session(bob), MoneyRequest, newest().pk, "decline", reason=why)
        pages[why] = url(MoneyRequest, "change", newest().pk)
    for why, page in pages.items():
        assert [it for it in pages if it in staff.get(page).text] == [why]
    do(staff, Event, Event.objects.get(reason="No receipt").pk, "erase")
    assert "No receipt" not in staff.get(pages["No receipt"]).text


def test_a_request_is_found_by_its_reference_or_its_round(ann, operator, player, settings):
    settings.APPROVAL_ABOVE = 0
    operator.deposit(player, 5).expect(201)
    round, client = player.deal(("ante", 1), currency="USD").expect(201), session(ann)
    do(client, Round, round["id"], "void")
    void = newest()
    pay(client, player, "deposit", "500", reference="wire 1")
    for text, request in [(round["id"].upper(), void), (" wire 1 ", newest())]:
        listed = client.get(url(MoneyRequest, "changelist"), {"q": text}).context["cl"]
        assert list(listed.result_list) == [request]
    assert client.get("/admin/find/", {"q": "wire 1"}).url == url(
        MoneyRequest, "change", newest().pk
    )
