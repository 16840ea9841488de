import base64
import hashlib
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from casino import signing
from games import receipts
from games.models import Round
from play import voids
from tests.harness.callers import Player
from tests.harness.office import hire, session, url
from tests.wallets.log.oracle import Oracle, open_note
from wallets import sealer
from wallets.log.notes import Head, Proof
from wallets.models import Seal
from wallets.tasks import seal_ledger


def play(player):
    bets = [(spot, 1, box) for spot in ("ante", "pairplus") for box in (1, 2)]
    return player.finish(player.deal(*bets, client_seed="sept é").expect(201))


@pytest.fixture
def other(database):
    return Player.register()


@pytest.fixture
def proof(player, other):
    """Of a round whose entries lie between another player's."""
    theirs = other.deal(("ante", 1)).expect(201)
    round = play(player)
    other.finish(theirs)
    seal_ledger()
    return player.get(f"rounds/{round['id']}/proof").expect(200)


@pytest.fixture
def verify(tmp_path):
    def verify(document, *options, encoding="utf-8"):
        file, output = tmp_path / "proof.json", StringIO()
        file.write_text(
            json.dumps(document, indent=2, ensure_ascii=False), encoding, newline="\r\n"
        )
        call_command("verify_round", file, *options, stdout=output)
        return output.getvalue()

    return verify


def faults(document):
    return " ".join(fault for step in receipts.verify(document) for fault in step.faults)


def test_a_proof_is_in_the_published_formats(proof, player, operator):
    receipt = proof["receipt"]
    assert receipt == player.get(f"rounds/{receipt['id']}/receipt").body
    assert proof == operator.get(f"operator/rounds/{receipt['id']}/proof").body
    sealed = list(Seal.objects.order_by("position").values_list("entry", "entry__hash"))
    oracle = Oracle([bytes.fromhex(hash) for _, hash in sealed])
    for entry, text in zip(receipt["entries"], proof["entries"], strict=True):
        path, note = text.split("\n\n", 1)
        name, extra, index, *hashes = path.split("\n")
        index, extra = int(index.removeprefix("index ")), base64.b64decode(extra[len("extra ") :])
        _, size, root = open_note(note, signing.public_keys()[0])
        assert (name, size, root) == ("c2sp.org/tlog-proof@v1", len(sealed), oracle.root(size))
        assert sealed[index] == (entry["id"], hashlib.sha256(extra).hexdigest())
        assert list(map(base64.b64decode, hashes)) == oracle.inclusion(index, size)


def test_a_proof_shows_nothing_of_another_player(proof, other):
    proofs = [Proof.read(text) for text in proof["entries"]]
    assert {json.loads(it.extra)[1] for it in proofs} == {proof["receipt"]["player"]}
    shown = json.dumps(proof) + "".join(f"{it.extra}{b''.join(it.hashes).hex()}" for it in proofs)
    theirs = Seal.objects.filter(entry__wallet__player=other.id)
    secrets = [other.id, other.username, *theirs.values_list("entry__hash", flat=True)]
    assert [it for it in secrets if it in shown] == []
    assert other.get(f"rounds/{proof['receipt']['id']}/proof").status == 404
    assert other.get(f"operator/rounds/{proof['receipt']['id']}/proof").status == 401


def test_a_proof_waits_until_every_entry_is_in_the_tree(player, verify):
    round = player.deal(("ante", 1)).expect(201)
    seal_ledger()
    route = f"rounds/{round['id']}/proof"
    assert player.get(route).refusal[:2] == (409, "round_in_progress")
    for change in (
        lambda: player.finish(round),
        lambda: voids.void(round["id"], by="x", reason="y"),
    ):
        change()
        sealer.seal_batch()
        answer = player.get(route)
        assert (answer.refusal[:2], answer.headers["Retry-After"]) == ((409, "not_sealed_yet"), "5")
        seal_ledger()
        assert "is in the log" in verify(player.get(route).expect(200))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_round_follows_it_from_the_seeds_to_the_signed_root(
    proof, verify, encoding, settings
):
    said = verify(proof, "--key", signing.public_keys()[0], encoding=encoding)
    assert "follows from its seeds and is in the log, and the house signed it" in said
    assert verify(proof) == said
    settings.SIGNING_KEYS = ["another casino's"]
    with pytest.raises(CommandError, match="the signer is unknown"):
        verify(proof)
    with pytest.raises(CommandError, match="not the pinned key"):
        verify(proof, "--key", "ab" * 32)


def test_another_fault_does_not_make_our_own_key_unknown(proof, tmp_path):
    (file := tmp_path / "proof.json").write_text(json.dumps(proof | {"entries": []}))
    with pytest.raises(CommandError, match="0 proofs"):
        call_command("verify_round", file, stdout=(output := StringIO()))
    assert "Signed by the trusted key" in output.getvalue()


