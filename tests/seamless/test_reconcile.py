import csv
import io
from datetime import UTC, datetime
from uuid import uuid4

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from seamless.models import Transfer
from seamless.reconciling import comparison, operator_file
from tests.seamless.busy_day import LOSES, busy_day
from tests.seamless.conftest import command, settle
from wallets.models import Wallet

COLUMNS = (
    "id_provider",
    "type",
    "amount",
    "currency",
    "account_id",
    "round_id",
    "id",
    "time",
    "status",
)
GUID = "3F2504E0-4F89-11D3-9A0C-0305E82C3301"


@pytest.fixture
def day(clock, wallet, monkeypatch):
    monkeypatch.setattr(operator_file, "BATCH", 4)
    monkeypatch.setattr(comparison, "BATCH", 4)
    clock.now = datetime(2027, 1, 31, 23, 30, tzinfo=UTC)
    return busy_day(wallet, wallet.launch("100"), monkeypatch)


@pytest.fixture
def reconcile(tmp_path):
    """Returns the exit status, and the lines that were printed."""

    def reconcile(rows, *options):
        path, said, status = tmp_path / "theirs.csv", io.StringIO(), 0
        with path.open("w", newline="", encoding="utf-8") as file:
            if isinstance(rows, str):
                file.write(rows)
            else:
                writer = csv.DictWriter(file, COLUMNS)
                writer.writeheader()
                writer.writerows(rows)
        try:
            call_command("reconcile", path, *options, stdout=said, stderr=said)
        except SystemExit as exit:
            status = exit.code
        except CommandError as fault:
            return fault.returncode, [*said.getvalue().splitlines(), str(fault)]
        return status, said.getvalue().splitlines()

    return reconcile


def export(wallet):
    """The operator's own books, with its signs."""
    return [
        dict(
            zip(
                COLUMNS,
                (id, it.type, it.change, "USD", it.account, it.round, it.id, "", ""),
                strict=True,
            )
        )
        for id, it in wallet.books.transactions.items()
    ]


def without(rows, *transfers):
    return [it for it in rows if it["id_provider"] not in [str(t.id_provider) for t in transfers]]


def changed(rows, transfer, **cells):
    row = {"id_provider": str(transfer.id_provider), "type": transfer.kind}
    row |= next((it for it in rows if it["id_provider"] == row["id_provider"]), {})
    return [*without(rows, transfer), row | cells]


def test_each_difference_is_named_and_nothing_else(day, wallet, reconcile):
    rows = export(wallet)
    status, lines = reconcile(rows)
    assert status == 0
    assert lines == [
        f"note        win {day.by_hand[1].id_provider} (8.00 USD, account 'account-1', "
        "2027-01-31T23:30:00Z): it is not in the file, and was settled by hand.",
        f"note        win {day.owed[1].id_provider} (10.00 USD, account 'account-1', "
        "2027-01-31T23:30:00Z): it is not in the file, and is still owed.",
        "Period: from 2027-01-31T00:00:00Z up to 2027-02-01T00:00:00Z.",
        f"The books agree. Compared {len(rows)} of acme's rows. Notes: 2.",
    ]

    (bet, _, win), (given_up, its_rollback), refused = day.won, day.given_up, day.refused[0]
    for agreeing in [
        without(rows, day.never_came[1], day.overtaken[3]),
        without(rows, given_up, its_rollback),
        changed(rows, its_rollback, amount=""),
        changed(rows, refused, amount="0"),
        changed(rows, day.owed[1], amount="10"),
        changed(rows, win, round_id=win.round_operator, id_provider=win.id_provider.hex.upper()),
        [*rows, {"type": "finish"}],
    ]:
        assert reconcile(agreeing)[0] == 0

    stranger = Transfer(id_provider=uuid4(), kind="bet")
    for theirs, verdict, transfer, words in [
        (without(rows, win), "missing", win, "it is not in the file"),
        (without(rows, its_rollback), "missing", its_rollback, f"{given_up.id_provider} still"),
        (without(rows, day.voided[3]), "missing", day.voided[3], "still stands"),
        (changed(rows, stranger, amount="\x1b1"), "extra", stranger, r"amount '\x1b1'"),
        ([*rows, rows[0]], "duplicated", day.lost[0], "row 2 has its id too"),
        (changed(rows, bet, amount="1.01"), "different", bet, "has amount '1.01'"),
        (changed(rows, bet, amount=""), "different", bet, "has amount ''"),
        (changed(rows, bet, type="win"), "different", bet, "type 'win', and we have 'bet'"),
        (changed(rows, bet, currency="eur"), "different", bet, "currency 'EUR'"),
        (changed(rows, bet, account_id="bob"), "different", bet, "account_id 'bob'"),
        (changed(rows, bet, round_id="7"), "different", bet, "round_id '7'"),
        (changed(rows, bet, id="7"), "different", bet, "id '7'"),
        (changed(rows, refused, amount="4.5"), "different", refused, "the wallet refused it"),
        (changed(rows, its_rollback, amount="0"), "different", its_rollback, "amount '0'"),
        (without(rows, given_up), "different", its_rollback, "to reverse"),
        (changed(rows, day.voided[3], amount="-3"), "different", day.voided[3], "1.00 USD of the"),
    ]:
        status, lines = reconcile(theirs)
        (line,) = [it for it in lines if it.startswith(verdict)]
        assert (status, str(transfer.id_provider) in line, words in line) == (1, True, True), line
        assert lines[-1].startswith(f"Differences: 1 {verdict}. ")


