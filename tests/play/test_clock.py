"""The clock is put back. Order comes from counters, and players stay protected."""

import csv
import io
import time
from datetime import timedelta

import pytest

from audit.models import Finding
from audit.tasks import audit_new
from backoffice.reports import listings
from casino.event_log.models import Event
from casino.ids import uuid7
from casino.players import models, tokens
from games.models import Round, Table
from play import voids
from tests.audit.splits import full_audit
from tests.harness.callers import PASSWORD
from tests.harness.office import url
from tests.wallets.test_limits import LIMIT_REACHED, LOSES, limit
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger


@pytest.fixture(autouse=True)
def clocks(clock, monkeypatch, stack):
    """The system's clock follows Django's. Tokens outlast the test, and every bet loses."""
    monkeypatch.setattr(time, "time", lambda: clock.now.timestamp())
    monkeypatch.setattr(time, "time_ns", lambda: int(clock.now.timestamp() * 10**9))
    monkeypatch.setitem(tokens.LIFETIMES, models.Token.Kind.BEARER, timedelta(days=999))
    stack(LOSES)


@pytest.fixture
def dealt(clock, player):
    """The ids of a round from before the clock went back, and of five from after."""
    ids = [player.deal(("pairplus", 5)).expect(201)["id"]]
    clock.advance(hours=-1)
    return ids + [player.deal(("pairplus", "0.10")).expect(201)["id"] for _ in range(5)]


def test_an_id_can_be_made_to_follow_another(clock):
    ids = [uuid7()]
    clock.advance(hours=-1)
    for _ in range(5000):  # More than one millisecond's fractions.
        ids.append(uuid7(after=ids[-1]))
    assert ids == sorted(set(ids))
    assert {it.version for it in ids} == {7}
    clock.advance(hours=2)
    assert uuid7(after=ids[-1]).int >> 80 == time.time_ns() // 10**6


def test_a_rebet_repeats_the_last_round(player, dealt):
    assert player.deal(rebet=True).expect(201)["staked"] == "0.10"


def test_rounds_are_listed_as_they_were_dealt(player, operator, staff, dealt):
    listed = [
        [it["id"] for it in player.everything("rounds?limit=2")],
        [it["id"] for it in operator.everything(f"operator/rounds?player={player.id}")],
    ]
    for rounds in (
        staff.get(url(Round, "changelist"), {"player": player.id}).context["cl"].result_list,
        staff.get(url(models.Player, "change", player.id)).context["rounds"],
    ):
        listed.append([str(it.id) for it in rounds])
    assert listed == [dealt[::-1]] * 4


def test_statements_keep_their_order(player, operator, staff, dealt, monkeypatch):
    monkeypatch.setattr(listings, "BATCH", 2)
    written = list(Entry.objects.order_by("number").values_list("id", flat=True))
    assert [it["id"] for it in player.statement()] == written
    report = f"operator/reports/statement?player={player.id}&currency=FUN"
    assert [it["id"] for it in operator.everything(f"{report}&limit=3")] == written
    rows = csv.DictReader(io.StringIO(operator.get(f"{report}&format=csv").expect(200)))
    assert [int(it["id"]) for it in rows] == written
    for query in ({}, {"wallet": Wallet.objects.get(currency="FUN").id}):
        page = staff.get(url(Entry, "changelist"), query)
        assert [it.id for it in page.context["cl"].result_list] == written[::-1]


def test_events_are_listed_as_they_happened_unless_filtered_by_time(clock, staff):
    def listed(**query):
        page = staff.get(url(Event, "changelist"), {"q": "clock", **query})
        return [it.action for it in page.context["cl"].result_list]

    for action in ("first", "second"):
        Event.objects.create(
            operator_id="house", action=action, subject="clock", created_at=clock.now
        )
        clock.advance(hours=-1)
    assert listed() == ["second", "first"]
    assert listed(created_at__gte=clock.now.isoformat()) == ["first", "second"]


