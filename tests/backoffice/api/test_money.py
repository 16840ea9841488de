"""Adjustments, voids and cancellations by an operator's key."""

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from backoffice import approvals
from backoffice.models import MoneyRequest
from casino.event_log.models import Event
from casino.operators import api_keys, models
from casino.outbox import OperatorEvent
from casino.players import tokens
from casino.refusals import Forbidden
from tests.audit.splits import full_audit
from tests.harness.callers import Operator
from tests.harness.office import do, hire, session, url
from tests.wallets.test_limits import LOSES, WINS
from wallets.tasks import seal_ledger

REPLAYED = "Idempotent-Replayed"


def adjust(key, player, amount, **fields):
    return key.pay("adjustments", player, amount, **{"reason": "Goodwill"} | fields)


def void(key, round):
    return key.post(f"operator/rounds/{round['id']}/voids", reason="A fault")


def decide(member, waiting, *, approve=True):
    request = MoneyRequest.objects.get(pk=waiting["id"])
    return approvals.decide(request, member, approve=approve, reason="Checked")


def findings():
    seal_ledger()
    return full_audit().findings


def test_an_adjustment_goes_either_way_once_and_is_logged(acme):
    player = acme.new_player()
    made = adjust(acme, player, "12.50", reference="a")
    entry, again = made.expect(201), adjust(acme, player, 12.5, reference="a")
    assert (entry["kind"], entry["amount"], entry["reference"]) == ("adjustment", "12.50", "a")
    assert (again.expect(201), REPLAYED in made.headers) == (entry, False)
    assert again.headers[REPLAYED] == "true"
    assert adjust(acme, player, "-2.50").expect(201)["balance"] == "10.00"

    event = Event.objects.get(action="adjustment", subject="a")
    assert (event.actor, event.reason) == (models.OperatorKey.objects.get().actor, "Goodwill")
    assert OperatorEvent.objects.filter(type="payment.made").count() == 2
    assert not findings()


def test_a_refused_adjustment_changes_nothing_and_keeps_its_reference_free(acme, house):
    player, cashier = acme.new_player(), Operator.named("acme", scopes=["money"])
    acme.deposit(player, 5, reference="d").expect(201)
    models.Operator.objects.filter(slug="acme").update(currencies=["EUR"])
    for answer, refusal in [
        (adjust(acme, player, "-0.00"), (400, "min_value", "amount")),
        (adjust(acme, player, "-0.001"), (400, "max_decimal_places", "amount")),
        (adjust(acme, player, "-1" + "0" * 30), (400, "max_value", "amount")),
        (adjust(acme, player, 1, reason=" "), (400, "blank", "reason")),
        (adjust(acme, player, 1, currency="FUN"), (400, "currency_not_offered", "currency")),
        (adjust(acme, player, 5, reference="d"), (409, "idempotency_conflict", "reference")),
        (adjust(acme, player, -6, reference="r"), (409, "insufficient_funds", None)),
        (adjust(cashier, player, 1), (403, "scope_missing", None)),
        (adjust(house, player, 1), (404, "not_found", None)),
    ]:
        assert answer.refusal == refusal
    assert not MoneyRequest.objects.exists()
    assert adjust(acme, player, 1, reference="r").expect(201)["balance"] == "6.00"


def test_past_the_threshold_it_waits_for_staff(acme, house, ann):
    player = acme.new_player()
    answer = adjust(acme, player, 500, reference="a")
    waiting, place = answer.expect(202), answer.headers["Location"].partition("/api/v1/")[2]
    assert (waiting["status"], waiting["amount"], waiting["subject"]) == ("waiting", "500.00", "a")
    assert adjust(Operator.named("acme"), player, 500, reference="a").expect(202) == waiting
    assert adjust(acme, player, 5, reference="a").refusal[1] == "idempotency_conflict"
    assert adjust(acme, player, -500).refusal[1] == "insufficient_funds"
    assert acme.everything("operator/money-requests?status=waiting") == [waiting]
    assert (house.get(place).status, house.everything("operator/money-requests")) == (404, [])
    assert player.statement("USD") == []
    assert not OperatorEvent.objects.filter(type="payment.made").exists()
    assert not findings()

    office = session(ann)
    assert "the key tests of acme" in office.get(url(MoneyRequest, "changelist")).text
    do(office, MoneyRequest, waiting["id"], "approve")
    assert acme.get(place).expect(200)["status"] == "done"
    assert adjust(acme, player, 500, reference="a").expect(201) == player.statement("USD")[0]
    assert player.balance("USD") == "500.00"
    assert not findings()


def test_the_daily_amount_is_the_operators_and_not_the_keys(acme, house, ann, clock):
    ours, theirs, second = house.new_player(), acme.new_player(), Operator.named("acme")
    adjust(acme, theirs, 60, reference="a").expect(201)
    models.OperatorKey.objects.filter(digest=tokens.digest(acme.token)).update(revoked_at=clock.now)
    adjust(second, theirs, 60, reference="a").expect(201)
    adjust(second, theirs, -40).expect(201)
    adjust(second, theirs, "0.01", reference="b").expect(202)
    adjust(second, theirs, 5000, currency="FUN").expect(201)
    adjust(house, ours, 100, reference="b").expect(201)
    clock.advance(hours=24)
    adjust(second, theirs, 100).expect(201)
    assert not findings()


