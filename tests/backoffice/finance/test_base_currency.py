import csv
import io
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from backoffice.models import Rate
from backoffice.reports.catalogue import REPORTS
from casino.event_log.models import Event
from casino.players.models import Player
from play import voids
from tests.backoffice.finance.conftest import WINS, add_currency, report, run_jobs, set_rates
from tests.harness.callers import Operator
from tests.harness.office import do, hire, session, url
from tests.integrations.test_isolation import owe

JANUARY = "from=2027-01-01&to=2027-02-01"


def on(clock, day, hour=12):
    clock.now = datetime(2027, 1, day, hour, tzinfo=UTC)


@pytest.fixture
def month(clock, house, play):
    """Ada loses 3 USD at 0.90, and wins 1 USD at 0.80. Bob loses 500 JPY at 0.00613."""
    on(clock, 10)
    limits = {"white-low": {"minimum": 100, "maximum": 1000}}
    add_currency(house, "JPY", digits=0, limits=limits).expect(200)
    set_rates(house, "2027-01-01", USD="0.90", JPY="0.00613").expect(200)
    set_rates(house, "2027-01-11", USD="0.8").expect(200)
    ada, bob = house.new_player("ada"), house.new_player("bob")
    house.deposit(ada, 100).expect(201)
    house.deposit(bob, 500, currency="JPY").expect(201)
    on(clock, 10, 23)
    play(ada, 3)
    play(bob, 500, currency="JPY")
    play(ada, 5, currency="FUN")
    run_jobs()
    on(clock, 11, 0)
    play(ada, 1, WINS)  # This stays unsealed.
    return ada


@pytest.mark.parametrize(
    "period",
    [JANUARY, "", "from=2027-01-10T20:00&to=2027-01-11T02:00", f"{JANUARY}&time_zone=Asia/Tokyo"],
)
@pytest.mark.parametrize("name", ["games", "players"])
def test_each_day_has_its_own_rate(house, month, name, period):
    page = report(house, name, f"{period}&base=eur")
    by_currency = {it["currency"]: it["in_base"] for it in page["results"]}
    assert by_currency == {
        "USD": {"stakes": "3.50", "payouts": "1.60", "voided": "0.00", "revenue": "1.90"},
        "JPY": {"stakes": "3.07", "payouts": "0.00", "voided": "0.00", "revenue": "3.07"},  # 3.065
        "FUN": None,
    }
    assert page["base"] == {
        "currency": "EUR",
        "totals": {"stakes": "6.57", "payouts": "1.60", "voided": "0.00", "revenue": "4.97"},
        "rates": [
            {"currency": "JPY", "date": "2027-01-01", "rate": "0.00613"},
            {"currency": "USD", "date": "2027-01-01", "rate": "0.9"},
            {"currency": "USD", "date": "2027-01-11", "rate": "0.8"},
        ],
        "missing_rates": [],
    }
    plain = report(house, name, period)
    assert [it | {"in_base": None} for it in page["results"]] == [
        it | {"in_base": None} for it in plain["results"]
    ]
    assert plain.keys() == {"results", "next"}


def test_a_close_adds_up_and_the_next_opens_where_it_closed(house, month, clock):
    clock.now = datetime(2027, 2, 5, tzinfo=UTC)
    set_rates(house, "2027-02-01", USD="0.5").expect(200)
    january = report(house, "close", f"{JANUARY}&base=EUR")["base"]["totals"]
    assert (january["deposits"], january["stakes"], january["payouts"]) == (
        "93.07",
        "-6.57",
        "1.60",
    )
    # The 97 USD that Ada held overnight lost 0.10 each.
    assert (january["closing_balances"], january["exchange_difference"]) == ("78.40", "-9.70")
    february = report(house, "close", "from=2027-02-01&base=EUR")["base"]["totals"]
    assert (february["opening_balances"], february["closing_balances"]) == ("78.40", "49.00")
    for at, owed in (("at=2027-02-01", "78.40"), ("", "49.00")):
        assert report(house, "liability", f"{at}&base=EUR")["base"]["totals"]["total"] == owed


