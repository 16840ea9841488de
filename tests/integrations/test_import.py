import codecs
import io
import signal
import zipfile
from datetime import UTC, date, datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from casino.api.times import FOREVER
from casino.event_log.models import Event
from casino.operators import models
from casino.players.models import Player
from integrations.importing import creating, run
from spreadsheets import csv_file, workbook
from tests.harness.processes import MANAGE, Process, manage, wait_for
from wallets.models import Currency, Entry, Wallet

GUID = "3F2504E0-4F89-11D3-9A0C-0305E82C3301"
HEADER = "external_id,username,currency,balance,vip,status,excluded_until,test\n"
CLEAN = f"""{HEADER}007,Zoë,USD,1234.50,true,active,2099-12-31,false
007,,FUN,0,,,,
8,,USD,0.05,false,blocked,indefinite,true
"""
IMPORTED = {
    "007": (True, "active", datetime(2100, 1, 1, tzinfo=UTC), False, {"USD": 123450, "FUN": 0}),
    "8": (False, "blocked", FOREVER, True, {"USD": 5}),
}
AS_SPREADSHEETS_SAVE_IT = """Players of Acme;;;;;;;\r
;;;;;;;\r
External ID;Username;CURRENCY;Balance;VIP;Status;Excluded until;Test\r
="007"; Zoë ;usd;1.234,50;WAHR;Active;31.12.2099;FALSCH\r
\r
007;;FUN;0,00;;;;\r
8;;USD;0,0500;no;BLOCKED;Indefinite;1\r
;;;;;;;\r
"""


@pytest.fixture
def load(acme, tmp_path):
    """Imports a file, and returns all that the command printed."""

    def load(content, *options):
        path, said = tmp_path / "players.csv", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command(
                "import_players", path, "--operator=acme", *options, stdout=said, stderr=said
            )
        except CommandError as refusal:
            said.write(str(refusal))
        return said.getvalue()

    return load


def imported():
    def facts(it):
        balances = dict(it.wallets.values_list("currency", "balance"))
        return it.vip, it.status, it.excluded_until, it.test, balances

    return {it.external_id: facts(it) for it in Player.objects.all()}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        codecs.BOM_UTF8 + AS_SPREADSHEETS_SAVE_IT.encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=,\r" + CLEAN.replace("\n", "\r").replace("1234.50", '"1,234.50"'),
    ],
    ids=["clean", "European", "UTF-16", "old Mac"],
)
def test_files_as_people_save_them_give_the_same_players(load, content):
    said = load(content)
    assert said == "Imported 2 players for acme.\nOpening balances: 0.00 FUN, 1234.55 USD.\n"
    assert imported() == IMPORTED
    assert Player.objects.get(external_id="007").username == "Zoë"


