"""Asking for a report in the admin, and the file that comes back."""

from datetime import UTC, datetime

from backoffice.reports import form
from backoffice.reports.catalogue import DIFFERENCES, REPORTS
from tests.harness.office import hire, session
from wallets import payments
from wallets.tasks import seal_ledger


def test_a_file_is_named_after_its_period_and_zone(operator, player, clock):
    clock.now = datetime(2027, 3, 4, 5, 6, 7, tzinfo=UTC)
    january = "from=2027-01-01&to=2027-02-01"
    for query, name in {
        f"close?{january}&time_zone=europe/london": "close_2027-01-01_to_2027-02-01_Europe-London",
        f"games?{january}&time_zone=Etc/GMT%2B5": "games_2027-01-01_to_2027-02-01_Etc-GMT+5",
        "cashier?to=2027-01-01T18:30&currency=usd": "cashier_USD_start_to_2027-01-01T183000_UTC",
        "events?from=2027-01-01": "events_2027-01-01_to_2027-03-04T050607_UTC",
        "liability?at=2027-01-31T15:00Z&time_zone=Asia/Tokyo": "liability_at_2027-02-01_Asia-Tokyo",
        "returns?time_zone=utc": "returns_start_to_2027-03-04T050607_UTC",
        f"statement?{january}&player={player.id}&currency=FUN": (
            f"statement_{player.id}_FUN_2027-01-01_to_2027-02-01_UTC"
        ),
    }.items():
        answer = operator.get(f"operator/reports/{query}&format=csv")
        assert answer.headers["Content-Disposition"] == f'attachment; filename="{name}.csv"'


def test_the_close_splits_its_reversals(operator, player, clock):
    clock.now = datetime(2027, 1, 31, tzinfo=UTC)
    for amount, reference in ((100, "kept"), (30, "in"), (2, "late")):
        operator.deposit(player, amount, reference=reference).expect(201)
    operator.withdraw(player, 7, reference="out").expect(201)
    for reference in ("in", "out"):
        payments.reverse(reference, by="test", operator="house")
    clock.advance(days=1)
    payments.reverse("late", by="test", operator="house")
    seal_ledger()

    query = "from=2027-01-01&to=2027-02-01&currency=USD"
    (close,) = operator.everything(f"operator/reports/close?{query}")
    assert close["reversals"] == "-23.00"
    assert list(close.items())[14:16] == [
        ("reversed_deposits", "-30.00"),
        ("reversed_withdrawals", "7.00"),
    ]
    page = session(hire("cashier")).get(f"/admin/reports/close/?{query}").text
    order = ">Reversals<", "which reversed deposits", "which reversed withdrawals", ">Adjustments<"
    assert sorted(order, key=page.index) == list(order)


def test_every_input_of_a_report_has_a_box():
    inputs = {name for report in (*REPORTS, DIFFERENCES) for name in report.query().fields}
    assert inputs - {"format", "limit", "cursor", "operator"} == set(form.LABELS)


def test_the_form_picks_dates_and_times_and_speaks_in_staffs_words(operator, player, clock):
    for hour in (9, 11):
        clock.now = datetime(2027, 1, 1, hour, tzinfo=UTC)
        operator.deposit(player, hour).expect(201)
    staff = session(hire("cashier"))

    def show(**query):
        return staff.get("/admin/reports/cashier/", {"from": "2027-01-01"} | query)

    page = show(from_time="10:00", to="", to_time="")
    assert [str(row.amount) for row in page.context["rows"]] == ["11.00"]
    assert 'type="date" id="from" name="from" value="2027-01-01"' in page.text
    assert 'name="from_time" value="10:00"' in page.text
    assert '"box" id="to" name="to" value="2027-02-01T10:00Z"' in show(to="2027-02-01T10:00Z").text
    assert "End, not included: The end must come after the start." in show(to="2027-01-01").text
    assert "End, not included: Give a date" in show(to_time="10:00").text
