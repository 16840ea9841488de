import codecs
import io
import signal
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from casino.players import models
from casino.players.models import FOREVER, Event, Player
from operators.importing import arrival, run, sheet
from tests.harness.processes import MANAGE, Process, manage, wait_for
from wallets.models import Entry, Wallet

HEADER = "external_id,username,currency,balance,vip,status,excluded_until,test\n"
CLEAN = f"""{HEADER}007,Zoë,USD,1234.50,true,active,2099-12-31,false
007,,FUN,0,,,,
8,,USD,0.05,false,blocked,indefinite,true
"""
IMPORTED = {
    "007": (True, "active", datetime(2099, 12, 31, tzinfo=UTC), False, {"USD": 123450, "FUN": 0}),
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
        "2,,USD,1.005,,,,": "balance '1.005'",
        "3,,USD,-1,,,,": "balance '-1': A balance cannot be below zero",
        "4,,EUR,1,,,,": "currency 'EUR': The operator's currencies are: FUN, USD",
        "5,,,1,,,,": "currency: It is empty",
        ",ann,USD,1,,,,": "external_id: It is empty",
        "1.23E+11,,USD,1,,,,": "external_id '1.23E+11': A spreadsheet has changed",
        "6,,USD,1,maybe,,,": "vip 'maybe'",
        "7,,USD,1,,,,,x": "column I 'x'",
        "ok,,USD,2,,,,": "currency 'USD': Row 2 has this player's USD too",
        "ok,,FUN,2,true,,,": "vip 'true': Row 2 has another",
        "```": "external_id '```': This looks like a note",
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
        (b"PK\x03\x04\xff\x00", "is a header with the column external_id"),
        ("external_id,excluded_untill\n1,indefinite", "rename or delete the column 'excluded_unti"),
        ("external_id,vip,VIP\n", "the column vip is there twice"),
        ('external_id\n"1\n2\n', "Row 2 has a quotation mark that is not closed"),
        ("external_id,username\n1,Zoë".encode("cp1252"), 'Save the file as "CSV UTF-8"'),
        ("external_id\n" + "1" * (sheet.MAX_LINE + 1), "Line 2 has over 20,000 characters"),
        (f"{HEADER}1,,USD,5\n2,,USD,12", "The file ends in the middle of row 3"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_gets_advice(load, content, message):
    assert message in load(content)
    assert imported() == {}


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
    assert "Erased since an earlier import, and left out: 1" in load("external_id,username\n9,ann")
    assert not Player.objects.filter(external_id="9").exists()


def test_an_erased_players_exclusion_binds_an_imported_one(load, acme):
    player = acme.new_player(external_id="9")
    player.post("me/exclusions", indefinite=True).expect(201)
    acme.send("DELETE", f"operator/players/{player.id}").expect(204)
    load("external_id\n9")
    assert Player.objects.get(external_id="9").excluded_until == FOREVER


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
    admit = arrival.admit

    def admit_and_meddle(*arguments):
        admit(*arguments)
        acme.new_player(external_id="2")

    monkeypatch.setattr(run, "BATCH", 1)
    monkeypatch.setattr(arrival, "admit", admit_and_meddle)
    said = load("external_id,currency,balance\n1,USD,1\n2,USD,2")
    assert "Row 3, balance: This player exists" in said
    assert "Imported 1 player for acme.\nOpening balances: 1.00 USD." in said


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
