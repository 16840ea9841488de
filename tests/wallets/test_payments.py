import pytest

from tests.harness.callers import Player
from wallets import ledger


def test_deposit_and_withdraw(player, operator):
    deposit = operator.deposit(player, "25.50", reference="in").expect(201)
    withdrawal = operator.withdraw(player, 25.5, reference="out").expect(201)
    assert player.statement("USD") == [deposit, withdrawal]
    assert [(it["kind"], it["amount"], it["balance"]) for it in (deposit, withdrawal)] == [
        ("deposit", "25.50", "25.50"),
        ("withdrawal", "-25.50", "0.00"),
    ]
    assert deposit["house_account"] == "cashier"
    assert operator.withdraw(player, "0.01").refusal == (409, "insufficient_funds", None)
    assert operator.everything(f"operator/players/{player.id}/wallets") == player.everything(
        "wallets"
    )


def test_play_money_cannot_be_withdrawn(player, operator):
    before = player.standing()
    for dry_run in (True, False):
        refused = operator.withdraw(player, 1, currency="FUN", dry_run=dry_run)
        assert refused.refusal == (400, "real_money_only", "currency")
    assert player.standing() == before


def test_a_payment_sent_again_answers_with_the_first_entry(player, operator):
    first = operator.deposit(player, 5, reference="12").expect(201)
    operator.withdraw(player, 5, reference="out").expect(201)
    operator.amend(player, status="blocked").expect(200)
    again = operator.deposit(player, "5.00", currency="usd", reference=12)
    assert (again.expect(201), again.headers["Idempotent-Replayed"]) == (first, "true")
    operator.withdraw(player, 5, reference="out").expect(201)
    assert player.balance("USD") == "0.00"


def test_a_reference_is_unique_across_players_and_routes(player, operator):
    operator.deposit(player, 5, reference="r").expect(201)
    for changed in (
        operator.deposit(player, 6, reference="r"),
        operator.deposit(player, 5, reference="r", currency="FUN"),
        operator.deposit(Player.register(), 5, reference="r"),
        operator.withdraw(player, 5, reference="r"),
    ):
        assert changed.refusal == (409, "idempotency_conflict", "reference")


def test_a_dry_run_judges_and_moves_nothing(player, operator):
    before = player.standing()
    rehearsed = operator.deposit(player, 5, reference="r", dry_run=True).expect(200)
    assert (rehearsed["dry_run"], rehearsed["balance"]) == (True, "5.00")
    assert operator.withdraw(player, 5, dry_run=True).refusal == (409, "insufficient_funds", None)
    assert player.standing() == before
    operator.deposit(player, 7, reference="r").expect(201)


def test_a_payment_is_reversed_once(player, operator):
    deposit = operator.deposit(player, 5, reference="r").expect(201)
    operator.withdraw(player, 1, reference="out").expect(201)
    assert operator.post("operator/reversals", reference="r").refusal[1] == "insufficient_funds"
    player.post("me/exclusions", indefinite=True).expect(201)
    assert operator.post("operator/reversals", reference="out").expect(201)["amount"] == "1.00"

    reversal = operator.post("operator/reversals", reference="r").expect(201)
    assert (reversal["kind"], reversal["amount"]) == ("reversal", "-5.00")
    assert reversal["reverses"] == deposit["id"]
    assert operator.post("operator/reversals", reference="r").expect(201) == reversal
    deposit["reversed_by"] = reversal["id"]
    assert operator.deposit(player, 5, reference="r").expect(201) == deposit
    assert operator.everything("operator/payments?reference=r") == [reversal, deposit]
    assert player.balance("USD") == "0.00"


def test_an_unknown_reference(operator):
    refused = operator.post("operator/reversals", reference="r")
    assert refused.refusal == (400, "does_not_exist", "reference")
    assert operator.everything("operator/payments?reference=r") == []
    assert operator.get("operator/payments").refusal == (400, "required", "reference")


@pytest.mark.parametrize("amount", ["10000000000000.01", "92233720368547758.07", "9" * 30])
def test_an_amount_too_large_for_any_balance(player, operator, amount):
    assert operator.deposit(player, amount).refusal == (400, "max_value", "amount")


def test_a_deposit_that_would_overflow_the_balance(player, operator):
    operator.deposit(player, "10000000000000.00").expect(201)
    assert operator.deposit(player, "0.01").refusal == (409, "balance_too_large", "amount")


def test_a_deposit_that_would_overflow_the_running_totals(player, operator, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_TOTAL", 1000)
    operator.deposit(player, 10).expect(201)
    operator.withdraw(player, 10).expect(201)
    assert operator.deposit(player, 1).refusal == (409, "balance_too_large", "amount")
