"""An insider cheats, with the triggers dropped. Each cheat must be found and named."""

import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.db.models.expressions import RawSQL

from audit.models import Finding
from audit.tasks import audit_new
from casino.event_log.models import Event
from games import seeds
from games.engine import shuffle
from games.models import Bet, NextSeed, Round, RuleSet, Void
from tests.audit.cheats import (
    dollars,
    erase,
    erase_last_round,
    inflate_the_deposit,
    rewrite_chain,
    seal_afresh,
    undone_afterwards,
)
from tests.harness.processes import manage
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Checkpoint, DayTotal, Entry, Seal, Sealer, Wallet
from wallets.tasks import seal_ledger


def test_sound_books_pass_and_are_not_touched(books, committed, audit, count_statements):
    with count_statements() as statements:
        assert audit() == ""
    assert {statement.split()[0] for statement in statements} <= {"SELECT", "SET"}
    counts = (
        f"{Entry.objects.count()} entries, 2 wallets, {Round.objects.count()} rounds and 2 check"
    )
    assert f"The books are sound. Checked {counts}" in manage("audit", env=committed).stdout


def test_dropped_guards_are_a_finding(insider, committed):
    failed = manage("audit", env=committed, check=False)
    assert (failed.returncode, "guard entry_never_changes: " in failed.stdout) == (1, True)


def test_only_an_explicit_option_does_without_the_seed_keys(books, audit, settings):
    settings.SEED_KEYS = ["another key"]
    assert audit("--without-seed-keys") == ""
    assert len(audit().splitlines()) == Round.objects.count()
    with pytest.raises(SystemExit):
        call_command("audit", stdout=(said := StringIO()))
    assert "pass --without-seed-keys" in said.getvalue()


def test_a_changed_amount(insider, audit):
    entry = Entry.objects.filter(round=insider.poker).earliest("id")
    Entry.objects.filter(id=entry.id).update(amount=-1)
    found = audit()
    assert f"entry {entry.id} of wallet {insider.player}/USD: These do not follow" in found
    assert (
        f"round {insider.poker}: Entry {entry.id}, a stake of -1 minor units, was not owed" in found
    )


def test_a_changed_balance(insider, audit):
    Wallet.objects.filter(currency="USD").update(balance=F("balance") + 1)
    Wallet.objects.filter(currency="FUN").update(in_play=0)
    found = audit()
    assert f"wallet {insider.player}/USD: Its balance is" in found
    assert f"wallet {insider.player}/FUN: It has 0 minor units in play" in found
    assert "currency USD: Wallets and house add up to 1 minor units" in found


@pytest.mark.parametrize("which", ["poker", "open"])
def test_a_changed_card(insider, audit, which):
    round = Round.objects.get(id=getattr(insider, which))
    round.state["boxes"][0]["cards"].reverse()
    round.save()
    assert audit() == f"round {round.id}: Its cards and decisions differ from the replay."


def test_a_changed_decision(insider, audit):
    for change in [{"action": "fold"}, {"action": "split"}, {"box": 5}, {"box": []}]:
        with undone_afterwards():
            round = Round.objects.get(id=insider.poker)
            round.decisions[0] |= change
            round.save()
            assert audit().startswith(f"round {round.id}: "), change


def test_a_changed_seed_or_table(insider, audit):
    of_seeds = [{"server_seed": "0" * 64}, {"server_seed": "?"}, {"client_seed": "x"}]
    for change in [*of_seeds, {"table": 7}]:
        with undone_afterwards():
            Round.objects.filter(id=insider.poker).update(**change)
            assert audit().startswith(f"round {insider.poker}: "), change


def test_a_pay_table_changed_where_no_round_has_felt_it(insider, audit):
    rule_set = RuleSet.objects.get(game="red-dog")
    rule_set.rules["spread_pays"]["12"] = 100
    RuleSet.objects.filter(id=rule_set.id).update(rules=rule_set.rules)
    assert f"round {insider.last}: Its seeds, or rule set {rule_set.id}, have changed" in audit()


def test_a_changed_result(insider, audit):
    Bet.objects.filter(round=insider.last).update(payout=F("payout") + 1)
    assert audit() == f"round {insider.last}: Its bets and their results differ from the replay."


def test_an_entry_deleted_from_the_middle(insider, audit):
    entry = Entry.objects.filter(round=insider.poker).earliest("id")
    erase(Entry.objects.filter(id=entry.id))
    found = audit()
    assert f"entry {entry.id + 1} of wallet {insider.player}/USD: The entry before it" in found
    assert (
        f"round {insider.poker}: The stake of -100 minor units on box 1 ante has no entry" in found
    )


