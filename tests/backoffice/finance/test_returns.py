from datetime import UTC, datetime

import pytest

from backoffice.reports import players
from odds import tasks
from odds.models import Bookmark, PeriodTally, Tally
from tests.backoffice.finance.conftest import LOSES, WINS, report, run_jobs
from tests.harness.callers import BACCARAT, RED_DOG


def at(clock, text):
    clock.now = datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def two_days(clock, house, play, stack):
    """Midnight in India is 18:30 UTC."""
    at(clock, "2027-01-31T18:29:59")
    ada, bob, tester = (house.new_player(it, test=it == "test") for it in ("ada", "bob", "test"))
    for player in (ada, bob, tester):
        house.deposit(player, 100).expect(201)
    play(ada, 1, WINS)
    at(clock, "2027-01-31T18:30")
    play(ada, 2)
    play(ada, 2, table="red-dog-white-high")
    at(clock, "2027-02-01T10:00")
    play(bob, 4, WINS)
    play(tester, 5)
    stack("9s 2d Kc 3h")
    bob.deal(("banker", 1), table=BACCARAT, currency="USD").expect(201)
    run_jobs()
    return ada, bob


def red_dog(house, query):
    (row,) = (it for it in report(house, "returns", query)["results"] if it["game"] == "red-dog")
    return [row[it] for it in ("rounds", "stakes", "payouts", "actual_return", "active_players")]


def test_a_period_has_the_rounds_that_were_dealt_in_it(house, two_days):
    india = "time_zone=Asia/Kolkata"
    assert red_dog(house, "from=2027-01-01&to=2027-02-01") == [3, "5.00", "2.00", "40.00", 1]
    assert red_dog(house, f"to=2027-02-01&{india}") == [1, "1.00", "2.00", "200.00", 1]
    assert red_dog(house, f"from=2027-02-01&{india}") == [4, "13.00", "8.00", "61.54", 3]
    day = f"from=2027-02-01&to=2027-02-02&{india}&test_players=exclude"
    assert red_dog(house, day) == [3, "8.00", "8.00", "100.00", 2]
    assert report(house, "returns", "from=2027-03-01")["results"] == []


def test_all_periods_together_are_the_alarms_totals(house, two_days):
    ever = report(house, "returns", "from=2020-01-01")["results"]
    assert [it | {"active_players": None} for it in ever] == report(house, "returns")["results"]
    assert [(it["game"], it["active_players"]) for it in ever] == [("red-dog", 3), ("baccarat", 1)]
    assert ever[1]["theoretical_return"] == "98.94"


def test_a_period_that_is_not_counted_is_refused(house, two_days, play, clock, staff):
    assert house.get("operator/reports/returns?to=2027-02-01T10:07").refusal[::2] == (400, "to")
    play(two_days[0], 1)
    assert red_dog(house, "from=2027-02-01")[0] == 2
    clock.advance(minutes=16)
    assert house.get("operator/reports/returns?from=2027-02-01").refusal[1] == "not_counted_yet"
    for page in ("/admin/", "/admin/reports/returns/?from=2027-02-01"):
        assert "have yet to count" in staff.get(page).text
    assert red_dog(house, "to=2027-02-01")[0] == 3
    run_jobs()
    assert red_dog(house, "from=2027-02-01")[0] == 3


def test_rounds_from_before_an_upgrade_are_put_in_periods_once(house, two_days, stack, monkeypatch):
    ada = two_days[0]
    stack(LOSES)
    left_open = ada.red_dog(3, currency="USD").expect(201)
    run_jobs()
    PeriodTally.objects.all().delete()
    Bookmark.objects.update(backlog=Bookmark.objects.get().position)
    assert house.get("operator/reports/returns?from=2020-01-01").refusal[1] == "not_counted_yet"

    ada.finish(left_open)
    monkeypatch.setattr(tasks, "BATCH", 3)
    run_jobs()
    assert red_dog(house, "from=2020-01-01")[:2] == red_dog(house, "")[:2] == [6, "17.00"]
    assert sum(it.rounds for it in Tally.objects.all()) == 7


def test_the_dashboard_draws_revenue_and_the_return_in_its_band(two_days, staff):
    page = staff.get("/admin/?currency=USD")
    bars = page.context["revenue_chart"]
    assert (bars["top"], [day.revenue for day, *_ in bars["days"][-2:]]) == (3_00, [3_00, 2_00])
    chart, _ = page.context["return_charts"]
    assert (chart["game"], str(chart["actual"])) == ("Red Dog", "71.43")
    first, *_, last = (float(it.split(",")[1]) for it in chart["actual_points"].split())
    assert first > last  # The return rose from 40%, and the y axis points down.
    assert f'points="{chart["band_points"]}"' in page.text


def test_players_are_narrowed_to_a_game_or_a_table(house, two_days):
    def stakes(query):
        rows = report(house, "players", query)["results"]
        return {it["username"]: (it["rounds"], it["stakes"]) for it in rows}

    assert stakes("game=baccarat") == {"bob": (1, "1.00")}
    assert stakes("table=red-dog-white-high") == {"ada": (1, "2.00")}
    assert stakes("game=red-dog&to=2027-02-01") == {"ada": (3, "5.00")}
    assert stakes(f"game=baccarat&table={RED_DOG}") == {}
    for attr in ("game", "table"):
        assert house.get(f"operator/reports/players?{attr}=none").refusal[::2] == (400, attr)


def test_players_are_read_at_one_moment(house, two_days, play, clock, monkeypatch):
    def play_on():
        clock.advance(seconds=1)
        play(two_days[1], 1)

    whole, first = report(house, "players")["results"], report(house, "players", "limit=1")
    play_on()
    assert first["results"] + house.everything(first["next"].partition("/api/v1/")[2]) == whole

    export = "operator/reports/players?format=csv"
    before, batch = house.get(export).expect(200), players._batch
    monkeypatch.setattr(players, "BATCH", 1)
    monkeypatch.setattr(players, "_batch", lambda *it: [batch(*it), play_on()][0])
    assert house.get(export).expect(200) == before


def test_a_period_that_has_just_ended_waits_for_its_last_rounds(house, two_days, play, clock):
    at(clock, "2027-02-01T10:14:50")
    play(two_days[0], 1)
    clock.advance(seconds=20)
    assert house.get("operator/reports/returns?to=2027-02-01T10:15").refusal[1] == "not_counted_yet"
