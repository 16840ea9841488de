from importlib import import_module
from threading import Event, Semaphore

import pytest
from django.apps import apps
from django.db import transaction

from casino import signing
from casino.database import plain_sql
from tests.audit.splits import full_audit
from tests.concurrency import together
from tests.harness.callers import Operator
from tests.harness.processes import wait_for
from wallets import checkpoints, sealer, totals
from wallets.api import ledger
from wallets.models import Checkpoint, Entry, Seal, Sealer
from wallets.tasks import seal_ledger


class Reader:
    def __init__(self, operator):
        self.operator, self.cursor, self.ids = operator, "", []

    def catch_up(self):
        while True:
            page = self.operator.get(f"operator/ledger?limit=3&after={self.cursor}").expect(200)
            self.ids += [entry["id"] for entry in page["results"]]
            self.cursor = page["cursor"]
            if not page["next"]:
                return self.ids


def test_the_feed_gives_every_entry_once_and_can_be_resumed(player, operator):
    reader = Reader(operator)
    for _ in range(3):
        player.finish(player.deal(("ante", 1), ("pairplus", 1)).expect(201))
        assert reader.catch_up() == [entry["id"] for entry in player.statement()]
    hashes = dict(Entry.objects.values_list("id", "hash"))
    assert operator.everything("operator/ledger?limit=2") == [
        entry | {"position": position, "hash": hashes[entry["id"]], "external_id": None}
        for position, entry in enumerate(player.statement(), 1)
    ]
    assert operator.get("operator/ledger?after=7").refusal == (400, "invalid", "after")
    ahead = operator.get(f"operator/ledger?after={reader.cursor}0")
    assert ahead.refusal == (409, "cursor_expired", "after")


def test_a_page_looks_through_a_bounded_stretch_of_other_operators_entries(
    player, operator, monkeypatch
):
    monkeypatch.setattr(ledger, "WINDOW", 3)
    acme = Operator.named("acme")
    theirs = acme.new_player(external_id="7")
    acme.deposit(theirs, 1).expect(201)
    for _ in range(7):
        operator.deposit(player, 1).expect(201)
    acme.deposit(theirs, 2).expect(201)
    seal_ledger()

    pages, page = [], {"next": True, "cursor": ""}
    while page["next"]:
        page = acme.get(f"operator/ledger?after={page['cursor']}").expect(200)
        pages.append([(it["position"], it["external_id"]) for it in page["results"]])
    assert pages == [[(2, "7")], [], [], [(10, "7")]]

    # The cursor moves past other operators' entries, so they are looked through only once.
    operator.deposit(player, 1).expect(201)
    idle = acme.get(f"operator/ledger?after={page['cursor']}").expect(200)
    assert (idle["results"], idle["next"], idle["cursor"][-3:]) == ([], None, "-11")
    assert len(Reader(operator).catch_up()) == 9


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("batch", [1, 5000])
def test_an_entry_that_commits_after_a_higher_id_is_not_missed(
    committed, operator, monkeypatch, batch
):
    monkeypatch.setattr(sealer, "BATCH", batch)
    slow, quick = operator.new_player(), operator.new_player()
    reader, written, overtaken = Reader(operator), Event(), Event()

    def commit_late():
        with transaction.atomic():
            entry = operator.deposit(slow, 1).expect(201)
            written.set()
            assert overtaken.wait(60)
        return entry["id"]

    def overtake():
        try:
            assert written.wait(60)
            for _ in range(6):  # Far more turns than the sealer needs to raise its floor.
                operator.deposit(quick, 1).expect(201)
                seal_ledger()
                reader.catch_up()
        finally:
            overtaken.set()

    late, _ = together(commit_late, overtake)
    assert late not in reader.ids
    assert late < max(reader.ids)
    for _ in range(6):
        seal_ledger()
    assert reader.catch_up()[-1] == late
    assert sorted(reader.ids) == sorted(Entry.objects.values_list("id", flat=True))
    assert sealer.current().floor == max(reader.ids)


@pytest.mark.only_on("postgresql")
def test_sealers_that_queue_do_not_pass_over_a_late_commit(committed, operator, monkeypatch):
    """One run is about to commit, two more wait behind it, and then a slow payment begins."""
    slow, quick = operator.new_player(), operator.new_player()
    saved, queued, written, overtaken, passed = (Event() for _ in range(5))
    save, unsealed, finished = Sealer.save, sealer.unsealed, Semaphore(0)

    def save_and_linger(row):
        save(row)
        saved.set()
        assert queued.wait(60)

    def look_once_overtaken(row):
        assert not saved.is_set() or overtaken.wait(60)
        return unsealed(row)

    def queue():
        assert saved.wait(60)
        sealer.seal_batch()
        finished.release()

    def waiting():
        (row,) = plain_sql.run("SELECT COUNT(*) AS waiting FROM pg_locks WHERE NOT granted")
        return row["waiting"]

    def commit_late():
        wait_for(lambda: waiting() == 2, "two sealers to queue")
        queued.set()
        wait_for(lambda: sealer.current().position and waiting() == 1, "one to go on")
        with transaction.atomic():
            operator.deposit(slow, 1).expect(201)
            written.set()
            assert passed.wait(60)

    def overtake():
        assert written.wait(60)
        operator.deposit(quick, 1).expect(201)
        overtaken.set()
        assert all(finished.acquire(timeout=60) for _ in range(2))
        sealer.seal_batch()
        passed.set()

    monkeypatch.setattr(Sealer, "save", save_and_linger)
    monkeypatch.setattr(sealer, "unsealed", look_once_overtaken)
    together(sealer.seal_batch, queue, queue, commit_late, overtake)
    seal_ledger()
    assert Seal.objects.count() == Entry.objects.count()


def test_a_migration_seals_an_entry_that_was_passed_over(player, operator):
    first = player.statement()[0]["id"]
    Sealer.objects.update(floor=first, next_floor=first, highest=first)
    player.finish(player.deal(("ante", 1)).expect(201))
    seal_ledger()
    assert "kept out of the feed" in str(full_audit().findings)
    import_module("wallets.migrations.0011_seal_passed_over").seal(apps, None)
    assert Seal.objects.count() == Entry.objects.count()
    seal_ledger()
    assert full_audit().findings == []


def test_sealers_at_once_give_each_entry_one_position(committed, player):
    for _ in range(5):
        player.deal(("pairplus", 1)).expect(201)
    together(*[seal_ledger] * 6)
    count = Entry.objects.count()
    assert sorted(Seal.objects.values_list("position", flat=True)) == list(range(1, count + 1))
    assert [it.position for it in Checkpoint.objects.all()] == [count]


def test_checkpoints_chain_and_roll_up_the_house(anyone, player, operator, stack):
    stack("3c Td Kh")
    operator.deposit(player, 10).expect(201)
    seal_ledger()
    player.finish(player.red_dog(2, currency="USD").expect(201))
    unsealed = totals.by_day()
    seal_ledger()
    seal_ledger()
    assert totals.by_day() == unsealed

    second, first = operator.everything("operator/checkpoints")
    assert second["house_balances"] == {
        "FUN": {"play_money": "-100000"},
        "USD": {"cashier": "-1000", "table:red-dog-white-low": "200"},
    }
    assert (first["previous"], second["position"]) == ("", 3)
    assert second["previous"] == checkpoints.hash_of(Checkpoint.objects.get(number=1))
    signature = second.pop("signature")
    assert anyone.everything("signing-keys") == [
        {"public_key": signature["public_key"], "current": True}
    ]
    assert signing.verify(checkpoints.PURPOSE, second, signature)
    assert not signing.verify("another purpose", second, signature)
