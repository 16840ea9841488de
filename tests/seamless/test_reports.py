import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.operators import isolation
from seamless import staff_actions, watching
from seamless.models import Transfer
from tests.harness.callers import Operator
from tests.harness.office import hire, session
from tests.seamless.busy_day import LOSES, busy_day
from tests.seamless.conftest import lose_request, only, settle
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
        "free_bets": "0.00",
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


@pytest.mark.parametrize("hours", [0.5, 1, 1.0002, 5 * 24])
def test_a_win_is_owed_from_its_round_until_it_is_settled(clock, wallet, ann, stack, hours):
    def owed(moment, more=""):
        query = f"liability?currency=USD&at={moment:%Y-%m-%dT%H:%M:%S.%f}Z{more}"
        return report(Operator.named("acme"), query)[0]["total"]

    stack("Ks Kd Kc")
    wallet.answer = only("win", lose_request)
    ann.red_dog("1", currency="USD").expect(201)
    won, tick = clock.now, timedelta.resolution
    clock.advance(hours=hours)
    settle()
    win = Transfer.objects.get(kind="win")
    assert win.state == ("stuck" if hours > 72 else "owed")
    assert session(hire("cashier")).get("/admin/?currency=USD").context["owed"] == 12_00

    staff_actions.settle(win.id, by="test", reason="Paid by the cashier")
    moments = won, won + tick, clock.now, clock.now + tick
    assert [owed(it) for it in moments] == ["0.00", "12.00", "12.00", "0.00"]
    assert owed(clock.now, "&test_players=only") == "0.00"


@pytest.mark.only_on("sqlite")
def test_what_is_owed_is_found_without_reading_old_transfers(day, staff):
    """SQLite keeps no statistics, so it is the likelier to choose a scan."""
    with CaptureQueriesContext(connection) as queries:
        report(day.acme, "liability?at=2027-02-01")
        staff.get("/admin/?currency=USD")
        with isolation.confined_to("acme"):
            watching.watch_all(datetime.now(UTC))
    reads = [it["sql"] for it in queries if "seamless_transfer" in it["sql"]]
    explain = connection.cursor().execute
    steps = [it[3] for sql in reads for it in explain(f"EXPLAIN QUERY PLAN {sql}")]
    assert any("transfer_that_took_long" in it for it in steps)
    slow = r"\((operator_id=|created_at<)\?\)|SCAN (seamless_transfer|U0)(?!.*unsettled)"
    assert [it for it in steps if re.search(slow, it)] == []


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
    assert usd("liability", "balances", "in_transit", "total") == [("0.00", "10.00", "10.50")]
    assert usd("cashier", "kind") == []
    dashboard = staff.get("/admin/?currency=USD").context
    assert (dashboard["owed"], dashboard["revenue"]) == (10_50, -9_50)

    reference = str(day.won[0].id_provider)
    fed = day.acme.get("operator/ledger?limit=200").expect(200)["results"]
    assert [it["kind"] for it in fed if it["reference"] == reference] == ["transfer"]
    assert day.acme.everything(f"operator/payments?reference={reference}") == []
    for route in ("reversals", "cancellations"):
        refused = day.acme.post(f"operator/{route}", reference=reference)
        assert refused.refusal == (400, "does_not_exist", "reference")
    refused = day.acme.deposit(day.ann, 1, currency="FUN", reference=reference)
    assert refused.refusal == (409, "idempotency_conflict", "reference")
