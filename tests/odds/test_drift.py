import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from django.db import connection, transaction
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from casino.event_log import models as event_log
from games import builds
from games.engine import shuffle
from games.models import Bet, Round
from hosting.metrics import Books
from odds import drift, tasks
from odds.models import Uncounted
from play import voids
from tests.harness.callers import Player
from tests.odds import shoes
from wallets.tasks import seal_ledger


def watch():
    seal_ledger()
    while tasks.watch_drift():
        pass
    return drift.measure_all()


def alarms():
    return list(event_log.Event.objects.filter(action="drift"))


def deal_from(monkeypatch, shoe):
    """The real seeds are random, so the shoe is given seeded ones in their place."""
    chance, seeded = random.Random(1), {}

    def reseeded(server_seed, client_seed, decks):
        if server_seed not in seeded:
            seeded[server_seed] = chance.randbytes(32).hex()
        return shoe(seeded[server_seed], client_seed, decks)

    monkeypatch.setattr(shuffle, "shoe", reseeded)


def test_totals_are_kept_by_rule_set_and_currency(player, operator, stack, count_statements):
    assert watch() == []
    operator.deposit(player, 50).expect(201)
    stack("2s 3d 4c  Jh 8d 5c")
    player.deal(("pairplus", 5), currency="USD").expect(201)
    player.finish(player.deal(("ante", 1), ("pairplus", 1)).expect(201))
    player.red_dog(2).expect(201)
    found = [(it.rule_set.game, it.currency.code, *it[2:6]) for it in watch()]
    assert found == [
        ("red-dog", "FUN", 1, 200, 200, round(200 * (1 - 0.027978))),
        ("three-card-poker", "FUN", 1, 300, 1000, round(300 - 3.8255 - 7.9276)),
        ("three-card-poker", "USD", 1, 500, 3000, round(500 * (1 - 0.079276))),
    ]
    with count_statements() as statements:
        assert [str(it.rule_set) for it in drift.measure_all()]
    assert len(statements) == 1


def test_each_round_is_counted_once_whenever_it_ends(player, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH", 3)
    slow = Player.register()
    left_open = slow.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    for _ in range(4):
        round = player.deal(*[("ante", 1, box) for box in range(1, 6)]).expect(201)
        watch()
        player.finish(round)
    assert watch() == watch()
    assert watch()[0].rounds == 4

    slow.finish(left_open, "fold")  # Which writes nothing to the ledger.
    (measured,) = watch()
    totals = Bet.objects.aggregate(Sum("stake"), Sum("payout"))
    assert (measured.rounds, measured.staked, measured.paid) == (5, *totals.values())
    assert not Uncounted.objects.exists()


def test_a_void_round_counts_only_if_it_was_played_out(player):
    played = player.finish(player.deal(("ante", 1)).expect(201), "fold")
    cut_short = player.deal(("ante", 2), ("pairplus", 2)).expect(201)
    for round in (played, cut_short):
        voids.void(round["id"], by="staff:root", reason="A test")
    assert [(it.rounds, it.staked) for it in watch()] == [(1, 100)]
    assert not Uncounted.objects.exists()


@pytest.mark.parametrize(("shoe", "biased"), [(shoes.fair, False), (shoes.high_hearts, True)])
def test_a_biased_shoe_raises_one_event_and_poor_play_none(player, monkeypatch, shoe, biased):
    deal_from(monkeypatch, shoe)
    chance = random.Random(1)
    for number in range(100):
        bets = [(spot, chance.choice(["0.1", 1, 5])) for spot in ("ante", "pairplus")]
        player.finish(player.deal(*bets).expect(201), "fold")
        if number % 5 == 4:
            (measured,) = watch()
    assert (measured.outside, len(alarms())) == (biased, int(biased))
    (metric,) = [it for it in Books().collect() if it.name == "casino_drift"]
    assert [sample.value for sample in metric.samples] == [biased]
    assert all(event.subject == "Three Card Poker, house rules in FUN" for event in alarms())


@pytest.mark.only_on("sqlite")
def test_a_run_does_not_read_through_the_history(player):
    player.deal(("pairplus", 1)).expect(201)
    seal_ledger()
    with CaptureQueriesContext(connection) as run:
        tasks.watch_drift()
    with connection.cursor() as cursor:
        plans = [
            step[-1]
            for query in run
            for step in cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        ]
    assert any(step.startswith("SEARCH games_round") for step in plans)
    assert not any(step.startswith(("SCAN games_", "SCAN wallets_entry")) for step in plans)


def on_its_own_connection(work):
    try:
        return work()
    finally:
        connection.close()


def test_two_runs_at_once_count_a_round_once(committed, player, monkeypatch):
    player.deal(("pairplus", 1)).expect(201)
    watch()
    player.deal(("pairplus", 1)).expect(201)
    seal_ledger()
    both_have_read, count = Barrier(2), tasks._count

    def count_together(rounds):
        both_have_read.wait(30)
        return count(rounds)

    monkeypatch.setattr(tasks, "_count", count_together)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(on_its_own_connection, [tasks.watch_drift] * 2))
    assert drift.measure_all()[0].rounds == 2


@pytest.mark.only_on("postgresql")
def test_a_round_that_commits_late_is_counted(committed, player):
    builds.record_start()  # As `serve` does.
    slow, dealt, may_commit = Player.register(), Event(), Event()

    def deal_slowly():
        with transaction.atomic():
            slow.deal(("pairplus", 1)).expect(201)
            dealt.set()
            may_commit.wait(30)

    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(on_its_own_connection, deal_slowly)
        dealt.wait(30)
        player.deal(("pairplus", 1)).expect(201)
        assert watch()[0].rounds == watch()[0].rounds == 1
        may_commit.set()
        late.result()
    assert watch()[0].rounds == Round.objects.count() == 2


def test_no_payout_is_expected_to_be_negative(player, operator, stack):
    stack("As Ad Ac  Ks Kd Kc")
    player.finish(player.deal(("ante", 1)).expect(201), "fold")
    watch()
    (row,) = operator.everything("operator/reports/returns?currency=FUN")
    assert (row["expected_payouts"], row["within_band"]) == ("0.00", True)