def test_a_win_that_arrives_after_midnight_is_no_difference(day, wallet, clock, reconcile):
    first = export(wallet)
    clock.advance(hours=1)
    settle()
    bob = wallet.launch()
    bob.finish(bob.red_dog(currency="USD", client_seed=LOSES).expect(201))
    second = export(wallet)[len(first) :]
    assert [it["type"] for it in second] == ["win", "bet"]

    # With no period, either file may be one of both days that has lost the other.
    for part in (first, second):
        status, lines = reconcile(part)
        assert (status, "on other days" in lines[-1], "agree" in str(lines)) == (2, True, False)
    assert reconcile(first, "--from", "2027-01-31")[0] == 2
    assert reconcile(second, "--to", "2027-02-02")[0] == 2
    assert reconcile([*first, *second])[0] == 0

    status, lines = reconcile(first, "--to", "2027-02-01")
    assert (status, "confirmed after the period" in lines[1]) == (0, True)
    status, lines = reconcile(second, "--from", "2027-02-01")
    assert (status, lines[0]) == (
        0,
        "Period: from 2027-02-01T00:00:00Z up to 2027-02-02T00:00:00Z.",
    )
    assert reconcile(first, "--to", "2027-02-02")[1][-1].startswith("Differences: 2 missing.")

    old = {"id_provider": "old", "type": "bet", "time": "31.12.2026 10:00"}
    status, lines = reconcile([old, *first, *second], "--from", "2027-02-01")
    assert (status, lines[1]) == (0, f"Rows outside the period, and left out: {len(first) + 1}.")


def test_a_spreadsheets_file_is_read_and_a_bad_one_refused(connect, wallet, ann, stack, reconcile):
    stack(LOSES)
    ann.finish(ann.red_dog("1.50", currency="USD").expect(201))
    (id,) = wallet.books.transactions
    saved = f"\ufeffJanuary\r\n\r\nNote;ID Provider;Type;Amount\r\nA, b;{id};Bet;-1,50\r\n;;;\r\n"
    assert reconcile(saved)[1][-1].startswith("The books agree. Compared 1")

    header = "id_provider,type,amount\n"
    for text, options, words in [
        ("id_provider,type\n", [], "needs a column for amount"),
        (f"{header}{id},bet,1,50\n", [], "Row 2, column D '50': This column has no heading."),
        (f"{header}{id},bet,1.500\n", [], "Row 2, amount '1.500': This could mean 1.500 or 1500."),
        (
            f"{header}{id},stake,1.50\n",
            [],
            "Row 2, type 'stake': Write bet, win, rollback or free_bets.",
        ),
        (f"{header},bet,1.50\n", [], "Row 2, id_provider: It is empty."),
        (header, [], "The file has no transactions."),
        (saved, ["--from", "1/2/2027"], "For --from, give a date"),
        (saved, ["--operator", "house"], "Those with a wallet of their own are: acme."),
    ]:
        status, lines = reconcile(text, *options)
        assert (status, words in lines[0]) == (2, True), lines

    connect("zenith")
    assert reconcile(saved) == (
        2,
        ["Give --operator. Those with a wallet of their own are: acme, zenith."],
    )
    status, lines = reconcile(saved, "--operator", "zenith")
    assert (status, lines[0].endswith("it is acme's.")) == (1, True)