def test_a_wallets_last_round_deleted_with_its_entries(insider, audit):
    erase_last_round(insider)
    assert f"wallet {insider.player}/USD: " in audit()
    rewrite_chain(dollars())
    assert f"player {insider.player}: " in audit()
    NextSeed.objects.update(dealt=F("dealt") - 1)
    assert "checkpoint 2: The entries at positions" in audit()


def test_a_round_or_a_void_deleted_alone(insider, audit):
    erase(Bet.objects.filter(round=insider.last))
    erase(Round.objects.filter(id=insider.last))
    voided = Void.objects.get(reason="Settled").round_id
    erase(Void.objects.filter(round=voided))
    found = audit()
    assert f"round {insider.last}: It does not exist" in found
    assert f"round {voided}: Entry " in found


def test_a_whole_chain_rewritten_consistently(insider, audit):
    inflate_the_deposit()
    found = audit()
    assert f"of wallet {insider.player}/USD: It has been rewritten since it was sealed" in found
    assert "checkpoint 1: The entries at positions 1 to" in found
    assert "day total" in found


def test_checkpoints_made_anew_without_the_signing_key(insider, audit, settings):
    inflate_the_deposit()
    ours, settings.SIGNING_KEYS = settings.SIGNING_KEYS, ["the insider's"]
    seal_afresh()
    settings.SIGNING_KEYS = ours
    assert audit() == "checkpoint 1: It is signed with a key that is not the house's."
    Checkpoint.objects.update(ledger_hash="0")
    assert audit() == "checkpoint 1: Its signature does not match its contents."


@pytest.fixture
def kept(books, operator, tmp_path):
    page = operator.get("operator/checkpoints").expect(200)
    (tmp_path / "page.json").write_text(json.dumps(page, indent=1, sort_keys=True), "utf-16")
    (tmp_path / "one.json").write_text(json.dumps(page["results"][0]), "utf-8-sig")
    return tmp_path


def test_only_a_kept_checkpoint_stops_an_insider_with_the_signing_key(insider, audit, kept):
    assert (
        audit("--checkpoint", kept / "page.json") == audit("--checkpoint", kept / "one.json") == ""
    )
    inflate_the_deposit()
    seal_afresh()
    assert audit() == ""
    found = audit("--checkpoint", kept / "page.json")
    assert "kept checkpoint 1: The database has another" in found
    assert "kept checkpoint 2: The database does not have it" in found


def test_a_kept_checkpoint_that_was_altered_or_is_none(audit, kept):
    checkpoint = json.loads((kept / "one.json").read_bytes())
    (kept / "altered.json").write_text(json.dumps(checkpoint | {"position": 1}))
    assert "the file has been altered" in audit("--checkpoint", kept / "altered.json")
    (kept / "twice.json").write_text('{"number": 7, ' + json.dumps(checkpoint)[1:])
    with pytest.raises(CommandError, match="'number' twice"):
        call_command("audit", "--checkpoint", kept / "twice.json")
    for content in ("[]", '{"results": [1]}', '{"number": 1}'):
        (kept / "none.json").write_text(content)
        with pytest.raises(CommandError, match="holds no checkpoint"):
            call_command("audit", "--checkpoint", kept / "none.json")


@pytest.mark.parametrize(
    ("movement", "problem"),
    [
        (Movement("grant", 1, "play_money"), "Nothing accounts for this grant"),
        (Movement("deposit", 1, "cashier", reference="x"), "does not show who made this deposit"),
    ],
)
def test_money_from_nowhere_in_a_sound_chain(books, audit, movement, problem):
    with transaction.atomic():
        entry = ledger.post_one(dollars(), movement)
    found = audit()
    assert found.startswith(f"entry {entry.id} of wallet")
    assert problem in found


def test_an_entry_cannot_be_hidden_at_a_position_below_the_first(books):
    with pytest.raises(IntegrityError, match="positions_count_from_one"), transaction.atomic():
        Seal.objects.create(position=0, entry=ledger.post_one(dollars(), Movement("grant", 1, "x")))


@pytest.mark.parametrize("key_id", [None, "unheard of"])
def test_a_round_booked_from_a_seed_of_the_insiders_choosing(
    books, player, audit, monkeypatch, key_id
):
    chosen = "5e" * 32
    forged = {"commitment": shuffle.commitment(chosen)} | ({"key_id": key_id} if key_id else {})
    NextSeed.objects.update(**forged)
    with monkeypatch.context() as insider:
        insider.setattr(seeds, "server_seed", lambda seed: chosen)
        round = player.finish(player.red_dog().expect(201))
    NextSeed.objects.update(key_id="unheard of")  # As if this were an auditor's copy.
    assert (
        audit()
        == f"round {round['id']}: Its commitment does not come from one of the house's seed keys."
    )


