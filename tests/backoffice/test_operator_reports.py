"""Two operators with a username, an external id and a reference in common, and test players."""

import csv
import io
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from types import SimpleNamespace

import pytest

from backoffice.reports import players
from casino.event_log import events
from casino.event_log.models import Event
from casino.operators.models import Operator as Brand
from casino.operators.models import OperatorKey
from casino.players import tokens
from casino.players.models import Token
from casino.staff.models import Staff
from games.models import TierLimit
from hosting.metrics import Books
from odds import drift
from odds.models import Tally
from odds.tasks import watch_drift
from play import voids
from tests.harness.callers import Operator
from wallets import payments
from wallets.tasks import seal_ledger

MODES = ("exclude", "only", "include")
PLAY = ("rounds", "stakes", "payouts", "voids", "voided", "revenue")
MOVED = ("deposits", "withdrawals", "reversals", "adjustments")
# One whole UTC day, read from the daily totals, and a part of a day at each end.
START, END = "2027-01-01T12:00", "2027-01-03T12:00"
PERIOD = f"from={START}&to={END}"


@pytest.fixture
def brands(database, clock, stack, monkeypatch):
    """Each player does the same, with stakes of 1, 10, 20 or 2: house's, then acme's."""

    def at(day, hour):
        clock.now = datetime(2027, 1, day, hour, tzinfo=UTC)

    monkeypatch.setitem(tokens.LIFETIMES, Token.Kind.BEARER, timedelta(days=9))
    at(1, 0)
    house, acme = Operator.named("house"), Operator.named("acme")
    cast = [
        (key, key.new_player(name, external_id=f"={name}", test=name == "qa"), stake)
        for key, name, stake in [
            (house, "ada", 1),
            (house, "qa", 10),
            (acme, "ada", 20),
            (acme, "qa", 2),
        ]
    ]
    TierLimit.objects.update(maximum=10_000)
    stack("2s 3d 4c  Jh 8d 5c")
    for key, player, stake in cast:
        at(1, 6)
        key.deposit(player, stake * 100).expect(201)
        before = player.deal(("ante", stake), currency="USD").expect(201)
        at(2, 6)
        player.finish(before)  # Its PLAY bet is in the period, and the round is not.
        key.deposit(player, stake, reference=player.username).expect(201)
        undone = player.deal(("pairplus", stake), currency="USD").expect(201)
        seal_ledger()
        voids.void(undone["id"], by="test", reason="A test")
        at(3, 6)
        key.withdraw(player, stake).expect(201)
        player.deal(("ante", stake), currency="USD").expect(201)
    at(1, 18)  # The clock is set back.
    cast[0][1].red_dog(1, currency="FUN").expect(201)
    payments.reverse("qa", by="test", operator="acme", reason="A test")
    at(4, 0)
    return SimpleNamespace(house=house, acme=acme, ids=[player.id for _, player, _ in cast])


