from threading import Event

from django.db import connection
from django.db.models.expressions import RawSQL
from django.utils import timezone

from backoffice.audit import full, tasks
from backoffice.audit.models import AuditRun, Finding, OpenRound
from backoffice.audit.report import Report
from backoffice.audit.tasks import audit_new
from casino.players.models import Event as Logged
from games.models import Bet, Round
from tests.concurrency import together
from wallets.models import Entry, Wallet
from wallets.tasks import seal_ledger


def findings():
    return [str(it) for it in Finding.objects.exclude(subject__startswith="guard ")]


def test_each_run_takes_only_what_is_new(books, player, monkeypatch):
    monkeypatch.setattr(tasks, "ENTRIES", 1)
    assert [audit_new(), audit_new(), audit_new()] == [True, False, False]
    assert sum(run.entries for run in AuditRun.objects.all()) == Entry.objects.count()
    player.red_dog().expect(201)
    seal_ledger()
    together(audit_new, audit_new)
    assert (AuditRun.objects.count(), AuditRun.objects.latest("id").rounds) == (3, 1)
    assert not Finding.objects.exists()


def test_a_round_that_ends_without_a_new_entry_is_audited_again(insider, player):
    audit_new()
    assert [str(it) for it in OpenRound.objects.all()] == [insider.open]
    player.finish(player.get(f"rounds/{insider.open}").body, prefer="fold")
    Bet.objects.filter(round=insider.open, spot="ante").update(result="win")
    audit_new()
    assert findings() == [
        f"round {insider.open}: Its bets and their results differ from the replay."
    ]
    assert not OpenRound.objects.exists()


def test_a_finding_stays_in_sight_until_it_is_acknowledged(insider, staff, operator):
    Wallet.objects.filter(currency="USD").update(balance=1)
    audit_new()
    count = Finding.objects.count()
    audit_new()
    assert (Finding.objects.count(), len(findings())) == (count, 1)
    assert f"casino_audit_findings {count}.0" in operator.get("/metrics").body
    assert f"wallet {insider.player}/USD" in staff.get("/admin/audit/finding/").text
    chosen = list(Finding.objects.values_list("id", flat=True))
    fields = {"action": "acknowledge", "_selected_action": chosen}
    assert "give a reason" in staff.post("/admin/audit/finding/", fields, follow=True).text
    assert not Finding.objects.exclude(acknowledged_at=None).exists()
    staff.post("/admin/audit/finding/", fields | {"reason": "Mended"})
    assert "casino_audit_findings 0.0" in operator.get("/metrics").body
    assert {it.reason for it in Logged.objects.filter(action="finding_acknowledged")} == {"Mended"}


def test_the_full_audit_finds_a_fault_in_old_rows(insider, staff, settings):
    assert settings.JOBS["backoffice.audit.tasks.audit_all"] == 24 * 60 * 60
    audit_new()
    Bet.objects.filter(round=insider.poker).update(bonus=7)
    audit_new()
    assert findings() == []
    tasks.audit_all()
    fault = [f"round {insider.poker}: Its bets and their results differ from the replay."]
    assert findings() == fault
    Finding.objects.update(acknowledged_at=timezone.now())
    tasks.audit_all()
    assert findings() == fault

    run = AuditRun.objects.latest("id")
    assert (run.full, run.entries) == (True, Entry.objects.count())
    dashboard = staff.get("/admin/").text
    assert (
        f"{run.entries} entries and {run.rounds} rounds, with {run.findings} findings" in dashboard
    )


def test_a_run_gets_past_a_round_that_cannot_be_read(insider):
    time = "2026-13-45 00:00:00" if connection.vendor == "sqlite" else "infinity"
    Round.objects.filter(id=insider.poker).update(created_at=RawSQL("%s", [time]))
    Bet.objects.filter(round=insider.last).update(bonus=7)
    audit_new()
    assert {it.split(":")[0] for it in findings()} == {
        f"round {insider.poker}",
        f"round {insider.last}",
    }
    assert [str(it) for it in OpenRound.objects.all()] == [insider.open]


def test_no_false_alarm_while_play_goes_on(books, operator):
    done = Event()

    def play(player):
        for _ in range(3000):
            if done.is_set():
                break
            player.finish(player.deal(("ante", 0.1, 1), ("ante", 0.1, 2)).expect(201))

    def keep_auditing():
        try:
            reports = []
            for _ in range(6):
                seal_ledger()
                audit_new()
                reports.append(full.audit(Report()))
            return reports
        finally:
            done.set()

    players = [operator.new_player() for _ in range(3)]
    reports, *_ = together(keep_auditing, *(lambda it=it: play(it) for it in players))
    assert reports[-1].rounds > reports[0].rounds
    assert [report.findings for report in reports] == [[]] * 6
    assert not Finding.objects.exists()