@pytest.mark.parametrize(
    "it", [it for it in REPORTS if it.slug != "events"], ids=lambda it: it.slug
)
def test_every_amount_of_every_report_is_converted(house, month, play, staff, it):
    house.deposit(month, 7, reference="undone").expect(201)
    house.post("operator/reversals", reference="undone").expect(201)
    voided = play(month, 2)
    voids.void(voided["id"], by="test", reason="A test")
    owe(month, voided, booked=True)
    grant = house.give(month, expires_at="2027-01-20").expect(201)
    month.finish(month.free_bet(grant).expect(201))
    month.deal(("bet", 1), table="red-dog-white-low", currency="USD").expect(201)
    run_jobs()
    set_rates(house, "2020-01-01", "GBP", USD=3).expect(200)
    query = f"currency=USD&base=GBP{'&player=ada' * (it.slug == 'statement')}"
    rows = report(house, it.slug, query)["results"]
    for row in rows:
        assert row["in_base"].pop("exchange_difference", "0.00") == "0.00"
        assert row["in_base"] == {name: str(3 * Decimal(row[name])) for name in row["in_base"]}
    assert any(Decimal(figure) for row in rows for figure in row["in_base"].values())

    text = house.get(f"operator/reports/{it.slug}?{query}&format=csv").expect(200)
    for row, line in zip(rows, csv.DictReader(io.StringIO(text)), strict=True):
        assert {name: line[f"{name}_in_base"] for name in row["in_base"]} == row["in_base"]
        assert (line["base"], line["rates"]) == ("GBP", "3 from 2020-01-01")
    page = staff.get(f"/admin/reports/{it.slug}/?{query}").text
    assert "1 USD = 3 GBP from 2020-01-01" in page
    assert ">Total<" in page


def test_a_missing_rate_is_named_and_never_guessed(house, month, staff):
    set_rates(house, "2027-01-01", USD=None).expect(200)
    page = report(house, "games", "base=EUR")
    assert page["base"]["missing_rates"] == [{"currency": "USD", "date": "2027-01-10"}]
    assert page["base"]["totals"] == {
        "stakes": None,
        "payouts": "1.60",
        "voided": "0.00",
        "revenue": None,
    }
    assert report(house, "close", "base=EUR")["base"]["totals"]["exchange_difference"] is None
    for text in (
        house.get("operator/reports/games?base=EUR&format=csv").expect(200),
        staff.get("/admin/reports/games/?base=EUR").text,
    ):
        assert "No rate for USD on 2027-01-10" in text


def test_the_base_needs_no_rate_and_keeps_its_digits(house, month):
    set_rates(house, "2027-01-01", "JPY", USD="150.25", JPY=1).expect(200)
    assert report(house, "games", "base=JPY")["base"]["totals"]["revenue"] == "801"  # 300.5 + 500


def test_a_page_that_lacks_rows_has_no_totals(house, month):
    first = report(house, "cashier", "base=EUR&limit=1")
    second = house.get(first["next"].partition("/api/v1/")[2]).expect(200)
    assert [it["results"][0]["in_base"]["amount"] for it in (first, second)] == ["90.00", "3.07"]
    assert [it["base"]["totals"] for it in (first, second)] == [None, None]


@pytest.mark.parametrize(
    ("day", "base", "rates", "code", "attr"),
    [
        ("2027-02-30", "EUR", {"USD": 1}, "invalid", "date"),
        ("2027-01-01", "FUN", {"USD": 1}, "real_money_only", "base"),
        ("2027-01-01", "E R", {"USD": 1}, "invalid", "base"),
        ("2027-01-01", "EUR", {"USD": 1, "FUN": 1}, "real_money_only", "rates.FUN"),
        ("2027-01-01", "EUR", {"USD": 1, "XXX": 1}, "does_not_exist", "rates.XXX"),
        ("2027-01-01", "EUR", {"USD": 1, "usd": 2}, "duplicate_field", "rates"),
        ("2027-01-01", "EUR", {"USD": 0}, "min_value", "rates.USD"),
        ("2027-01-01", "EUR", {"USD": "0,9"}, "invalid", "rates.USD"),
        ("2027-01-01", "EUR", {"USD": 1e300}, "max_value", "rates.USD"),
        ("2027-01-01", "EUR", {"USD": 1e-19}, "max_decimal_places", "rates.USD"),
        ("2027-01-01", "USD", {"USD": 2}, "invalid", "rates.USD"),
    ],
)
def test_a_bad_rate_is_refused_and_none_is_set(house, day, base, rates, code, attr):
    assert set_rates(house, day, base, **rates).refusal == (400, code, attr)
    assert not Rate.objects.exists()