def test_a_declined_attempt_moved_nothing(day, wallet, reconcile):
    rows, win = export(wallet), day.won[2]
    retried = [rows[0] | {"status": "Failed"}, *changed(rows, win, status="SUCCESS")]
    status, lines = reconcile(changed(retried, day.refused[0], amount="4.5", status="declined"))
    assert (status, lines[-2]) == (0, "Attempts that the wallet declined, and left out: 2.")

    status, lines = reconcile(changed(rows, win, status="declined"))
    assert (status, lines[-1].startswith("Differences: 1 missing.")) == (1, True)
    status, lines = reconcile(changed(rows, win, status="pending"))
    assert (status, "status 'pending': Write ok or declined" in lines[0]) == (2, True)


def test_money_that_we_know_nothing_of_never_agrees(day, wallet, reconcile):
    rows = export(wallet)
    status, lines = reconcile(changed(rows, day.won[2], status="reversed"))
    assert (status, "we did not roll it back" in str(lines)) == (1, True)
    status, lines = reconcile([*rows, {"type": "payout", "amount": "500", "account_id": "1001"}])
    assert (status, f"Row {len(rows) + 2}" in lines[0]) == (2, True)


def test_books_may_have_either_sides_signs_or_none_but_keep_to_one(day, wallet, reconcile):
    def spelt(write):
        return [it | {"amount": write(it["amount"])} for it in export(wallet)]

    for write in (abs, lambda it: -it, lambda it: f"(${-it})" if it < 0 else f"{it} USD"):
        assert reconcile(spelt(write))[0] == 0
    for rows, transfer, amount in [(spelt(abs), day.won[2], "-4"), (spelt(str), day.won[0], "1")]:
        status, lines = reconcile(changed(rows, transfer, amount=amount))
        (line,) = [it for it in lines if it.startswith("different")]
        assert (status, str(transfer.id_provider) in line, "sign" in line) == (1, True, True)
    status, lines = reconcile(spelt(lambda it: -abs(it)))
    assert (status, "with the sign that it gives to bets" in str(lines)) == (1, True)


@pytest.mark.parametrize(
    ("ours", "theirs", "is_same"),
    [
        ("björn", "bjo\u0308rn", True),
        (GUID.lower(), GUID, True),
        ("1000", "1000.0", True),
        ("+15550100", "'+15550100", True),
        ("007", "7", False),
        ("123456789012", "1.23457E+11", False),
    ],
)
def test_an_account_that_a_program_respelt(wallet, stack, reconcile, ours, theirs, is_same):
    stack(LOSES)
    player = wallet.launch("10", account=ours)
    player.finish(player.red_dog("1", currency="USD").expect(201))
    status, lines = reconcile([it | {"account_id": theirs} for it in export(wallet)])
    assert (status, "a spreadsheet may have" in lines[0]) == (int(not is_same), not is_same)


def test_a_workbook_with_its_own_headings_and_totals(wallet, ann, stack, reconcile, tmp_path):
    stack(LOSES)
    ann.finish(ann.red_dog("1.50", currency="USD").expect(201))
    (id,) = wallet.books.transactions
    book = openpyxl.Workbook()
    for row in (["Provider Txn ID", "Kind", "Amount", "Brand"], [id, "bet", 1.5, "x"]):
        book.active.append(row)
    book.active.append(["Ukupno", None, 1.5])
    book.save(path := tmp_path / "theirs.xlsx")
    said = command("reconcile", path, "--column=id_provider=Provider Txn ID", "--column=type=kind")
    assert said.splitlines()[:2] == [
        "Columns left out: 'Brand'.",
        "Rows left out, as totals or notes: 3 ('Ukupno').",
    ]
    assert "The books agree. Compared 1" in said


def test_the_import_opens_no_wallet_for_money_that_the_operator_holds(wallet, tmp_path, capsys):
    path = tmp_path / "players.csv"
    path.write_text("external_id,currency,balance\nann,USD,5\n")
    with pytest.raises(CommandError, match="Nothing was imported"):
        call_command("import_players", path, operator="acme")
    assert "holds its players' USD in its own wallet" in capsys.readouterr().err

    path.write_text("external_id,currency,balance\nann,USD,0\nann,FUN,5\nbob,USD,\n")
    assert "Imported 2 players" in command("import_players", path, "--operator", "acme")
    assert list(Wallet.objects.values_list("currency", "balance")) == [("FUN", 500)]
    assert wallet.launch("7", account="ann").balance("USD") == "7.00"