def from_csv(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\N{BYTE ORDER MARK}"))))


def total(rows, *columns):
    return Counter({it: sum(Decimal(row[it]) for row in rows) for it in columns})


def test_every_view_of_the_books_adds_up(brands, staff, monkeypatch):
    monkeypatch.setattr(players, "BATCH", 2)
    readers = {
        "house": lambda path: brands.house.everything(f"operator/reports/{path}"),
        "acme": lambda path: from_csv(
            brands.acme.get(f"operator/reports/{path}&format=csv").expect(200)
        ),
        "all": lambda path: from_csv(
            b"".join(staff.get("/admin/reports/" + path.replace("?", "/?format=csv&"))).decode()
        ),
    }
    stakes = {"house": (1, 10, 11), "acme": (20, 2, 22), "all": (21, 12, 33)}
    closes = {}
    for who, read in readers.items():
        for mode, stake in zip(MODES, stakes[who], strict=True):
            choice = "currency=USD" + ("" if mode == "include" else f"&test_players={mode}")
            (close,) = read(f"close?{PERIOD}&{choice}")
            close = closes[who, mode] = total([close], *list(close)[2:])
            assert (close["opening_balances"], close["stakes"]) == (99 * stake, -3 * stake)
            assert sum(list(close.values())[:9]) == close["closing_balances"]

            games = total(read(f"games?{PERIOD}&{choice}"), *PLAY)
            assert games == total(read(f"players?{PERIOD}&{choice}&limit=1"), *PLAY)
            assert games["rounds"] == 2 * games["voids"] > 0
            assert games["revenue"] == -(close["stakes"] + close["payouts"] + close["voids"])

            (held,) = read(f"liability?at={END}&{choice}")
            assert Decimal(held["balances"]) == close["closing_balances"]
            assert Decimal(held["in_play"]) == close["closing_in_play"] == stake
            paid = total(read(f"cashier?{PERIOD}&{choice}"), "amount")["amount"]
            assert paid == sum(close[it] for it in MOVED)

    for column in closes["all", "include"]:
        figure = {key: close[column] for key, close in closes.items()}
        for who in readers:
            assert figure[who, "exclude"] + figure[who, "only"] == figure[who, "include"]
        for mode in MODES:
            assert figure["house", mode] + figure["acme", mode] == figure["all", mode]

    dashboard = staff.get("/admin/?currency=USD").context
    real = closes["all", "include"]
    assert dashboard["owed"] == 100 * (real["closing_balances"] + real["closing_in_play"])
    (metric,) = [it for it in Books().collect() if it.name == "casino_stakes_minor_units"]
    assert metric.samples[-1].value == 4 * 33_00


def test_listings_tell_namesakes_apart(brands, staff):
    acme, (house_ada, house_qa, ada, qa) = brands.acme, brands.ids
    assert acme.everything(f"operator/reports/players?{PERIOD}&test_players=exclude") == [
        {"player": ada, "external_id": "=ada", "username": "ada"}
        | {"currency": "USD", "play_money": False, "rounds": 2, "stakes": "60.00"}
        | {"payouts": "200.00", "voids": 1, "voided": "-100.00", "revenue": "-40.00"}
        | {"test": False, "operator": "acme"}
    ]
    rows = brands.house.everything("operator/reports/players?limit=1")
    assert [(it["player"], it["currency"]) for it in rows] == sorted(
        [(house_ada, "FUN"), (house_ada, "USD"), (house_qa, "USD")]
    )
    export = acme.get("operator/reports/players?format=csv&test_players=ONLY")
    assert "players_acme_only-test-players_start" in export.headers["Content-Disposition"]
    assert [it["external_id"] for it in from_csv(export.expect(200))] == ["'=qa"]

    page = staff.get("/admin/reports/cashier/?time_zone=utc")
    assert '<option value="include" selected>' in page.text
    shared = [it for it in page.context["rows"] if it.reference in ("ada", "qa")]
    by_key = {(key.operator_id, key.actor): 2 for key in OperatorKey.objects.all()}
    assert Counter((it.operator, it.by) for it in shared) == by_key | {("acme", "test"): 1}
    assert "Several players go by this" in staff.get("/admin/reports/events/?player=ada").text

    Brand.objects.filter(slug="acme").update(currencies=[])
    assert [it["currency"] for it in acme.everything("operator/reports/close?time_zone=utc")] == [
        "USD"
    ]
    for name in ("cashier", "events", "statement?currency=USD&player=ada"):
        path = f"operator/reports/{name}" + ("" if "?" in name else "?time_zone=utc")
        own, foreign = (key.everything(f"{path}&limit=3") for key in (acme, brands.house))
        ids = [str(it["id"]) for it in own]
        assert ids == [it["id"] for it in from_csv(acme.get(f"{path}&format=csv").expect(200))]
        assert {it.get("player", ada) for it in own} - {None} <= {ada, qa}
        assert not {it["id"] for it in own} & {it["id"] for it in foreign}
        theirs, unknown = (acme.get(f"{path}&cursor={it}") for it in (foreign[0]["id"], 10**9))
        assert theirs.expect(400) == unknown.expect(400)
    assert acme.get("operator/reports/players?cursor=7").refusal[::2] == (400, "cursor")
    assert acme.get("operator/reports/games?test_players=no").refusal[::2] == (400, "test_players")

    def asked(key, query):
        return key.get(f"operator/reports/events?{query}")

    Staff.objects.create_user("ann", operator_id="acme")
    for key, theirs, unknown in [
        (acme, f"player={house_ada}", "player=nobody"),
        (acme, "staff=root", "staff=nobody"),
        (brands.house, "staff=ann", "staff=nobody"),
    ]:
        assert asked(key, theirs).expect(400) == asked(key, unknown).expect(400)
    assert asked(acme, "staff=ann").expect(200)["results"] == []
    events.record("a_test", by="staff:root", player_id=ada)
    assert len(asked(acme, "staff=root").expect(200)["results"]) == 1


def test_each_sees_its_own_returns_and_the_alarm_judges_all(brands):
    seal_ledger()
    watch_drift()
    for key, stakes in [(brands.house, (1, 10, 11)), (brands.acme, (20, 2, 22))]:
        for mode, stake in zip(MODES, stakes, strict=True):
            (row,) = key.everything(f"operator/reports/returns?currency=USD&test_players={mode}")
            assert Decimal(row["stakes"]) == 3 * stake

    # Each tally stays inside its own band, and together they leave theirs.
    Tally.objects.update(expected_paid=0, variance=10**12, paid=4 * 10**6)
    assert not any(drift.measure(it).outside for it in Tally.objects.all())
    for name in ("bea", "cy"):
        player = brands.acme.new_player(name)
        brands.acme.deposit(player, 1).expect(201)
        player.deal(("pairplus", 1), currency="USD").expect(201)
        seal_ledger()
        watch_drift()
    (alarm,) = Event.objects.filter(action="drift")
    assert (alarm.operator_id, alarm.after["rounds"]) == ("house", 9)
