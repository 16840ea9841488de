import csv
import io
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import partial
from uuid import UUID

import pytest
from django.db import connection
from django.db.models import F, Value
from django.test.utils import CaptureQueriesContext

from backoffice.reports import listings, sums
from backoffice.reports.catalogue import REPORTS
from casino.event_log import events
from casino.players import accounts
from casino.players.models import Player
from odds.models import Tally
from odds.tasks import watch_drift
from play import moves, voids
from tests.harness.office import hire, pay, session
from wallets import ledger, totals
from wallets.chain import Movement
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger

JANUARY = "from=2027-01-01&to=2027-02-01&currency=usd"


@pytest.fixture
def won(clock, operator, stack):
    """In January: 100 paid in, 10 paid out, a round that wins 3 and one that is left open."""
    clock.now = datetime(2027, 1, 31, 20, tzinfo=UTC)
    player = operator.new_player("ada")
    stack("2s 3d 4c  Jh 8d 5c")
    operator.deposit(player, 100).expect(201)
    round = player.finish(player.deal(("ante", 1), currency="USD").expect(201))
    seal_ledger()
    operator.withdraw(player, 10).expect(201)
    left = player.deal(("ante", 2), currency="USD").expect(201)
    clock.now = datetime(2027, 2, 1, tzinfo=UTC)
    return player, round, left


def report(operator, name, query):
    return operator.everything(f"operator/reports/{name}?{query}")


def test_january_stays_as_it_was_when_february_voids_its_rounds(operator, won):
    def january():
        ranged = [report(operator, name, JANUARY) for name in ("games", "close", "cashier")]
        return [*ranged, report(operator, "liability", "at=2027-02-01&currency=USD")]

    (game,), (close,), cashier, (liability,) = before = january()
    assert [game[it] for it in ("rounds", "stakes", "payouts", "revenue")] == [
        2,
        "4.00",
        "4.00",
        "0.00",
    ]
    assert (close["closing_balances"], close["closing_in_play"]) == ("90.00", "2.00")
    assert [row["amount"] for row in cashier] == ["100.00", "-10.00"]
    assert liability["total"] == "92.00"
    assert report(operator, "liability", "currency=USD") == [liability]
    for round in won[1:]:
        voids.void(round["id"], by="test", reason="A test")
    assert january() == before
    (close,) = report(operator, "close", "from=2027-02-01&currency=USD")
    assert (close["opening_in_play"], close["closing_in_play"]) == ("2.00", "0.00")
    assert report(operator, "games", "from=2027-02-01")[0]["voids"] == 2


@pytest.mark.parametrize("zone", ["UTC", "asia/tokyo", "America/New_York"])
def test_the_close_agrees_with_the_ledger(operator, won, zone):
    voids.void(won[1]["id"], by="test", reason="A test")
    query = f"{JANUARY}&time_zone={zone}"
    (close,) = report(operator, "close", query)
    entries = report(operator, "statement", f"{query}&player=ADA&limit=2")
    expected = {"UTC": "90.00", "asia/tokyo": "0.00", "America/New_York": "88.00"}[zone]
    assert close["closing_balances"] == expected
    assert sum(Decimal(entry["amount"]) for entry in entries) == Decimal(expected)
    assert sum(map(Decimal, list(close.values())[2:11])) == Decimal(expected)


@pytest.mark.parametrize(
    ("zone", "day", "next_day", "start", "hours"),
    [
        ("Europe/London", "2027-03-28", "2027-03-29", "2027-03-28T00:00Z", 23),
        ("Europe/London", "2027-10-31", "2027-11-01", "2027-10-30T23:00Z", 25),
        ("America/Havana", "2027-03-14", "2027-03-15", "2027-03-14T05:00Z", 23),  # No midnight.
        ("America/Havana", "2027-11-07", "2027-11-08", "2027-11-07T04:00Z", 25),  # Two.
    ],
)
def test_a_day_when_the_clocks_change_is_cut_to_the_microsecond(
    clock, operator, zone, day, next_day, start, hours
):
    start, tick = datetime.fromisoformat(start), timedelta.resolution
    end, clock.now = start + timedelta(hours=hours), start - tick
    player = operator.new_player()
    for clock.now, amount in ((start - tick, 1), (start, 2), (end - tick, 4), (end, 8)):
        operator.deposit(player, amount).expect(201)
    seal_ledger()
    query = f"from={day}&to={next_day}&time_zone={zone}&currency=USD"
    (close,) = report(operator, "close", query)
    figures = [close[it] for it in ("opening_balances", "deposits", "closing_balances")]
    assert figures == ["1.00", "6.00", "7.00"]
    assert [row["amount"] for row in report(operator, "cashier", query)] == ["2.00", "4.00"]


@pytest.mark.parametrize("seconds", [1, 3599.9999, 3600, 3600.0001, 3601.1, 5 * 86400])
def test_a_stake_is_in_play_from_its_deal_to_its_end(clock, operator, stack, monkeypatch, seconds):
    monkeypatch.setattr(sums, "BATCH", 1)
    clock.now = dealt = datetime(2027, 1, 31, 23, 59, 59, 123456, tzinfo=UTC)
    ended, tick = dealt + timedelta(seconds=seconds), timedelta.resolution
    stack("2s 3d 4c  Jh 8d 5c")
    players = [operator.new_player(name) for name in ("ada", "bob", "cy")]
    folded, voided, _ = (it.deal(("ante", 2**n)).expect(201) for n, it in enumerate(players))
    clock.now = ended
    moves.time_out(UUID(players[0].id), UUID(folded["id"]))
    voids.void(voided["id"], by="test", reason="A test")
    moments = (dealt, dealt + tick, ended, ended + tick)
    held = [sums.in_play(moment, totals.TestPlayers.EXCLUDE)["FUN"] for moment in moments]
    assert held == [0, 7_00, 7_00, 4_00]


