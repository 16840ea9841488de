from datetime import UTC, datetime

import pytest

from tests.harness.callers import Operator
from tests.seamless.busy_day import LOSES, busy_day
from wallets.tasks import seal_ledger


@pytest.fixture
def day(clock, wallet, monkeypatch):
    clock.now = datetime(2027, 1, 31, 23, 30, tzinfo=UTC)
    ann = wallet.launch("100")
    day = busy_day(wallet, ann, monkeypatch)
    day.ann, day.acme = ann, Operator.named("acme")
    return day


def report(operator, query):
    return operator.everything(f"operator/reports/{query}")


def test_the_transfers_report_is_what_the_operators_books_show(day, wallet, clock, operator, staff):
    (row,) = report(day.acme, "transfers")
    assert row == {
        "day": "2027-01-31",
        "operator": "acme",
        "currency": "USD",
        "bet_count": 7,
        "bets": "17.00",
        "win_count": 5,
        "wins": "32.00",
        "rollback_count": 4,
        "bets_rolled_back": "5.00",
        "wins_rolled_back": "10.00",
        "net": "-10.00",
        "owed": "10.00",
        "settled_by_hand": "8.00",
        "confirmed_net": "8.00",
        "given_up_count": 2,
        "given_up_bets": "6.00",
        "unsettled_count": 1,
    }
    assert wallet.balance_of(day.ann) == "92.00"
    assert report(operator, "transfers") == report(day.acme, "transfers?currency=FUN") == []

    clock.advance(hours=1)
    bob = wallet.launch()
    bob.finish(bob.red_dog(currency="USD", client_seed=LOSES).expect(201))

    def nets(query):
        return [(it["day"], it["net"]) for it in report(day.acme, f"transfers?{query}")]

    assert nets("limit=1") == [("2027-01-31", "-10.00"), ("2027-02-01", "1.00")]
    assert nets("time_zone=Europe/Paris") == [("2027-02-01", "-9.00")]
    assert nets("time_zone=Europe/Paris&to=2027-02-01T01:00") == [("2027-02-01", "-10.00")]
    assert nets("test_players=only") == []
    assert day.acme.get("operator/reports/transfers?cursor=x").refusal == (400, "invalid", "cursor")
    text = day.acme.get("operator/reports/transfers?format=csv").expect(200)
    assert text.splitlines()[1].startswith('"2027-01-31","acme","USD",7,17.00,')
    assert len(staff.get("/admin/reports/transfers/?currency=USD").context["rows"]) == 2


def test_the_other_reports_add_up_and_a_transfer_is_no_payment(day, wallet, staff):
    seal_ledger()
    bob = wallet.launch()
    assert bob.red_dog("0.50", currency="USD", client_seed=LOSES).expect(201)["status"] == "open"

    def usd(name, *columns):
        return [tuple(map(it.get, columns)) for it in report(day.acme, f"{name}?currency=USD")]

    assert usd("transfers", "net") == usd("games", "revenue") == [("-9.50",)]
    assert sorted(usd("players", "revenue")) == [("-10.00",), ("0.50",)]
    assert usd("close", "stakes", "payouts", "voids", "transfers", "closing_balances") == [
        ("-17.50", "32.00", "-5.00", "-9.50", "0.00")
    ]
    assert usd("liability", "balances", "total") == [("0.00", "0.50")]
    assert usd("cashier", "kind") == []
    dashboard = staff.get("/admin/?currency=USD").context
    assert (dashboard["owed"], dashboard["revenue"]) == (50, -9_50)

    reference = str(day.won[0].id_provider)
    fed = day.acme.get("operator/ledger?limit=200").expect(200)["results"]
    assert [it["kind"] for it in fed if it["reference"] == reference] == ["transfer"]
    assert day.acme.everything(f"operator/payments?reference={reference}") == []
    for route in ("reversals", "cancellations"):
        refused = day.acme.post(f"operator/{route}", reference=reference)
        assert refused.refusal == (400, "does_not_exist", "reference")
    refused = day.acme.deposit(day.ann, 1, currency="FUN", reference=reference)
    assert refused.refusal == (409, "idempotency_conflict", "reference")