def test_a_statement_of_a_period_has_just_the_entries_dated_in_it(clock, player, operator, dealt):
    middle = f"{clock.now + timedelta(minutes=30):%Y-%m-%dT%H:%M}"
    clock.advance(hours=2)
    last = player.deal(("pairplus", 1)).expect(201)["id"]

    def rounds(period):
        path = f"operator/reports/statement?player={player.id}&currency=FUN&limit=2&{period}"
        return [it["round"] for it in operator.everything(path)]

    assert rounds(f"from={middle}") == [None, dealt[0], last]
    assert rounds(f"to={middle}") == dealt[1:]


def test_the_interval_between_deals_neither_stretches_nor_lapses(clock, player):
    Table.objects.update(min_deal_interval=10)
    player.deal(("pairplus", 1)).expect(201)
    clock.advance(seconds=-2)  # As between two nodes.
    assert player.deal(("pairplus", 1)).refusal[1] == "deal_too_soon"
    clock.advance(hours=-1)
    for _ in range(2):
        player.deal(("pairplus", 1)).expect(201)
        clock.advance(seconds=9)
        assert "Wait 1 s" in player.deal(("pairplus", 1)).detail
        clock.advance(seconds=1)


@pytest.fixture(params=["deposit", "wager", "loss"])
def spend(request, player, operator):
    """Uses up some of a limit of 5.00 a day."""
    limit(player, request.param, 5)
    if request.param == "deposit":
        return lambda amount: operator.deposit(player, amount, currency="FUN")
    return lambda amount: player.deal(("pairplus", amount))


def test_a_limit_counts_each_entry_for_a_whole_day_and_then_lets_go(clock, spend):
    noon = clock.now
    for minutes, amount in ((0, "3"), (-60, "1.50"), (-20, "0.50")):
        clock.now = noon + timedelta(minutes=minutes)
        spend(amount).expect(201)
    for minutes, too_much in ((-90, "0.10"), (-30, "1.51"), (-10, "2.01")):
        clock.now = noon + timedelta(days=1, minutes=minutes)
        assert spend(too_much).refusal == LIMIT_REACHED
    clock.now = noon + timedelta(days=1)
    spend(5).expect(201)


def test_a_limit_holds_while_the_clock_is_days_behind(clock, spend):
    spend(4).expect(201)
    clock.advance(days=-3)
    assert spend("1.01").refusal == LIMIT_REACHED
    spend(1).expect(201)
    assert spend("0.10").refusal == LIMIT_REACHED


def test_a_deposit_still_counts_when_such_a_clock_is_put_right(clock, player, operator):
    limit(player, "deposit", 5, currency="USD")
    operator.deposit(player, 4).expect(201)
    clock.advance(days=-3)
    operator.deposit(player, 1).expect(201)
    clock.advance(days=3, minutes=1)
    assert operator.deposit(player, "1.01").refusal == LIMIT_REACHED


def test_an_entry_dated_far_ahead_does_not_make_a_limit_add_up_the_days(clock, spend):
    clock.advance(days=365)
    spend(1).expect(201)
    clock.advance(days=-365)
    spend(4).expect(201)
    for _ in range(2):
        clock.advance(days=1)
        spend(5).expect(201)


def test_a_lockout_holds_and_lasts_no_longer(clock, anyone, player, settings):
    settings.RATE_LIMITS = True
    for _ in range(5):
        anyone.post("tokens", username=player.username, password="wrong").expect(401)
    clock.advance(hours=-1)
    locked = anyone.post("tokens", username=player.username, password=PASSWORD)
    assert (locked.status, locked.headers["Retry-After"]) == (429, "900")
    clock.advance(minutes=15)
    anyone.post("tokens", username=player.username, password=PASSWORD).expect(201)


def test_the_books_stay_sound(clock, player, dealt):
    seal_ledger()
    round = player.deal(("ante", 1)).expect(201)
    clock.advance(days=-1)
    player.finish(round)
    voids.void(dealt[0], by="test", reason="A test")
    seal_ledger()
    audit_new()
    assert not Finding.objects.exists()
    report = full_audit()
    assert (report.findings, report.rounds) == ([], 7)
