"""Reconciling by upload, through the API and in the admin."""

import csv
import io
from datetime import UTC, datetime
from itertools import pairwise
from uuid import uuid4

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from casino.players.tasks import clear_expired
from seamless.models import Transfer
from seamless.reconciling import tasks, uploads
from seamless.reconciling.models import Difference, FilePart, Reconciliation
from spreadsheets import faults, preview
from tests.harness.callers import Operator
from tests.harness.office import hire, session, url
from tests.harness.processes import wait_for
from tests.seamless.conftest import settle

HEADINGS = ["Provider Txn ID", "Type", "Amount", "Txn Status", "Région"]
ID = {"id_provider": "provider txn id"}


@pytest.fixture
def acme(wallet):
    return Operator.named("acme")


@pytest.fixture
def rows(clock, wallet, stack):
    """Three lost bets of 1.50, as the wallet's books list them."""
    clock.now = datetime(2027, 1, 31, 12, tzinfo=UTC)
    player = wallet.launch("100")
    stack("3c Td Kh")
    for _ in range(3):
        player.finish(player.red_dog("1.50", currency="USD").expect(201))
    settle()
    bets = Transfer.objects.filter(kind="bet").order_by("id")
    return [[str(it.id_provider), "bet", "1,50", "ok", "Süd"] for it in bets]


def as_csv(rows, encoding="utf-8-sig"):
    lines = [["Type", "Daily"], HEADINGS, *rows]
    return "".join(";".join(it) + "\r\n" for it in lines).encode(encoding)


def as_workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (HEADINGS, *rows):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def put_part(operator, upload, offset, content):
    path = f"operator/reconciliations/{upload['id']}/parts/{offset}"
    return operator.send("PUT", path, content, content_type="application/octet-stream")