@pytest.mark.only_on("sqlite")
def test_a_past_period_is_added_up_without_reading_through_the_history(operator, won):
    def steps(name):
        with CaptureQueriesContext(connection) as run:
            report(operator, name, JANUARY)
        reads = [it["sql"] for it in run if it["sql"].startswith("SELECT")]
        explain = connection.cursor().execute
        return [step[-1] for sql in reads for step in explain(f"EXPLAIN QUERY PLAN {sql}")]

    close = "\n".join(steps("close"))
    assert "COVERING INDEX round_that_lasted_long" in close
    assert "SCAN wallets_entry" not in close
    assert "(created_at<?)" not in close
    assert any("COVERING INDEX round_by_time" in step for step in steps("games"))


def test_the_dashboard_and_the_game_report_show_drift(won, staff):
    watch_drift()
    assert "outside the expected" not in staff.get("/admin/").text
    Tally.objects.update(paid=10**9)
    assert "has paid 10000000.00 USD, outside the expected" in staff.get("/admin/").text
    assert "10000000.00" in staff.get("/admin/reports/games/", {"currency": "USD"}).text


def test_sums_outgrow_64_bits(won):
    huge = Entry.objects.annotate(huge=F("amount") * 0 + Value(-(2**62) - 1))
    assert sums.add_up(huge, "huge", "house_account").total() == huge.count() * (-(2**62) - 1)


def test_a_formula_stays_text_and_a_negative_amount_a_number(staff, player, operator, monkeypatch):
    monkeypatch.setattr(listings, "BATCH", 1)
    operator.deposit(player, 9).expect(201)
    pay(staff, player, "adjust", "-5.00", reason="=1+1")
    text = operator.get("operator/reports/cashier?format=csv").expect(200)
    _, adjustment = csv.DictReader(io.StringIO(text))
    assert (adjustment["reason"], adjustment["by"]) == ("'=1+1", "staff:root")
    assert ",-5.00," in text


def test_every_report_opens_in_the_admin_and_as_csv(won, staff):
    for it in REPORTS:
        query = (
            {"player": "ada", "currency": "USD"} if it.slug == "statement" else {"time_zone": ""}
        )
        page = f"/admin/reports/{it.slug}/"
        rows = staff.get(page, query).context["rows"]
        assert (
            len(b"".join(staff.get(page, query | {"format": "csv"})).splitlines()) == len(rows) + 1
        )


@pytest.mark.parametrize("slug", [it.slug for it in REPORTS])
def test_an_export_holds_nothing_open_between_chunks(committed, player, monkeypatch, slug):
    staff = session(hire("manager"))
    monkeypatch.setattr(listings, "BATCH", 200)
    with accounts.locked(player.id):
        deposits = [Movement("deposit", 1, ledger.CASHIER, reference=str(n)) for n in range(700)]
        ledger.post(Wallet.objects.get(currency="FUN"), deposits, now=datetime.now(UTC))
        for _ in deposits:
            events.record("a_test", by="test", operator="house")
    query = {"player": player.id, "currency": "FUN"} if slug == "statement" else {}
    export = partial(staff.get, f"/admin/reports/{slug}/", query | {"format": "csv"})
    chunks = []
    for chunk in export():
        assert not connection.in_atomic_block
        connection.close()  # This would break any cursor.
        chunks.append(chunk)
    assert b"".join(chunks) == b"".join(export())


def test_a_listing_takes_more_players_than_a_batch_holds(operator):
    names = [f"p{n}" for n in range(listings.BATCH + 1)]
    players = Player.objects.bulk_create(
        Player(operator_id="house", username=it, username_key=it) for it in names
    )
    for player in players:
        with accounts.locked(player.id):
            deposit = Movement("deposit", 1, ledger.CASHIER, reference=player.username)
            wallet = Wallet.objects.create(player=player, currency_id="USD")
            ledger.post(wallet, [deposit], now=datetime.now(UTC))
            events.record("a_test", by="test", player_id=player.id)
    for query in ("cashier?currency=USD", "events?action=a_test"):
        text = operator.get(f"operator/reports/{query}&format=csv").expect(200)
        assert [row["username"] for row in csv.DictReader(io.StringIO(text))] == names


def test_the_dashboard_keeps_play_money_apart(won, staff):
    assert staff.get("/admin/").context["owed"] == 92_00
    assert staff.get("/admin/").context["chart"]["top"] == 4_00
    assert staff.get("/admin/?currency=FUN").context["owed"] == 1000_00


@pytest.mark.parametrize(
    ("query", "attr"),
    [
        ("from=01/02/2027", "from"),
        ("from=2027-01-01&to=2027-01-01", "to"),
        ("from=2027-10-31T01:30&time_zone=Europe/London", "from"),
        ("to=20271031T0130&time_zone=Europe/London", "to"),
        ("time_zone=Mars", "time_zone"),
        ("currency=EUR", "currency"),
        ("format=csv&cursor=" + "9" * 30, "cursor"),
    ],
)
def test_a_bad_query_is_refused_by_name(operator, query, attr):
    assert operator.get(f"operator/reports/cashier?{query}").refusal[::2] == (400, attr)
