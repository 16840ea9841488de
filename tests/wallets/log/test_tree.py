import base64
import hashlib

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from casino import signing
from casino.event_log.models import Event
from casino.players import accounts
from tests.concurrency import together
from tests.wallets.log.oracle import Oracle, open_note
from wallets import ledger, sealer
from wallets.chain import Movement
from wallets.log import tree
from wallets.models import Entry, Log, LogNode, Seal, Wallet
from wallets.tasks import seal_ledger


def grant(player, count):
    with accounts.locked(player.id):
        wallet = Wallet.objects.get(player=player.id, currency="FUN")
        for start in range(0, count, 50):
            grants = [Movement("grant", 1, ledger.PLAY_MONEY)] * min(50, count - start)
            ledger.post(wallet, grants, now=timezone.now())


def oracle():
    hashes = Seal.objects.order_by("position").values_list("entry__hash", flat=True)
    return Oracle([bytes.fromhex(it) for it in hashes])


def head(anyone):
    return open_note(anyone.get("log/checkpoint").expect(200), signing.public_keys()[0])


def test_a_new_casino_signs_the_empty_tree(anyone):
    assert anyone.get("log/checkpoint").headers["Content-Type"] == "text/plain; charset=utf-8"
    assert head(anyone)[1:] == (0, hashlib.sha256().digest())


def test_a_backlog_joins_in_batches_and_agrees_across_every_stored_level(
    anyone, player, monkeypatch
):
    grant(player, 4200)
    sealer.seal_batch()
    theirs, sizes = oracle(), [1, 15, 16, 17, 255, 256, 257, 4095, 4096, 4097, 4201]
    for before, size in zip([0, *sizes], sizes, strict=False):
        monkeypatch.setattr(tree, "BATCH", size - before)
        assert tree.grow() == size - before
        assert head(anyone)[1:] == (size, theirs.root(size))
    assert tree.grow() == 0

    for place, size in enumerate(sizes):
        for old in sizes[: place + 1]:
            hashes = anyone.get(f"log/consistency?from={old}&to={size}").expect(200)["hashes"]
            assert list(map(base64.b64decode, hashes)) == theirs.consistency(old, size)
    entries = Entry.objects.filter(seal__position__in=sizes).order_by("seal__position")
    for proof, size in zip(tree.prove_inclusion(list(entries)), sizes, strict=True):
        assert proof.hashes == theirs.inclusion(size - 1, 4201)
        assert hashlib.sha256(proof.extra).digest() == theirs.contents[size - 1]
    assert LogNode.objects.count() == 4201 // 16 + 4201 // 256 + 1


def test_runs_at_once_build_one_tree(committed, anyone, player):
    for _ in range(3):
        grant(player, 40)
        together(seal_ledger, seal_ledger, seal_ledger)
    seal_ledger()
    assert head(anyone)[1:] == (121, oracle().root(121))


@pytest.mark.parametrize(
    ("query", "attr"),
    [
        ("from=0&to=4", "to"),
        ("from=3&to=2", "from"),
        ("from=-1&to=2", "from"),
        ("from=x&to=2", "from"),
        ("from=1", "to"),
        ("from=1&to=" + "9" * 30, "to"),
        ("from=1&to=" + "9" * 5000, "to"),
    ],
    ids=lambda it: it[:20],
)
def test_sizes_that_the_log_never_had_are_refused(anyone, player, query, attr):
    grant(player, 2)
    seal_ledger()
    assert anyone.get(f"log/consistency?{query}").refusal[::2] == (400, attr)
    for trivial in ("from=0&to=3", "from=3&to=3", "from=0&to=0"):
        assert anyone.get(f"log/consistency?{trivial}").body == {"hashes": []}


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE wallets_log SET size = size - 1",
        "UPDATE wallets_log SET edge = '[]'",
        "DELETE FROM wallets_log",
        "UPDATE wallets_lognode SET number = 7",
        "DELETE FROM wallets_lognode",
        "INSERT INTO wallets_lognode SELECT id + 1, height, number + 1, hash FROM wallets_lognode",
        "INSERT INTO wallets_log SELECT id + 1, origin, size, edge FROM wallets_log",
    ],
)
def test_the_database_lets_the_tree_only_grow(player, change):
    grant(player, 20)
    seal_ledger()
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(change)


def test_a_fault_in_one_step_of_the_job_stops_no_other(player, monkeypatch):
    monkeypatch.setattr(tree, "grow", lambda: 1 // 0)
    with pytest.raises(ZeroDivisionError):
        seal_ledger()
    assert Event.objects.get().position == Seal.objects.get().position == 1


def test_a_restore_renames_the_log_and_keeps_its_tree(anyone, player):
    seal_ledger()
    origin, *tree_before = head(anyone)
    sealer.start_new_epoch()
    assert head(anyone) == (Log.objects.get().origin, *tree_before)
    assert Log.objects.get().origin != origin