def send(operator, content):
    upload = operator.post("operator/reconciliations", file_name="a.csv", size=len(content)).expect(
        201
    )
    for start, end in pairwise([0, 1, len(content) // 2, len(content)]):
        upload = put_part(operator, upload, start, content[start:end]).expect(200)
    return upload


def ask(operator, upload, **fields):
    return operator.post(f"operator/reconciliations/{upload['id']}/comparisons", **fields)


def work():
    """What the job's thread does. That thread would not see this test's transaction."""
    tasks.Run(tasks.claim(but=[])).carry_out()


def compare(operator, upload, **fields):
    ask(operator, upload, **fields).expect(200)
    work()
    found = operator.everything(
        f"operator/reports/differences?reconciliation={upload['id']}&limit=2"
    )
    return operator.get(f"operator/reconciliations/{upload['id']}").expect(200), found


@pytest.mark.parametrize("saved", [as_csv, lambda it: as_csv(it, "utf-16"), as_workbook])
def test_the_columns_are_shown_corrected_and_used(acme, rows, saved):
    upload = send(acme, saved(rows))
    assert (upload["status"], upload["headings"], upload["sample"]) == ("ready", HEADINGS, rows)
    assert upload["columns"] == {"type": "Type", "amount": "Amount", "status": "Txn Status"}
    assert ask(acme, upload).detail == "Say which column has id_provider."
    upload, found = compare(acme, upload, columns=ID)
    assert (upload["status"], found) == ("agree", [])
    assert upload["summary"][-1] == "The books agree. Compared 3 of acme's rows."


def test_differences_come_as_pages_and_as_a_file(acme, rows, monkeypatch):
    monkeypatch.setattr(tasks, "BATCH", 2)
    rows[1][2] = "2,50"
    upload = send(acme, as_csv([*rows[1:], rows[2], ["=1+1", "win", "1", "ok"]]))
    for _ in range(2):
        upload, found = compare(acme, upload, columns=ID)
        assert upload["status"] == "differ"
        assert [it["verdict"] for it in found] == ["different", "duplicated", "extra", "missing"]
    text = acme.get(f"operator/reports/differences?reconciliation={upload['id']}&format=csv")
    assert [it["detail"] for it in csv.DictReader(io.StringIO(text.body))] == [
        it["detail"] for it in found
    ]

    first = f"operator/reports/differences?reconciliation={upload['id']}&limit=1"
    second = acme.get(first).body["next"].partition("/api/v1/")[2]
    ask(acme, upload).expect(200)
    assert acme.get(first).refusal[1] == "not_counted_yet"
    work()
    assert acme.get(second).refusal[1] == "cursor_expired"


def test_faults_name_no_option_of_the_command_and_can_be_put_right(acme, rows):
    upload = send(acme, as_csv([[id, "bet", "1,500", "paid"] for id, *_ in rows]))
    upload, found = compare(acme, upload, columns=ID)
    assert upload["status"] == "failed"
    assert upload["summary"] == ["Columns left out: 'Région'.", "Faults: 3. Nothing was compared."]
    assert found[0]["detail"].endswith("Write ok or declined, or leave the column out.")
    upload, found = compare(acme, upload, columns={"status": None})
    assert found[0]["detail"].endswith("Say which is the decimal mark, with its setting.")
    assert compare(acme, upload, decimal_mark=",")[0]["status"] == "agree"
    empty, _ = compare(acme, send(acme, as_csv([])), columns=ID)
    assert empty["summary"][-1].endswith("Give its period: its start and its end.")
    assert compare(acme, empty, **{"from": "2027-01-31"})[0]["status"] == "differ"


def test_another_operators_transfer_is_just_unknown(rows, connect):
    connect("rival")
    rival = Operator.named("rival")
    _, found = compare(rival, send(rival, as_csv(rows[:1])), columns=ID)
    assert found[0]["detail"].endswith("we have no such transaction.")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (as_csv([], "cp1252"), "CSV UTF-8"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"1,2,3\n4,5,6\n", "3 headings"),
        (b"type,amount," + b"x" * 201, "3 headings"),
        (b"\0" * 30_000, "Is this a CSV"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_read_says_why(acme, content, advice):
    upload = send(acme, content)
    assert upload["status"] == "failed"
    assert advice in ask(acme, upload).detail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
def test_only_the_start_of_a_csv_is_previewed(encoding):
    text = "\ufeff" * (encoding == "utf-16-be") + "id_provider,type,amount\n" + "ü€,bet,1\n" * 10**5
    for shift in range(4):
        parts = iter([text.replace("type", "type" + " " * shift).encode(encoding), None])
        assert preview.preview(uploads.LAYOUT, parts).rows == [["ü€", "bet", "1"]] * 3


def test_parts_come_in_order_and_may_come_again(acme, operator):
    upload = acme.post("operator/reconciliations", file_name="a.csv", size=4).expect(201)
    assert [put_part(acme, upload, 0, b"ab").expect(200)["received"] for _ in range(2)] == [2, 2]
    for offset, content in ((0, b"xy"), (3, b"d"), (10**30, b"d"), (2, b"cde"), (2, b"")):
        assert put_part(acme, upload, offset, content).status == 400
    assert ask(acme, upload).refusal[1] == "file_not_read"
    too_large = acme.post("operator/reconciliations", file_name="a", size=uploads.MAX_BYTES + 1)
    assert too_large.refusal == (400, "max_value", "size")
    assert (
        operator.post("operator/reconciliations", file_name="a", size=1).refusal[1]
        == "wallet_held_here"
    )


def test_a_run_that_falls_silent_is_taken_over_and_writes_no_more(acme, rows, clock):
    upload = send(acme, as_csv(rows[1:]))
    ask(acme, upload, columns=ID).expect(200)
    frozen = tasks.claim(but=[])
    assert tasks.claim(but=[]) is None
    clock.advance(minutes=3)
    work()
    finished = list(Reconciliation.objects.values()), list(Difference.objects.values())
    assert len(finished[1]) == 1
    tasks.Run(frozen).carry_out()
    assert (list(Reconciliation.objects.values()), list(Difference.objects.values())) == finished

    ask(acme, upload).expect(200)
    while tasks.claim(but=[]):
        clock.advance(minutes=3)
    assert "cut short 3 times" in Reconciliation.objects.get().summary[0]
    assert not Difference.objects.exists()


def test_files_are_kept_for_a_week_and_only_so_many(acme, clock, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 2)
    ids = [send(acme, as_csv([]))["id"] for _ in range(3)]
    assert {str(it.id) for it in Reconciliation.objects.all()} == set(ids[1:])
    clock.advance(days=7)
    clear_expired()
    assert not FilePart.objects.exists()


def test_the_job_compares_on_a_thread(committed, acme):
    upload = send(acme, as_csv([[str(uuid4()), "bet", "1", "ok"]]))
    ask(acme, upload, columns=ID).expect(200)
    wait_for(lambda: not tasks.reconcile_uploads(), "the comparison")
    assert Reconciliation.objects.get().status == "differ"


def test_a_cashier_reconciles_in_the_admin(rows):
    cashier, content = session(hire("cashier")), as_csv([*rows[1:], ["<b>", "bet", "1", "ok"]])
    form = {
        "operator": "acme",
        "file": SimpleUploadedFile("<i>.csv", content[:9]),
        "size": len(content),
    }
    page = cashier.post(url(Reconciliation, "add"), form).url
    assert "Only 9" in cashier.get(page).text
    assert cashier.post(f"{page}parts/9/", content[9:], "text/plain").status_code == 200
    assert '<option value="Txn Status" selected>' in cashier.get(page).text

    chosen = {"id_provider": "Provider Txn ID", "type": "Type", "amount": "Amount"}
    for wrong, advice in (({"time": "Type"}, "chosen twice"), ({"from": "31/1"}, "a date such as")):
        assert advice in cashier.post(page, chosen | wrong).text
    assert 'http-equiv="refresh"' in cashier.post(page, chosen, follow=True).text
    work()
    shown = cashier.get(page).text
    assert "1 missing, 1 extra" in shown
    assert "&lt;b&gt;" in shown
    assert "<i>.csv" not in shown
    listed = f"/admin/reports/differences/?reconciliation={Reconciliation.objects.get().id}"
    assert len(cashier.get(listed).context["rows"]) == 2
    assert b"".join(cashier.get(f"{listed}&format=csv")).count(b"\n") == 3

    auditor, support = session(hire("auditor")), session(hire("support"))
    assert auditor.get(page).status_code == 200
    refused = (
        auditor.post(page, chosen),
        auditor.post(f"{page}parts/0/"),
        support.get(page),
        support.get(listed),
    )
    assert [it.status_code for it in refused] == [403] * 4


def test_of_two_columns_that_look_like_the_status_neither_is_guessed(acme, rows):
    lines = "".join(f"{id},bet,1.50,approved,declined\n" for id, *_ in rows)
    upload = send(acme, f"id_provider,type,amount,KYC Status,Txn Status\n{lines}".encode())
    assert ask(acme, upload).detail == "Say which column has status."
    assert (
        "Several columns"
        in session(hire("cashier")).get(url(Reconciliation, "change", upload["id"])).text
    )
    day = {"from": "2027-01-31", "to": "2027-02-01"}
    assert compare(acme, upload, columns={"status": "Txn Status"}, **day)[0]["status"] == "differ"


def test_a_list_of_faults_that_is_cut_says_so(acme, monkeypatch):
    monkeypatch.setattr(faults, "SHOWN", 2)
    _, found = compare(acme, send(acme, as_csv([["t1", "bet", "1", "?"]] * 5)), columns=ID)
    assert [it["detail"] for it in found][2:] == ["There are 3 more, in later rows."]
