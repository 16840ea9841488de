"""The audit of the log's tree, of kept tree heads, and of who may have signed."""

import json

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from audit.models import Finding
from audit.tasks import audit_new
from casino import signing
from casino.config import environment
from casino.event_log import event_seals
from games.models import Round
from tests.audit.cheats import erase, inflate_the_deposit, seal_afresh, undone_afterwards
from tests.harness.office import url
from wallets import sealer
from wallets.models import Checkpoint, Log, LogNode, Seal
from wallets.tasks import seal_ledger


@pytest.fixture
def head(books, anyone, tmp_path):
    text = anyone.get("log/checkpoint").expect(200)
    (tmp_path / "head").write_text(text, "utf-16", newline="\r\n")
    return tmp_path / "head"


def test_the_tree_is_recomputed(insider, audit):
    for cheat, problem in [
        (lambda: LogNode.objects.update(hash=bytes(32)), "Its hash of positions 1 to 16 is not"),
        (lambda: erase(LogNode.objects.filter(number=1)), "Its hash of positions 17 to 32 is not"),
        (lambda: Log.objects.update(edge=["00" * 32]), "Its root is not"),
        (lambda: Log.objects.update(size=10**15), "It has size 1000000000000000, but"),
        (lambda: Log.objects.update(size=0, edge=[]), "It has nodes past its size"),
        (lambda: erase(Log.objects.all()), "It holds something that cannot be checked"),
    ]:
        with undone_afterwards():
            cheat()
            (found,) = audit().splitlines()
            assert found.startswith(f"the log: {problem}")


def test_a_rewritten_entry_no_longer_reaches_the_root(insider, audit, staff):
    inflate_the_deposit()
    assert "the log: Its root is not that of the sealed entries." in audit()
    assert staff.get(url(Round, "change", insider.poker)).context["in_log"] is False


def test_a_kept_head_stops_an_insider_with_the_signing_key(insider, audit, head, player):
    player.red_dog().expect(201)
    seal_ledger()
    assert audit("--checkpoint", head) == ""
    inflate_the_deposit()
    seal_afresh()
    assert audit() == ""
    assert "has been rewritten" in audit("--checkpoint", head)


def test_a_kept_head_shows_a_dropped_tail(insider, audit, head):
    erase(Seal.objects.filter(position__gt=20))
    assert "but the ledger is cut off after position 20." in audit("--checkpoint", head)


def test_a_head_from_before_a_backup_still_holds_after_the_restore(books, audit, head):
    sealer.start_new_epoch()
    assert audit("--checkpoint", head) == ""


def test_an_auditor_needs_only_the_public_key(books, audit, head, settings):
    (public,) = signing.public_keys()
    settings.SEED_KEYS = settings.SIGNING_KEYS = ["the auditor's own"]
    options = "--without-seed-keys", "--checkpoint", head
    assert "a key that is not the house's" in audit(*options)
    assert audit(*options, "--key", public) == ""


def test_a_checkpoint_that_was_saved_from_forged_books_does_not_vouch_for_them(
    insider, audit, operator, settings, tmp_path
):
    inflate_the_deposit()
    ours, settings.SIGNING_KEYS = settings.SIGNING_KEYS, ["the insider's"]
    seal_afresh()
    settings.SIGNING_KEYS = ours
    (kept := tmp_path / "kept.json").write_text(
        json.dumps(operator.get("operator/checkpoints").body)
    )
    assert audit("--checkpoint", kept).split("\n") == [
        f"{it} 1: It is signed with a key that is not the house's."
        for it in ("kept checkpoint", "checkpoint")
    ]


def test_a_kept_head_that_was_altered_or_is_none(books, audit, head):
    origin, size, rest = head.read_text("utf-16").split("\n", 2)
    head.write_text(f"{origin}\n{int(size) - 1}\n{rest}")
    assert "No key of the house's signed it" in audit("--checkpoint", head)
    head.write_text(f"{origin}\n{size}\n")
    with pytest.raises(CommandError, match="holds no checkpoint"):
        call_command("audit", "--checkpoint", head)


def test_a_leaked_key_is_retired_at_a_checkpoint(
    books, audit, player, operator, settings, tmp_path
):
    leaked, (public,) = settings.SIGNING_KEYS, signing.public_keys()
    kept = tmp_path / "kept.json"
    kept.write_text(json.dumps(operator.get("operator/checkpoints").body))
    settings.SIGNING_KEYS = new = ["a new key"]
    assert "checkpoint 1: It is signed with a key that is not the house's." in audit()

    settings.RETIRED_SIGNING_KEYS = {public: Checkpoint.objects.latest("number").number}
    operator.deposit(player, 1).expect(201)
    seal_ledger()
    audit_new()
    assert (audit(), Finding.objects.count()) == ("", 0)
    listed = operator.get("signing-keys").body["results"]
    assert listed[1] == {"public_key": public, "current": False, "last_checkpoint": 2}

    settings.SIGNING_KEYS = leaked
    operator.deposit(player, 1).expect(201)
    event_seals.seal_batch(ledger_checkpoint=0)  # As if it had been signed long ago.
    seal_ledger()
    settings.SIGNING_KEYS = new
    retired = "It is signed with a key that was retired after checkpoint 2."
    subjects = [
        line.removesuffix(f": {retired}") for line in audit("--checkpoint", kept).split("\n")
    ]
    assert subjects == ["checkpoint 4", "event checkpoint 3"]


@pytest.mark.parametrize("value", ["ab" * 32, "ab:1", "ab" * 32 + ":x"])
def test_a_mistyped_retired_key_stops_the_start(monkeypatch, value):
    monkeypatch.setenv("KEYS", f"{'AB' * 32}:7")
    assert environment.retired_keys("KEYS") == {"ab" * 32: 7}
    monkeypatch.setenv("KEYS", value)
    with pytest.raises(ImproperlyConfigured, match="PUBLIC_KEY:NUMBER"):
        environment.retired_keys("KEYS")