def test_every_fault_is_named_and_nothing_is_written(load):
    rows = {
        "1,,USD,1,,,03/04/2027,": "excluded_until '03/04/2027': This could mean 2027-03-04 or",
        "2,,USD,1.005,,,,": "balance '1.005': This could mean 1.005 or 1005.",
        "3,,USD,-1,,,,": "balance '-1': A balance cannot be below zero",
        "4,,EUR,1,,,,": "currency 'EUR': The operator's currencies are: FUN, USD",
        "5,,,1,,,,": "currency: It is empty",
        ",ann,USD,1,,,,": "external_id: It is empty",
        "1.23E+11,,USD,1,,,,": "external_id '1.23E+11': A spreadsheet has changed",
        "6,,USD,1,maybe,,,": "vip 'maybe'",
        "7,,USD,1,,,,,x": "column I 'x'",
        "ok,,USD,2,,,,": "currency 'USD': Row 2 has this player's USD too",
        "ok,,FUN,2,true,,,": "vip 'true': Row 2 has another",
        "```": "external_id '```': This looks like a total or a note",
        "9,BOB,,,,,,": "username 'BOB': Row 2 gives this name to another player",
    }
    *lines, last = load("\n".join([f"{HEADER}ok,bob,USD,1,false,,,", *rows])).splitlines()
    for number, (line, fault) in enumerate(zip(lines, rows.values(), strict=True), 3):
        assert line.startswith(f"Row {number}, {fault}")
    assert last == "Faults: 13. Nothing was imported."
    assert imported() == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is a header with the column external_id"),
        (b"PK\x03\x04\xff\x00", "is damaged, or is not an .xlsx workbook"),
        (
            "external_id,excluded_untill\n1,indefinite",
            "'excluded_untill' looks like excluded_until",
        ),
        ("external_id,vip,VIP\n", "the column vip is there twice"),
        ('external_id\n"1\n2\n', "Row 2 has a quotation mark that is not closed"),
        ("external_id,username\n1,Zoë".encode("cp1252"), 'Save it as "CSV UTF-8"'),
        ("external_id\n" + "1" * (csv_file.MAX_LINE + 1), "Line 2 has over 20,000 characters"),
        (f"{HEADER}1,,USD,5\n2,,USD,12", "The file ends in the middle of row 3"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_gets_advice(load, content, message):
    assert message in load(content)
    assert imported() == {}


def balances():
    return dict(Wallet.objects.values_list("player__external_id", "balance"))


def with_balances(rows):
    return "external_id;currency;balance\n" + rows.replace("|", "\n") + "\n"


@pytest.mark.parametrize(
    ("rows", "numbers"),
    [
        ("1;USD;1250.50|2;USD;0.10|Total;USD;1250.60", "4 ('Total')"),
        ("ann;USD;5|Summe:;USD;5", "3 ('Summe:')"),
        ("1;USD;5|2;FUN;7|Total USD;USD;5|合計;;12", "4 ('Total USD'), 5 ('合計')"),
        ("1;USD;5|Subtotal;USD;5|2;USD;7|Subtotal;USD;7|Grand total;USD;12", "3 ('Subtotal'), 5"),
    ],
)
def test_a_row_that_is_surely_a_total_is_left_out(load, rows, numbers):
    assert f"Rows left out, as totals or notes: {numbers}" in load(with_balances(rows))
    assert set(balances()) in ({"1", "2"}, {"ann"})


@pytest.mark.parametrize(
    ("rows", "number"),
    [
        ("1;USD;5|Ukupno;USD;5", 3),
        ("1;USD;0|Kokku;USD;0", 3),
        ("ann;USD;5|bob;USD;7|Jumla;USD;12", 4),
        ("1;USD;5|2;USD;7|Σύνολο 2027;USD;12|3;USD;1", 4),
        ("Összesen;USD;12|ann;USD;5|bob;USD;7", 2),
        ("1;USD;5|2;USD;7|Total;USD;99", 4),
        ("ann;USD;1250.50|bob;USD;100.09|Jumlah;USD;1351", 4),
        ("المجموع;USD;1350.6|ann;USD;1250.50|bob;USD;100.09", 2),
        ("1;USD;5|2;USD;7|3;USD;1|2027年合計;USD;13", 5),
        ("11;USD;5|12;USD;7|13;USD;1|3;USD;13", 5),
        ("1;USD;5|2;USD;7|Average;USD;6", 4),
        ("1;USD;9|Brand A;USD;12|2;USD;5|3;USD;7", 3),
    ],
)
def test_a_total_in_any_language_never_becomes_a_player(load, rows, number):
    first, _ = load(with_balances(rows)).splitlines()
    assert first.startswith(f"Row {number}, external_id")
    assert "This looks like a total" in first
    assert imported() == {}


def test_players_whose_balances_happen_to_add_up_are_players(load):
    assert "Imported 3" in load(with_balances("1;USD;10|2;USD;20|3;USD;30"))
    assert "Imported 2" in load(with_balances("ann;USD;5|bob;USD;5"))
    rows = "external_id,currency,balance,status\na,USD,1,\nb,USD,2,\nc,USD,3,active\n"
    assert "Imported 3" in load(rows)


@pytest.mark.parametrize(
    "rows",
    [
        "bob99;USD;0|alice;USD;0|carol;USD;4",
        "bob99;FUN;1000|alice;FUN;1000|carol;FUN;1000|dave;FUN;1000",
        "1001;USD;0|admin;USD;0|1002;USD;5",
        "alice;USD;10|bob;USD;10|carol;USD;20|dave;USD;7|eve;USD;70",
    ],
)
def test_ids_may_be_names(load, rows):
    load(with_balances(rows))
    assert set(balances()) == {row.partition(";")[0] for row in rows.split("|")}


def test_what_databases_and_pandas_write(load):
    header = "external_id,surname,currency,balance,vip,excluded_until"
    said = load(f"{header},email\n1,Lee,USD,1,250.50,,,\\N\n")
    assert ("Row 2" in said, imported()) == (True, {})
    assert "line break" in load(f'{header},"Date of\nbirth"\n1,Lee,USD,5,,,\n')
    load(f"{header}\n1,Lee,USD,5,1.0,NULL\n")
    assert imported() == {"1": (True, "active", None, False, {"USD": 500})}


@pytest.mark.parametrize(
    ("code", "amounts", "read"),
    [
        ("USD", ["1.0E-01", "$1,250.50", "0.100", "1,250", " $-  "], [10, 125050, 10, 125000, 0]),
        ("USD", ["1.250", "1 000,5 USD", "1.0E7"], "Row 4, balance '1.0E7': It has a decimal p"),
        ("USD", ["1,23,456.00", "1.0E7", "1'000"], [12345600, 10**9, 100000]),
        ("KWD", ["1.250", "2,5"], [1250000, 2500]),
        ("KWD", ["1.250", "2.5"], [1250, 2500]),
        ("KWD", ["1.250"], "This could mean 1.250 or 1250. Say which is the decimal mark"),
        ("USDT", ["1,250000", "1,250"], [1250000, 1250000]),
        ("USD", ["100,-", "1.250,--"], [10000, 125000]),
        ("USD", ["USD.100"], "Write an amount"),
        ("USD", ["€5"], "The currency is USD"),
        ("USD", ["5k"], "The currency is USD"),
        ("USD", ["(5.00)"], "cannot be below zero"),
        ("USD", ["1.23457E+11"], "A spreadsheet may have rounded this"),
        ("USD", ["0.105"], "nothing is rounded"),
        ("USD", ["100¹"], "Write an amount"),
    ],
)
def test_a_file_has_one_decimal_mark(load, code, amounts, read):
    for each, digits in (("KWD", 3), ("USDT", 6)):
        Currency.objects.create(code=each, digits=digits)
    said = load(with_balances("|".join(f"{n};{code};{it}" for n, it in enumerate(amounts))))
    if isinstance(read, str):
        assert (read in said, balances()) == (True, {}), said
    else:
        assert balances() == {str(n): it for n, it in enumerate(read)}, said


def test_the_decimal_mark_can_be_given(load):
    load(with_balances("1;USD;1.250"), "--decimal-mark=,")
    assert balances() == {"1": 125000}


def test_an_amount_that_spills_into_a_column_that_is_left_out(load):
    said = load("external_id,currency,balance,note\n1,USD,1,250.50,\n")
    assert "Row 2, balance '1,250.50': The row has too many cells" in said


@pytest.mark.parametrize(
    ("dates", "until"),
    [
        (["2097-03-04"], datetime(2097, 3, 5, tzinfo=UTC)),
        (["4 Mar 2097"], datetime(2097, 3, 5, tzinfo=UTC)),
        (["03/04/2097", "12/31/2097"], datetime(2097, 3, 5, tzinfo=UTC)),
        (["03/04/2097", "31/12/2097"], datetime(2097, 4, 4, tzinfo=UTC)),
        (["2097-03-04 00:00"], datetime(2097, 3, 4, tzinfo=UTC)),
        (["31.12.2097 6:00 pm"], datetime(2097, 12, 31, 18, tzinfo=UTC)),
        (["9999-12-31"], FOREVER),
        (["NULL", r"\N"], None),
    ],
)
def test_an_exclusion_lasts_to_the_end_of_its_day(load, dates, until):
    load("external_id,excluded_until\n" + "".join(f"{n},{it}\n" for n, it in enumerate(dates)))
    assert Player.objects.get(external_id="0").excluded_until == until


@pytest.mark.parametrize("number", ["1811010112345", "18110101123", "46450"])
def test_a_number_is_no_date(load, number):
    assert f"'{number}': This is a number" in load(f"external_id,excluded_until\n1,{number}\n")


def test_what_an_export_adds_to_a_cell_is_no_part_of_it(load):
    load("external_id,username\n'+15550100,NULL\n2,\\N\n3,Null\n")
    names = dict(Player.objects.values_list("external_id", "username"))
    assert [names[it][:7] for it in ("+15550100", "2", "3")] == ["player-", "player-", "Null"]


def test_other_columns_are_left_out_unless_they_may_be_ours(load):
    for heading in ("balnce", "tset", "Account status", "self_excluded", "is_blocked", "Amount"):
        assert f"the column {heading!r} looks like" in load(f"external_id,{heading}\n1,1\n")
    assert imported() == {}

    content = ",Kunde,email,currency,Guthaben,balance,self_excluded\n0,7,a@b.example,USD,5,9,no\n"
    assert '--column "external_id=HEADING"' in load(content)
    chosen = "--column=external_id=Kunde", "--column=balance=guthaben"
    assert "needs a column for vip" in load(content, *chosen, "--column=vip=Gold")
    said = load(content, *chosen, "--ignore-column=Self excluded")
    assert said.endswith("Columns left out: 'email', 'balance'.\n")
    assert balances() == {"7": 500}


def as_workbook(*sheets, formats=None, respelt=(b"", b"")):
    """`respelt` replaces some of the XML, to make what other programs write."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    for cell, format in (formats or {}).items():
        page[cell].number_format = format
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*respelt))
    return changed.getvalue()


@pytest.mark.parametrize("size", [b"A1:H4", b"A1"])
def test_a_workbook_gives_the_same_players(load, size):
    rows = [
        HEADER.strip().split(","),
        [7, "Zoë", "USD", 1234.5, True, "active", date(2099, 12, 31), False],
        ["007", None, "FUN", 0],
        [8, None, "USD", 0.05, False, "blocked", "indefinite", True],
    ]
    formats = {"A2": "000", "G2": "[$-de-CH]dd.mm.yyyy"}
    said = load(as_workbook([["Notes"]], rows, formats=formats, respelt=(b"A1:H4", size)))
    assert (imported(), "Sheets left out: 'Sheet1'." in said) == (IMPORTED, True)


def test_a_workbooks_numbers_neither_lose_nor_gain_digits(load):
    Currency.objects.create(code="KWD", digits=3)
    rows = [
        ["external_id", "currency", "balance"],
        [999999999999999, "USD", 9999999999999.99],
        [2, "KWD", 1.125],
        [3, "USD", "2,5"],
        [4, "USD", "=0.1+0.2"],
    ]
    assert "Cell C5 of 'Sheet1' has a formula with no result" in load(as_workbook(rows))
    result = b"</f><v>0.30000000000000004</v>"
    load(as_workbook(rows, respelt=(b"</f><v />", result)))
    assert balances() == {"999999999999999": 10**15 - 1, "2": 1125, "3": 250, "4": 30}

    for id in (1234567890123456, 1.5, date(2027, 1, 2)):
        assert "A spreadsheet has changed this id" in load(as_workbook([["external_id"], [id]]))


def test_a_workbook_that_cannot_be_read_whole_is_refused(load, monkeypatch):
    rows = [["external_id"], ["1"]]
    assert "'Sheet1' and 'Sheet2' both have the header" in load(as_workbook(rows, rows))
    entity = b"<worksheet ", b'<!DOCTYPE worksheet [<!ENTITY a "a">]><worksheet '
    assert "is damaged" in load(as_workbook(rows, respelt=entity))

    monkeypatch.setattr(workbook, "MAX_ROWS", 100)
    far = b'<row r="2"', b'<row r="9999999999"'
    assert "has over 100 rows" in load(as_workbook(rows, respelt=far))
    monkeypatch.setattr(workbook, "MAX_UNPACKED", 2**20)
    padded = b"<sheetData>", b"<sheetData>" + b" " * 2**20
    assert "unpacks to over 1 MiB" in load(as_workbook(rows, respelt=padded))
    assert imported() == {}


def test_a_command_prints_any_name_in_an_ascii_locale(committed, tmp_path):
    (path := tmp_path / "players.csv").write_text("external_id,Größe\n1,2\n", "utf-8")
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    said = manage("import_players", path, "--dry-run", env=committed | ascii).stdout
    assert r"Columns left out: 'Gr\xf6\xdfe'." in said


def test_a_row_may_leave_out_its_last_cells(load):
    assert load(f"{HEADER}1,,USD,5\n").startswith("Imported 1 player")


def test_a_dry_run_and_a_second_run_change_nothing(load, acme):
    assert load(CLEAN, "--dry-run").startswith("Would import 2 players")
    assert imported() == {}
    load(CLEAN)
    player = Player.objects.get(external_id="007")
    acme.withdraw(player, "1000").expect(201)
    acme.amend(player, vip=False).expect(200)

    before = imported(), Entry.objects.count(), Event.objects.count()
    assert load(CLEAN) == "Imported 0 players for acme.\nHere already, and left unchanged: 2.\n"
    assert "was imported with 1234.50 USD" in load(CLEAN.replace("1234.50", "1234.51"))
    assert "is not excluded so long" in load(CLEAN.replace("2099", "2100"))
    assert (imported(), Entry.objects.count(), Event.objects.count()) == before


def test_a_player_whom_the_api_made_gets_no_balance_and_an_erased_one_stays_erased(load, acme):
    acme.new_player(external_id="8")
    assert "This player exists, and was not imported" in load(
        "external_id,currency,balance\n8,USD,1"
    )

    load("external_id,username\n9,ann")
    id = Player.objects.get(external_id="9").id
    acme.send("DELETE", f"operator/players/{id}").expect(204)
    assert "Erased here, and left out: 1" in load("external_id,username\n9,ann")
    assert not Player.objects.filter(external_id="9").exists()


def test_an_erased_player_is_not_brought_back_and_keeps_their_protection(load, acme):
    player = acme.new_player(external_id=GUID.lower())
    player.post("me/exclusions", indefinite=True).expect(201)
    acme.amend(player, status="blocked").expect(200)
    acme.send("DELETE", f"operator/players/{player.id}").expect(204)
    said = load(f"external_id,status,vip,excluded_until\n{GUID},active,true,2099-01-01\n")
    assert said == "Imported 0 players for acme.\nErased here, and left out: 1.\n"
    assert "this balance cannot be opened" in load(with_balances(f"{GUID};USD;5"))
    assert Player.objects.count() == 1

    acme.send("POST", "operator/players", {"external_id": GUID}).expect(201)
    assert imported()[GUID][1:3] == ("blocked", FOREVER)


def test_an_erased_player_who_came_back_gets_no_second_balance(load, acme):
    load(content := with_balances("9;FUN;5"))
    acme.send("DELETE", f"operator/players/{Player.objects.get().id}").expect(204)
    for column, cell in (("status", "blocked"), ("excluded_until", "indefinite")):
        assert "was erased without this" in load(f"external_id,{column}\n9,{cell}\n")
    acme.new_player(external_id="9")
    assert "Here already, and left unchanged: 1" in load(content)
    assert Entry.objects.filter(kind="adjustment").count() == 1


def test_a_guid_is_one_id_in_any_case_and_other_ids_are_not(load):
    rows = f"{GUID};USD;5|{GUID.lower()};FUN;7|a1;USD;1|A1;USD;1"
    assert load(with_balances(rows)).startswith("Imported 3 players")
    assert imported()[GUID][-1] == {"USD": 500, "FUN": 700}
    assert load(with_balances(f"{GUID.lower()};USD;5")).startswith("Imported 0 players")


def test_an_opening_balance_is_no_deposit(load, acme, tmp_path):
    load("external_id,currency,balance\n1,USD,500")
    player = Player.objects.get()
    limit = {"currency": "USD", "kind": "deposit", "period": "day", "amount": "10"}
    acme.send("PUT", f"operator/players/{player.id}/limits", limit).expect(200)
    acme.deposit(player, 10).expect(201)
    (close,) = acme.everything("operator/reports/close?currency=USD")
    assert (close["deposits"], close["adjustments"]) == ("10.00", "500.00")

    call_command("import_players", tmp_path / "players.csv", stdout=io.StringIO())
    at_house = Wallet.objects.filter(player__operator=models.HOUSE)
    assert dict(at_house.values_list("currency", "balance")) == {"USD": 50000, "FUN": 100000}


def test_a_player_who_is_made_during_the_import_stops_it_with_no_balance_lost(
    load, acme, monkeypatch
):
    create_players = creating.create_players

    def create_and_meddle(*arguments):
        create_players(*arguments)
        acme.new_player(external_id="2")

    monkeypatch.setattr(run, "BATCH", 1)
    monkeypatch.setattr(creating, "create_players", create_and_meddle)
    said = load("external_id,currency,balance\n1,USD,1\n2,USD,2")
    assert "Row 3, balance: This player exists" in said
    assert "Imported 1 player for acme.\nOpening balances: 1.00 USD." in said


@pytest.mark.slow(on_demand=True)
def test_killed_and_run_twice_at_once_it_imports_each_player_whole_and_once(committed, tmp_path):
    path, players = tmp_path / "players.csv", 6 * run.BATCH
    rows = (f"{n},USD,1,indefinite\n" for n in range(players))
    path.write_text("external_id,currency,balance,excluded_until\n" + "".join(rows))
    command = [*MANAGE, "import_players", path]

    with Process(command, env=committed) as first:
        wait_for(Player.objects.exists, "the first batch")
        first.process.send_signal(signal.SIGKILL)
        first.process.wait(30)
    whole = Player.objects.filter(excluded_until=FOREVER, wallets__balance=100)
    assert whole.count() == Player.objects.count()

    with Process(command, env=committed) as one, Process(command, env=committed) as two:
        assert (one.process.wait(120), two.process.wait(120)) == (0, 0), one.output() + two.output()
    assert whole.count() == Entry.objects.filter(kind="adjustment").count() == players
    assert "sound" in manage("audit", env=committed).stdout
