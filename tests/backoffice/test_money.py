from decimal import Decimal
from functools import partial
from uuid import uuid4

import pytest

from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.staff.models import Staff
from games.models import Round
from tests.concurrency import together
from tests.harness.office import do, hire, pay, session, url
from wallets import form_amounts
from wallets.models import Entry
from wallets.money import AmountError


@pytest.mark.parametrize(
    "text", ["1000", "1,000.00", "1 000.00", "1\u202f000", "1.000,00", " 1000. "]
)
def test_amounts_are_read_as_people_type_them(text):
    assert form_amounts.minor_units(text, 2) == 1000_00


@pytest.mark.parametrize(
    "text", ["1,000", "1.000", "10,00.00", "1.000.00", "0.105", "1e3", "", ".", "1000,000", "100¹"]
)
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(AmountError):
        form_amounts.minor_units(text, 2)


def test_a_double_click_pays_once(committed, player):
    cashier, key = hire("cashier"), uuid4()
    together(*(partial(pay, session(cashier), player, "deposit", "5", key=key) for _ in range(4)))
    assert "has been used" in pay(session(cashier), player, "deposit", "6", key=key).text
    assert player.balance("USD") == "5.00"


def test_a_refusal_is_shown_and_stays_logged(staff, player):
    assert "5.00 USD short" in pay(staff, player, "withdraw", "5", reference="w").text
    assert Event.objects.get(subject="w").action == "payment_refused"


def test_a_payment_is_reversed_once(staff, player):
    pay(staff, player, "deposit", "5", reference="d")
    deposit = Entry.objects.get(reference="d")
    do(staff, Entry, deposit.pk, "reverse")
    assert "made already" in do(staff, Entry, deposit.pk, "reverse").text
    assert player.balance("USD") == "0.00"


def test_roles_bound_who_moves_money(player):
    assert pay(session(hire("support")), player, "deposit", "5").status_code == 403
    assert pay(session(hire("cashier")), player, "adjust", "5").status_code == 403


def test_the_daily_amount_holds_under_parallel_requests(committed, operator, settings):
    settings.APPROVAL_ABOVE = Decimal(100)
    cashier, players = hire("cashier"), [operator.new_player() for _ in range(6)]
    together(*(partial(pay, session(cashier), it, "deposit", "40") for it in players))
    assert sorted(it.balance("USD") for it in players) == ["0.00"] * 4 + ["40.00"] * 2


@pytest.fixture
def waiting(player, settings):
    """Ann has asked for a deposit of 5."""
    settings.APPROVAL_ABOVE = Decimal(1)
    pay(session(hire("cashier", "ann")), player, "deposit", "5")
    return MoneyRequest.objects.get(status="waiting").pk


@pytest.mark.parametrize(
    "dismiss",
    [lambda ann: ann.update(is_active=False), lambda ann: ann.get().groups.clear()],
    ids=["deactivated", "role lost"],
)
def test_a_request_falls_with_its_authors_right_to_ask(staff, player, waiting, dismiss):
    dismiss(Staff.objects.filter(username="ann"))
    assert "ann may no longer ask" in do(staff, MoneyRequest, waiting, "approve").text
    assert player.balance("USD") == "0.00"


@pytest.mark.parametrize(("first", "balance"), [("approve", "5.00"), ("decline", "0.00")])
def test_a_decision_that_comes_second_is_told_so(staff, player, waiting, first, balance):
    bob = session(hire("cashier", "bob"))
    do(bob, MoneyRequest, waiting, first)
    assert "Too late" not in do(bob, MoneyRequest, waiting, first).text
    for late in ("approve", "decline"):
        assert "Too late" in do(staff, MoneyRequest, waiting, late).text
    assert player.balance("USD") == balance


def test_of_decisions_made_at_once_one_counts(committed, player, waiting):
    row_actions = ["approve", "approve", "decline"]
    deciders = [
        (session(hire("cashier", f"cy{n}")), action) for n, action in enumerate(row_actions)
    ]
    together(*(partial(do, client, MoneyRequest, waiting, action) for client, action in deciders))
    (decision,) = Event.objects.filter(action__in=["approval_given", "approval_declined"])
    assert player.balance("USD") == ("5.00" if decision.action == "approval_given" else "0.00")


def test_an_approver_sees_what_a_void_does_now(staff, operator, player, settings, stack):
    settings.APPROVAL_ABOVE = Decimal(0)
    operator.deposit(player, 2).expect(201)
    stack("2s 3d 4c  Jh 8d 5c")
    round = player.deal(("ante", 1), currency="USD").expect(201)
    manager = session(hire("manager"))
    assert "is waiting for approval" in do(manager, Round, round["id"], "void").text
    player.finish(round)
    request = MoneyRequest.objects.get().pk
    question = staff.post(url(MoneyRequest, "change", request) + "approve/", {"reason": "Yes"})
    assert "falls by 2.00 USD" in question.text
    operator.withdraw(player, 3).expect(201)
    assert "1.00 USD short" in do(staff, MoneyRequest, request, "approve").text
    assert player.balance("USD") == "1.00"


def test_only_someone_else_approves_and_only_once(player, settings, clock):
    settings.APPROVAL_ABOVE = Decimal(100)
    ann, bob = hire("manager", "ann"), session(hire("manager", "bob"))
    pay(session(ann), player, "deposit", "100")
    round = player.deal(("ante", 1), currency="USD").expect(201)
    assert "waiting" in do(session(ann), Round, round["id"], "void").text
    request = MoneyRequest.objects.get(status="waiting").pk
    assert "Another member" in do(session(ann), MoneyRequest, request, "approve").text
    assert "do not let you" in do(session(hire("cashier")), MoneyRequest, request, "approve").text
    assert player.balance("USD") == "99.00"
    do(bob, MoneyRequest, request, "approve")
    do(bob, MoneyRequest, request, "approve")
    assert player.balance("USD") == "100.00"
    clock.advance(hours=24)
    pay(session(ann), player, "adjust", "-5")
    assert Entry.objects.latest("id").balance == 95_00


def test_play_money_is_not_offered_for_withdrawal(staff, player):
    before = player.balance("FUN")
    page = pay(staff, player, "withdraw", "1", currency="FUN").text
    assert ("Only real money" in page, 'value="FUN"' in page) == (True, False)
    assert player.balance("FUN") == before
