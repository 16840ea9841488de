"""An insider changes who did what and why. And text is erased, which is no cheat."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.db.models.expressions import RawSQL

from audit.models import Finding
from audit.tasks import audit_new
from backoffice import erasure
from backoffice.models import MoneyRequest
from casino.event_log import event_seals
from casino.event_log.models import Event, EventCheckpoint
from casino.staff.models import Staff
from games.models import Round, Void
from tests.audit.cheats import erase, undone_afterwards
from tests.harness.callers import Player
from tests.harness.office import do, hire, pay, session
from wallets.models import Log
from wallets.tasks import seal_ledger

NAME = "Ada Lovelace"


@pytest.fixture
def office(books, player, anyone, settings):
    """Ann has asked for a deposit and a void, Bob has approved both, and a sign-in has failed."""
    settings.APPROVAL_ABOVE = Decimal(0)
    ann, bob = session(hire("manager", "ann")), session(hire("manager", "bob"))
    pay(ann, player, "deposit", "5", reference="gift", reason=f"For {NAME}")
    do(ann, Round, books.poker, "void", reason=f"{NAME} rang")
    for request in MoneyRequest.objects.all():
        do(bob, MoneyRequest, request.pk, "approve", reason=f"I know {NAME}")
    anyone.post("tokens", username=player.username, password="not the one").expect(401)
    seal_ledger()


def approval():
    return Event.objects.filter(action="approval_given", subject="gift")


def test_a_changed_event_is_named(office, insider, audit):
    for change, problem in [
        ({"actor": "staff:ann"}, "It has been changed"),
        ({"action": "approval_declined"}, "It has been changed"),
        ({"subject": "other"}, "It has been changed"),
        ({"player": None}, "It has been changed"),
        ({"before": {}}, "It has been changed"),
        ({"after": {"amount": "1.00 USD"}}, "It has been changed"),
        ({"created_at": F("created_at") - timedelta(days=1)}, "It has been changed"),
        ({"reason": "Another"}, "Its reason or its address has been changed"),
        ({"reason": "", "salt": None}, "Its text is gone, and no erasure is recorded"),
        ({"position": -1}, "It has a position that no event checkpoint covers"),
    ]:
        with undone_afterwards():
            label = approval().get().label
            approval().update(**change)
            assert f"{label}: {problem}" in audit()


def test_a_changed_address_and_a_deleted_event_are_found_by_both_audits(office, insider, audit):
    Event.objects.filter(action="sign_in_failed").update(subject="192.0.2.1")
    erase(Event.objects.filter(position=2))
    audit_new()
    scheduled = [str(it) for it in Finding.objects.exclude(subject__startswith="guard ")]
    assert scheduled == audit().splitlines()
    assert scheduled[0] == "event positions 2 to 2: The events that were sealed there are missing."
    assert "its address has been changed" in scheduled[1]


def test_the_newest_event_cannot_be_deleted_unseen(office, insider, audit):
    erase(Event.objects.filter(action="sign_in_failed"))
    assert "The events that were sealed there are missing." in audit()


def test_hashes_made_anew_do_not_match_the_signature(office, insider, audit):
    previous = ""
    for event in Event.objects.order_by("position"):
        event.actor = event.actor.replace("operator:", "player:")
        previous = event.hash = event_seals.hash_of(event, previous)
        event.save()
    assert "event checkpoint 1: The events up to position" in audit()
    EventCheckpoint.objects.filter(number=2).update(events_hash=previous)
    assert "event checkpoint 2: Its signature does not match" in audit()


def test_a_kept_event_checkpoint_shows_a_log_that_was_sealed_afresh(
    office, insider, audit, operator, tmp_path
):
    kept = tmp_path / "events.json"
    kept.write_text(json.dumps(operator.get("operator/event-checkpoints").body))
    assert audit("--checkpoint", kept) == ""
    erase(EventCheckpoint.objects.all())
    erase(Event.objects.filter(action="sign_in_failed"))
    Event.objects.update(position=None)
    seal_ledger()
    assert audit() == ""
    found = audit("--checkpoint", kept)
    assert "kept event checkpoint 1: The database has another" in found
    assert "kept event checkpoint 2: The database does not have it" in found


def test_a_void_must_agree_with_its_event(office, insider, audit):
    for change in [{"reason": "Another"}, {"reason": ""}, {"actor": "system"}]:
        with undone_afterwards():
            Void.objects.filter(round=insider.poker).update(**change)
            problem = "Who voided it, or why, differs from the event log."
            assert audit() == f"round {insider.poker}: {problem}"


def test_a_money_request_must_agree_with_its_events(office, insider, audit):
    for cheat, problem in [
        (lambda it: it.update(decided_by=hire("manager", "cy")), "the approval_given by staff:cy"),
        (lambda it: it.update(decided_by=None), "No request accounts for the approval_given by"),
        (lambda it: it.update(asked_by=hire("manager", "cy")), "on the deposit by staff:cy"),
        (lambda it: it.update(reason="Another"), "on the deposit by staff:ann"),
        (lambda it: it.update(amount=1), "on the approval_given by staff:bob"),
        (lambda it: it.update(player=Player.register().id), "on the deposit by staff:ann"),
        (lambda it: Staff.objects.filter(username="bob").update(username="cy"), "by staff:cy"),
        (erase, "No request accounts for the approval_given by staff:bob"),
    ]:
        with undone_afterwards():
            cheat(MoneyRequest.objects.filter(subject="gift"))
            assert problem in audit()


def test_one_spoiled_row_is_named_and_hides_no_other(office, insider, audit):
    deposit, changed = Event.objects.get(subject="in"), Event.objects.get(action="sign_in_failed")
    Event.objects.filter(pk=changed.pk).update(actor="someone")
    on_sqlite = connection.vendor == "sqlite"
    as_json = "%s" if on_sqlite else "%s::jsonb"
    huge, deep = RawSQL(as_json, ["9" * 5001]), RawSQL(as_json, ["[" * 990 + "]" * 990])
    event, newest = Event.objects.filter(pk=deposit.pk), EventCheckpoint.objects.filter(number=2)
    not_utf8 = [(event, {"reason": RawSQL("CAST(x'ff' AS text)", [])}, deposit.label)] * on_sqlite
    for rows, change, name in [
        (event, {"after": huge}, deposit.label),
        (event, {"before": deep}, deposit.label),
        (event, {"position": None, "created_at": RawSQL("%s", ["infinity"])}, deposit.label),
        (newest, {"signature": huge}, "event checkpoint 2"),
        (newest, {"signature": {}}, "event checkpoint 2"),
        (newest, {"number": 3}, "event checkpoint 3"),
        (Log.objects, {"edge": huge}, "the log"),
        *not_utf8,
    ]:
        with undone_afterwards():
            rows.update(**change)
            subjects = {line.partition(":")[0] for line in audit().splitlines()}
            assert {name, changed.label} <= subjects, change
            assert not subjects & {"the ledger", "the event log"}, change


def personal_text():
    rows = [row for it in (Event, Void, MoneyRequest) for row in it.objects.values_list()]
    return [text for text in (NAME, "127.0.0.1") if text in str(rows)]


def test_an_erasure_removes_the_text_and_keeps_every_seal(
    office, player, anyone, operator, audit, tmp_path
):
    kept = tmp_path / "events.json"
    kept.write_text(json.dumps(operator.get("operator/event-checkpoints").body))
    anyone.post("tokens", username=player.username, password="not yet sealed").expect(401)
    assert personal_text() == [NAME, "127.0.0.1"]
    theirs = Event.objects.filter(player=player.id)
    erased = erasure.erase_text(theirs, by="test")
    assert Event.objects.filter(action="text_erased").count() == erased > 6
    assert (personal_text(), erasure.erase_text(theirs, by="test")) == ([], 0)
    assert audit("--checkpoint", kept) == ""
    seal_ledger()
    audit_new()
    assert (audit("--checkpoint", kept), Finding.objects.count()) == ("", 0)


def test_erasing_one_event_takes_the_copies_of_its_reason(office, books, staff, audit):
    asked = Event.objects.get(action="approval_requested", subject=books.poker)
    assert (
        do(session(Staff.objects.get(username="ann")), Event, asked.pk, "erase").status_code == 403
    )
    assert "erased from 2 events" in do(staff, Event, asked.pk, "erase", reason="Asked for").text
    assert Void.objects.get(round=books.poker).reason == ""
    assert MoneyRequest.objects.get(subject=books.poker).reason == ""
    assert Event.objects.get(subject=asked.label).actor == "staff:root"
    assert audit() == ""


def test_a_waiting_requests_reason_stays_and_a_refused_ones_goes(staff, player, settings):
    pay(staff, player, "withdraw", "5", reason=f"For {NAME}")
    do(staff, Event, Event.objects.get(action="payment_refused").pk, "erase")
    assert personal_text() == []
    settings.APPROVAL_ABOVE = Decimal(0)
    pay(staff, player, "deposit", "5", reason=f"For {NAME}")
    asked = Event.objects.get(action="approval_requested")
    assert "Decide it first" in do(staff, Event, asked.pk, "erase").text
    assert Event.objects.get(pk=asked.pk).reason == f"For {NAME}"


def test_a_copy_of_a_reason_goes_only_after_its_events(office):
    for model in (Void, MoneyRequest):
        with pytest.raises(IntegrityError), transaction.atomic():
            model.objects.update(reason="")


def test_text_cannot_be_put_back_after_an_erasure(office, insider, audit):
    erasure.erase_text(approval(), by="test")
    approval().update(reason="Another")
    assert "Its reason or its address has been changed" in audit()