@pytest.mark.parametrize("outcome", ["declined", "key revoked", "cancelled"])
def test_a_request_that_is_not_carried_out_says_why(acme, ann, outcome):
    player = acme.new_player()
    waiting = adjust(acme, player, 500, reference="a").expect(202)
    if outcome == "key revoked":
        models.OperatorKey.objects.update(revoked_at=timezone.now())
    key = Operator.named("acme")
    if outcome == "cancelled":
        key.post("operator/cancellations", reference="a").expect(201)
    decide(ann, waiting, approve=outcome != "declined")

    shown = key.get(f"operator/money-requests/{waiting['id']}").expect(200)
    again = adjust(key, player, 500, reference="a")
    assert (shown["status"], shown["refusal"], again.status == 202 or again.refusal[1]) == {
        "declined": ("declined", "", "request_declined"),
        "key revoked": ("refused", "tests may no longer ask for it.", True),
        "cancelled": ("refused", "This payment has been cancelled.", "payment_cancelled"),
    }[outcome]
    assert player.balance("USD") == "0.00"
    assert not findings()


def test_whoever_made_a_key_cannot_approve_what_it_asks_for(ann, player):
    bob = hire("manager", "bob")
    ann.user_permissions.add(Permission.objects.get(codename="add_operatorkey"))
    key = Operator(api_keys.create("mine", scopes=["manage"], by="staff:ann", operator="house"))
    api_keys.approve(models.OperatorKey.objects.get(), bob, reason="Fine")
    waiting = adjust(key, player, 500).expect(202)
    with pytest.raises(Forbidden, match="a key that you made"):
        decide(ann, waiting)
    assert decide(bob, waiting).status == "done"


def test_the_audit_finds_a_request_that_the_event_log_gives_to_another_key(acme):
    adjust(acme, acme.new_player(), 5).expect(201)
    models.OperatorKey.objects.update(name="someone else")
    assert "does not agree with the event log on the adjustment" in str(findings())


def test_a_void_shows_what_it_undid(acme, house, stack):
    stack(WINS)
    player = acme.new_player()
    acme.deposit(player, 10).expect(201)
    round = player.deal(("pairplus", 3), currency="USD").expect(201)
    assert (round["void"], void(house, round).status) == (None, 404)
    acme.withdraw(player, 13, reference="w").expect(201)
    assert void(acme, round).refusal[1] == "insufficient_funds"
    acme.post("operator/reversals", reference="w").expect(201)

    first, again = void(acme, round), void(acme, round)
    voided, statement = first.expect(201), player.statement("USD")
    assert voided["void"] == {"at": statement[-1]["created_at"], "staked": "3.00", "paid": "6.00"}
    assert voided == again.expect(201) == player.get(f"rounds/{round['id']}").expect(200)
    assert (REPLAYED in first.headers, REPLAYED in again.headers) == (False, True)
    assert (voided["status"], player.balance("USD")) == ("void", "10.00")
    assert {it["id"]: it["reversed_by"] for it in statement if it["reversed_by"]} == {
        it["reverses"]: it["id"] for it in statement if it["reverses"]
    }


def test_a_large_void_waits(acme, ann):
    player = acme.new_player()
    acme.deposit(player, 10).expect(201)
    adjust(acme, player, 100).expect(201)
    round = player.deal(("ante", 1), currency="USD").expect(201)
    waiting = void(acme, round).expect(202)
    assert (waiting["kind"], void(acme, round).expect(202)) == ("void", waiting)
    shown = player.get(f"rounds/{round['id']}").expect(200)
    assert (shown["status"], shown["fairness"]["server_seed"]) == ("open", None)
    decide(ann, waiting)
    assert void(acme, round).expect(201)["void"]["paid"] == "0.00"
    assert player.balance("USD") == "110.00"
    assert not findings()


def test_a_cancellation_reverses_a_payment_or_refuses_it_when_it_comes(acme, house, stack):
    def cancel(reference):
        return acme.post("operator/cancellations", reference=reference)

    player = acme.new_player()
    early = cancel("late")
    assert early.expect(201) == {"reference": "late", "reversal": None}
    assert (REPLAYED in early.headers, REPLAYED in cancel("late").headers) == (False, True)
    assert acme.deposit(player, 5, reference="late").refusal[:2] == (409, "payment_cancelled")
    house.deposit(house.new_player(), 5, reference="late").expect(201)

    paid = acme.deposit(player, 5, reference="d").expect(201)
    reversal = cancel("d").expect(201)["reversal"]
    assert (paid["reversed_by"], cancel("d").expect(201)["reversal"]) == (None, reversal)
    reversed = paid | {"reversed_by": reversal["id"]}
    assert acme.everything("operator/payments?reference=d") == [reversal, reversed]
    assert acme.deposit(player, 5, reference="d").expect(201) == reversed

    stack(LOSES)
    acme.deposit(player, 1, reference="spent").expect(201)
    player.deal(("pairplus", 1), currency="USD").expect(201)
    assert cancel("spent").refusal[1] == "insufficient_funds"
    assert player.balance("USD") == "0.00"