@pytest.mark.parametrize("field", ["created_at", "ended_at"])
def test_a_changed_time(insider, audit, field):
    Round.objects.filter(id=insider.poker).update(**{field: F(field) - timedelta(seconds=1)})
    assert audit() == f"round {insider.poker}: Its times do not fit those of its entries."


@pytest.mark.parametrize("time", ["infinity", "0044-03-15 BC", "12026-01-01"])
def test_a_time_that_no_calendar_of_ours_holds(insider, audit, time):
    entry = Entry.objects.filter(round=insider.poker).earliest("id")
    Entry.objects.filter(id=entry.id).update(created_at=RawSQL("%s", [time]))
    # An index on rounds subtracts their times, and PostgreSQL will not subtract an infinite one.
    dealt = time.replace("infinity", "294276-01-01")
    Round.objects.filter(id=insider.last).update(created_at=RawSQL("%s", [dealt]))
    found = audit()
    assert f"entry {entry.id} of wallet {insider.player}/USD: " in found
    assert f"round {insider.last}: Its times do not fit" in found


def test_such_a_time_in_any_other_row_hides_nothing(insider, audit):
    for rows in (Checkpoint.objects, RuleSet.objects, Entry.objects.filter(round=insider.last)):
        rows.update(created_at=RawSQL("%s", ["infinity"]))
    deposit = Entry.objects.get(kind="deposit")
    Entry.objects.filter(id=deposit.id).update(amount=F("amount") + 100)
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    audit_new()
    scheduled = "\n".join(Finding.objects.values_list("subject", flat=True))
    for subject in ("checkpoint 1", f"entry {deposit.id} of", f"round {insider.poker}"):
        assert subject in audit()
        assert subject in scheduled


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("kind", ["deposit", "stake"])
def test_an_unreadable_entry_is_named_and_the_rest_are_checked(insider, audit, kind):
    bad, last = Entry.objects.filter(kind=kind).earliest("id"), Entry.objects.latest("id")
    Entry.objects.filter(id=last.id).update(staked=0)
    times = ["'2026-13-45 00:00:00'", "'0001-01-01 00:00:00+23:00'", "7"]
    blobs = [f"{column} = x'00'" for column in ("round", "amount", "hash")]
    for change in [*(f"created_at = {it}" for it in times), "round = 'no id'", *blobs]:
        with undone_afterwards(), connection.cursor() as cursor:
            cursor.execute("PRAGMA ignore_check_constraints = ON")
            cursor.execute(f"UPDATE wallets_entry SET {change} WHERE id = {bad.id}")
            audit_new()
            for found in (audit(), "\n".join(map(str, Finding.objects.all()))):
                assert re.search(rf"^entry {bad.id}\b", found, re.MULTILINE), change
                assert f"entry {last.id} of wallet" in found, change


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("number", [1, 2])
def test_a_second_entry_with_the_same_number(insider, audit, number):
    twin = Entry.objects.get(wallet__player=insider.player, wallet__currency="USD", number=number)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE wallets_entry DROP CONSTRAINT chain_never_forks")
        cursor.execute("DROP INDEX payment_made_once, bet_staked_and_paid_once")
    twin.pk = None
    twin.save()
    seal_ledger()
    assert f"entry {twin.id} of wallet {insider.player}/USD: Another entry" in audit()


@pytest.mark.parametrize(
    ("ruin", "subject"),
    [
        (lambda: RuleSet.objects.filter(game="red-dog").update(rules={"decks": 0}), "round "),
        (lambda: Checkpoint.objects.update(house_balances=[1]), "checkpoint 1"),
        (lambda: erase(Sealer.objects.all()), "the ledger"),
    ],
)
def test_nonsense_is_a_finding_and_the_audit_goes_on(insider, audit, ruin, subject):
    ruin()
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    found = audit()
    assert found.startswith((subject, f"round {insider.poker}"))
    assert len(found.splitlines()) > 1
    assert f"round {insider.poker}: Its bets and their results differ" in found


def test_rows_handed_to_another_operator(insider, audit):
    payment, event = Entry.objects.get(reference="in"), Event.objects.get(subject="in")
    Entry.objects.filter(id=payment.id).update(reference_owner="acme")
    Event.objects.filter(id=event.id).update(operator="acme")
    DayTotal.objects.filter(kind="deposit").update(operator="acme")
    DayTotal.objects.filter(kind="withdrawal").update(test=True)
    found = audit()
    assert f"entry {payment.id} of wallet {insider.player}/USD: Its reference is not" in found
    assert f"event {event.id}: Its operator is not its player's." in found
    assert "cashier deposit: It is 0 minor units, and the entries come to 50000" in found
    assert "cashier deposit of acme: It is 50000" in found
    assert "cashier withdrawal of house's test players: It is -500" in found