def resigned(receipt):
    signed = {name: value for name, value in receipt.items() if name != "signature"}
    return signed | {"signature": signing.sign(receipts.PURPOSE, signed)}


def test_the_house_cannot_sign_a_receipt_that_differs_from_its_log(proof):
    receipt = proof["receipt"]
    changes = {"house_account": "x", "reference": "x", "created_at": "2020-01-01T00:00:00Z"}
    for name, value in changes.items():
        entries = [receipt["entries"][0] | {name: value}, *receipt["entries"][1:]]
        forged = resigned(receipt | {"entries": entries})
        assert faults(forged) == ""
        assert f"entries.0.extra.{name} is " in faults(proof | {"receipt": forged})

    rules = json.loads(json.dumps(receipt["rules"]))
    rules["pairplus_pays"]["straight_flush"] += 1  # No hand of this round is likely to feel it.
    found = faults(proof | {"receipt": resigned(receipt | {"rules": rules})})
    assert "entries.0.extra.terms is " in found or "payout is " in found


def test_a_proof_that_was_spoiled_in_any_part_fails(proof, player, settings):
    first, *rest = proof["entries"]
    good = Proof.read(first)
    another = play(player)
    seal_ledger()
    later = player.get(f"rounds/{proof['receipt']['id']}/proof").body["entries"][0]
    anothers = player.get(f"rounds/{another['id']}/proof").body["entries"][0]
    settings.SIGNING_KEYS = ["a stranger's"]
    strangers = [str(it._replace(head=it.head.signed())) for it in map(Proof.read, [first, *rest])]
    unsigned_size = Head(good.head.origin, good.head.size + 1, *good.head[2:])
    for entries, said in [
        ([], "0 proofs for"),
        (rest, "proofs for"),
        ([*rest, first], "entries.0.extra."),
        ([anothers, *rest], "entries.0.extra.round is"),
        ([later, *rest], "entries.1 has another tree head"),
        (strangers, "is not signed by"),
        ([str(good._replace(head=unsigned_size)), *rest], "is not signed by"),
        ([str(good._replace(place=good.place + 1)), *rest], "does not lead"),
        ([str(good._replace(hashes=good.hashes[::-1])), *rest], "does not lead"),
        ([str(good._replace(extra=good.extra + b" ")), *rest], "does not lead"),
        ([str(good._replace(extra=b"[" * 50_000)), *rest], "does not hold a ledger entry"),
        ([str(good._replace(extra=b"7")), *rest], "does not hold a ledger entry"),
        ([str(good._replace(hashes=good.hashes * 100)), *rest], "entries.0: It is not a proof"),
        ([str(good._replace(place=10**30)), *rest], "entries.0: It is not a proof"),
        ([first * 3000, *rest], "entries.0: It is not a proof"),
        ([None, *rest], "entries.0 must be text"),
        ([first] * 201, "a list of up to 200"),
        ({}, "entries must be a list"),
    ]:
        assert said in faults(proof | {"entries": entries}), said
    assert "beside the receipt" in faults(proof["receipt"] | {"paid": "1000000.00"} | proof)
    assert "entries is missing" in faults({"receipt": proof["receipt"]})
    assert "receipt must be an object" in faults(proof | {"receipt": []})


def test_a_round_with_no_signature_proves_nothing(proof, player):
    round = player.get(f"rounds/{proof['receipt']['id']}").body
    assert "receipt.entries is missing" in faults(proof | {"receipt": round})


@pytest.mark.parametrize("ending", ["+00:00", "0Z"])
def test_a_time_that_was_saved_another_way_is_named(proof, ending):
    receipt = proof["receipt"]
    at = receipt["decisions"][1]["at"].replace("Z", ending)
    decisions = [receipt["decisions"][0], receipt["decisions"][1] | {"at": at}]
    assert "decisions.1.at must be a time as" in faults(receipt | {"decisions": decisions})
    ended = receipt["ended_at"].replace("Z", ending)
    assert "receipt.ended_at must be" in faults(proof | {"receipt": receipt | {"ended_at": ended}})


def test_staff_see_that_a_round_is_in_the_log_and_download_its_proof(player, client):
    support, round = session(hire("support")), play(player)["id"]
    page, download = url(Round, "change", round), url(Round, "proof", round)
    assert "not in the log yet" in support.get(page).text
    assert "not in the log yet. Ask again" in support.get(download, follow=True).text
    seal_ledger()
    assert support.get(page).context["in_log"] is True
    assert download in support.get(page).text
    assert support.get(download).json() == player.get(f"rounds/{round}/proof").body
    nobody = hire("support", "nobody")
    nobody.groups.clear()
    assert [it.get(download).status_code for it in (client, session(nobody))] == [302, 403]
