import copy
import json
from datetime import timedelta
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.core.management import CommandError, call_command
from django.utils import timezone

from casino import saved_files, signing
from games import receipts, seeds
from games.engine import odds
from games.models import RuleSet, Table
from games.receipts.checks import RECEIPT_ONLY
from play import tasks, voids
from tests.harness.callers import POKER, RED_DOG, Player
from tests.harness.processes import environment, free_port, manage

BETS = [("ante", 1, 1), ("pairplus", "0.5", 1), ("ante", 2, 3), ("pairplus", 1, 5)]


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """The real shuffle, on the same seeds in every run."""
    order, numbers = {}, count()
    monkeypatch.setattr(
        seeds, "_derive", lambda key, player, salt: order.setdefault(salt, f"{next(numbers):064x}")
    )


def receipt_of(player, round):
    return player.get(f"rounds/{round['id']}/receipt").expect(200)


@pytest.fixture
def receipt(player):
    round = player.deal(*BETS, client_seed="größe 🎲").expect(201)
    player.act(round, "fold", 3).expect(200)
    return receipt_of(player, player.act(round, "call", 1).expect(200))


def saved(receipt):
    return {name: part for name, part in receipt.items() if name not in RECEIPT_ONLY}


def faults(document, keys=()):
    return [fault for step in receipts.verify(document, keys) for fault in step.faults]


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key), value[key]
            yield from places(value[key], (*path, key))


def altered(document, path, value):
    place = document = copy.deepcopy(document)
    for key in path[:-1]:
        place = place[key]
    if value is ...:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    return document


def test_tables_give_the_house_edge_without_working_it_out(anyone, monkeypatch):
    monkeypatch.delattr(odds, "exact")
    edges = {table["slug"]: table["house_edge"] for table in anyone.everything("tables")}
    assert edges[RED_DOG] == {"bet": "0.027978"}
    assert edges[POKER] == {"ante": "0.038255", "pairplus": "0.079276"}


def test_a_receipt_is_the_round_and_more(player, anyone, receipt):
    round = player.get(f"rounds/{receipt['id']}").expect(200)
    assert (round.pop("timed_out"), round.pop("step")) == (False, 2)  # Its decisions tell those.
    assert (round.pop("free_bet"), round.pop("won")) == (None, None)
    assert saved(receipt) == round
    assert receipt["rules"] == anyone.get(f"tables/{POKER}").body["rules"]
    assert receipt["entries"] == player.statement()[1:]
    made = [(each["action"], each["box"], each["by"]) for each in receipt["decisions"]]
    assert made == [("fold", 3, "player"), ("call", 1, "player")]
    assert receipt["decisions"][-1]["at"] == receipt["ended_at"]
    published = [key["public_key"] for key in anyone.everything("signing-keys")]
    assert faults(receipt, published) == faults(saved(receipt)) == []


def test_the_signature_is_as_the_manual_says(receipt):
    signature = receipt.pop("signature")
    text = json.dumps(receipt, sort_keys=True, separators=(",", ":"))
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["public_key"]))
    key.verify(bytes.fromhex(signature["value"]), b"receipt\n" + text.encode("ascii"))
    assert r'"gr\u00f6\u00dfe \ud83c\udfb2"' in text


def test_only_its_player_gets_it_and_only_at_the_end(player, anyone):
    round = player.deal(*BETS).expect(201)
    path = f"rounds/{round['id']}/receipt"
    assert player.get(path).refusal == (409, "round_in_progress", None)
    assert "still open" in faults(round)[0]
    player.finish(round)
    assert (Player.register().get(path).status, anyone.get(path).status) == (404, 401)


@pytest.mark.parametrize(("table", "bets"), [(POKER, BETS), (RED_DOG, [("bet", "0.1")])])
def test_every_kind_of_ending_verifies(player, table, bets):
    for prefer in ["raise", "call", "fold"] * 6:
        round = player.finish(player.deal(*bets, table=table).expect(201), prefer)
        assert faults(round) == faults(receipt_of(player, round)) == []
        voids.void(round["id"], by="staff:root", reason="A test")
        void = receipt_of(player, round)
        assert void["status"] == "void"
        assert faults(void) == faults(saved(void)) == []


def test_a_round_voided_while_open_verifies(player):
    round = player.act(player.deal(*BETS).expect(201), "call", 3).expect(200)
    voids.void(round["id"], by="staff:root", reason="A test")
    void = receipt_of(player, round)
    assert faults(void) == faults(saved(void)) == []
    assert "Box 1 needs a decision" in faults(saved(void) | {"status": "settled"})[0]
    assert "entries lacks the reversal of" in faults(altered(void, ("entries", -1), ...))[0]


def test_a_round_that_timed_out_verifies(player, monkeypatch):
    round = player.deal(*BETS).expect(201)
    with monkeypatch.context() as patch:
        later = timezone.now() + timedelta(days=2)
        patch.setattr(timezone, "now", lambda: later)
        tasks.time_out_rounds()
    receipt = receipt_of(player, round)
    assert {each["by"] for each in receipt["decisions"]} == {"time_limit"}
    assert faults(receipt) == []
    assert round["timed_out"] is False
    retry = player.act(round, receipt["decisions"][0]["action"], 1).expect(200)
    for ended in (*player.everything("rounds"), retry):
        assert (ended["timed_out"], faults(ended)) == (True, [])