def test_a_rate_is_kept_exactly_and_each_change_is_logged(house):
    exact = "123456789012.123456789012345678"
    for value in (exact, exact, "100"):
        shown = set_rates(house, "2027-01-01", "eur", usd=value).expect(200)
        assert shown == {"date": "2027-01-01", "base": "EUR", "rates": {"USD": value}}
    assert [it["rate"] for it in house.everything("operator/rates")] == ["100"]
    logged = Event.objects.filter(action="rates_set").order_by("id")
    assert [(it.before, it.after) for it in logged] == [
        ({}, {"USD": exact}),
        ({"USD": exact}, {"USD": "100"}),
    ]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("0,92", "0.92"),
        (" 1.085 ", "1.085"),
        ("64,250.50", "64250.5"),
        ("1,085", None),
        ("0", None),
        ("-1", None),
        ("", None),
    ],
)
def test_staff_type_rates(database, typed, stored):
    form = {"day": "2027-01-01", "base": "eur", "USD": typed, "reason": "January"}
    assert session(hire("cashier")).post(url(Rate, "add"), form).status_code == 403
    manager = session(hire("manager"))
    assert manager.post(url(Rate, "add"), form).status_code == (302 if stored else 200)
    assert Rate.objects.values_list("value", flat=True).first() == stored
    if stored:
        assert "The rate is removed" in do(manager, Rate, Rate.objects.get().pk, "remove").text
        assert not Rate.objects.exists()


def test_the_house_adds_up_brands_at_its_own_rates(house, acme, play, staff):
    for operator, amount, rate in ((house, 1, 2), (acme, 4, 10)):
        player = operator.new_player("ada")
        operator.deposit(player, amount).expect(201)
        play(player, amount)
        set_rates(operator, "2020-01-01", USD=rate).expect(200)

    def revenue(operator, query):
        return report(operator, "games", f"base=EUR&{query}")["base"]["totals"]["revenue"]

    asked = ["", "operator=house", "operator=ACME", "operator=all"]
    assert [revenue(house, it) for it in asked] == ["2.00", "2.00", "8.00", "10.00"]
    assert revenue(acme, "") == revenue(acme, "operator=acme") == "40.00"
    theirs = Player.objects.get(operator="acme")
    text = house.get("operator/reports/statement?operator=acme&player=ada&currency=USD&format=csv")
    assert text.expect(200).count("\n") == 1 + theirs.wallets.get(currency="USD").number

    member = hire("cashier")
    member.operator_id = "acme"
    member.save()
    for client, total in ((staff, "10.00"), (session(member), "40.00")):
        shown = client.get("/admin/reports/games/?base=EUR").context["in_base"]
        assert str(shown["total"].figures["revenue"]) == total

    assert house.get("operator/reports/games?operator=none").refusal[::2] == (400, "operator")
    for key in (acme, Operator.named(scopes=["read"])):
        for slug in ("all", "none", "acme" if key is not acme else "house"):
            assert key.get(f"operator/reports/games?operator={slug}").refusal[1] == "scope_missing"


def test_only_the_house_has_the_scope_brands(acme):
    with pytest.raises(Exception, match="only a key of house"):
        Operator.named("acme", scopes=["brands"])


def test_an_operator_whose_slug_is_all_gets_only_its_own(house):
    house.deposit(house.new_player(), 5).expect(201)
    assert report(Operator.named("all"), "cashier", "operator=all")["results"] == []