def test_a_receipt_carries_the_rules_it_was_dealt_under(player):
    table = Table.objects.filter(slug=POKER)
    usual = table.get().rule_set
    rules = usual.rules | {"pairplus_pays": {"nothing": 7, "queen_high": 7, "king_high": 7}}
    table.update(rule_set=RuleSet.objects.create(name="Odd", game=usual.game, rules=rules))
    round = player.deal(*[("pairplus", 1, box) for box in range(1, 6)]).expect(201)
    table.update(rule_set=usual)
    assert faults(receipt_of(player, round)) == []
    assert "payout" in " ".join(faults(round))


def test_an_altered_card_amount_or_seed_fails_by_name(receipt):
    tried = 0
    for document in (receipt, saved(receipt)):
        for path, value in places(document):
            name = ".".join(map(str, path))
            if "cards" in path[:-1]:
                other = "2c" if value != "2c" else "As"
            elif path[-1] in ("payout", "bonus", "paid", "staked", "amount"):
                other = "77.00"
            elif path[-1] == "stake":
                other, name = "77.00", "staked" if document is not receipt else "amount"
                if document["bets"][path[1]]["spot"] == "play":
                    name = "stake"
            elif path[0] == "fairness" and len(path) == 2:
                other = "ab" * 32
            else:
                continue
            tried += 1
            assert name in " ".join(faults(altered(document, path, other))), path
    assert tried > 60


def test_no_change_to_a_receipt_passes_and_none_crashes(receipt):
    junk = [..., None, True, 1.5, -1, 10**30, "", "\ud800", "1e999", "-1.00", [], [[]], {}]
    for path, value in places(receipt):
        for other in junk:
            if json.dumps(value) != json.dumps(other, default=str):
                assert faults(altered(receipt, path, other)), (path, other)
                if path[0] not in RECEIPT_ONLY:
                    assert all(map(str.isascii, faults(altered(saved(receipt), path, other))))
    for other in junk[1:]:
        assert faults(other)


def test_whole_numbers_may_gain_a_point(receipt):
    with_floats = json.dumps(json.loads(json.dumps(receipt), parse_int=float))
    assert faults(saved_files.as_json(with_floats, "receipt.json")) == []


def test_deep_nesting_is_refused(receipt):
    nest = []
    for _ in range(5000):
        nest = [nest]
    assert "nested more than 10 deep" in faults(receipt | {"table": nest})[0]


def test_a_signature_does_not_excuse_a_wrong_payout(receipt):
    wrong = altered(altered(receipt, ("bets", 0, "payout"), "9.00"), ("signature",), ...)
    (fault,) = faults(wrong | {"signature": signing.sign(receipts.PURPOSE, wrong)})
    assert fault.startswith('bets.0.payout is "9.00"')


def test_a_strangers_key_fails_once_the_houses_is_pinned(receipt, settings):
    house = signing.public_keys()
    settings.SIGNING_KEYS = ["a stranger's"]
    forged = altered(receipt, ("signature",), ...)
    forged["signature"] = signing.sign(receipts.PURPOSE, forged)
    assert faults(forged) == []
    assert "not the pinned key" in faults(forged, house)[0]
    assert "unsigned" in faults(saved(receipt), house)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_it_reads_the_file_however_it_was_saved(receipt, tmp_path, capsys, encoding):
    file = tmp_path / "receipt.json"
    text = json.dumps(receipt, indent="\t", sort_keys=True, ensure_ascii=False)
    file.write_text(text + "\n", encoding, newline="\r\n")
    call_command("verify_round", file, "--key", f" {signing.public_keys()[0].upper()} ")
    assert "the house signed it" in capsys.readouterr().out


def test_it_vouches_only_for_a_key_that_it_trusts(receipt, tmp_path, capsys, settings):
    def refusal(document):
        file.write_text(json.dumps(document))
        with pytest.raises(CommandError) as refused:
            call_command("verify_round", file)
        assert "Verified" not in capsys.readouterr().out
        return refused.value.returncode, "the signer is unknown" in str(refused.value)

    (file := tmp_path / "round.json").write_text(json.dumps(receipt))
    call_command("verify_round", file)
    assert "the house signed it" in capsys.readouterr().out
    assert refusal(saved(receipt)) == (3, True)
    assert refusal(receipt | {"paid": "99.00"}) == (1, False)
    settings.RETIRED_SIGNING_KEYS = {signing.public_keys()[0]: 1}
    assert refusal(receipt) == (3, True)
    settings.RETIRED_SIGNING_KEYS, settings.SIGNING_KEYS = {}, ["another casino's"]
    assert refusal(receipt) == (3, True)
    with pytest.raises(CommandError, match="64 hex digits"):
        call_command("verify_round", file, "--key", "")


@pytest.mark.only_on("sqlite")
def test_it_needs_no_database(receipt, tmp_path):
    nowhere = f"postgresql://nobody@127.0.0.1:{free_port()}/nothing"
    env = environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=nowhere)
    key = f"--key={signing.public_keys()[0]}"
    assert "Verified" in manage("verify_round", "-", key, env=env, input=json.dumps(receipt)).stdout
    wrong = json.dumps(receipt | {"paid": "99.00"})
    done = manage("verify_round", "-", env=env, input=wrong, check=False)
    assert (done.returncode, 'paid is "99.00"' in done.stderr) == (1, True)


@pytest.mark.only_on("sqlite")
def test_with_no_installation_it_trusts_nobody_and_makes_none(receipt, tmp_path):
    env = environment(CASINO_DATA_DIR=tmp_path / "data")
    done = manage("verify_round", "-", env=env, input=json.dumps(receipt), check=False)
    assert (done.returncode, "the signer is unknown" in done.stderr) == (3, True)
    assert list(tmp_path.iterdir()) == []
