"""A backup is taken and restored just as docs/restoring.md says."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from django.core.management import call_command

from audit import plan
from audit.management.commands import audit
from casino.operators import api_keys
from hosting import sequences
from tests.harness.callers import Operator, Player
from tests.harness.processes import Server, manage, postgres_program
from wallets import sealer
from wallets.models import Entry
from wallets.tasks import seal_ledger


def restored_copy(env, postgres, folder, name="restored"):
    data = Path(env["CASINO_DATA_DIR"])
    for key in data.glob("*_key*"):
        shutil.copy(key, folder)
    if not postgres:
        vacuum = "import sqlite3, sys\n"
        vacuum += "sqlite3.connect(sys.argv[1]).execute('VACUUM INTO ?', sys.argv[2:])"
        files = data / "casino.sqlite3", folder / "casino.sqlite3"
        subprocess.run([sys.executable, "-c", vacuum, *files], check=True)
        return env | {"CASINO_DATA_DIR": str(folder)}
    dump, url = folder / "casino.dump", postgres.url(name)
    subprocess.run(
        [postgres_program("pg_dump"), "-Fc", "-f", dump, env["DATABASE_URL"]], check=True
    )
    postgres.execute(f"CREATE DATABASE {name}")
    subprocess.run([postgres_program("pg_restore"), "--exit-on-error", "-d", url, dump], check=True)
    return env | {"CASINO_DATA_DIR": str(folder), "DATABASE_URL": url}


def test_after_a_restore_nothing_that_was_revealed_since_is_of_use(committed, postgres, tmp_path):
    player, operator = Player.register(), Operator(api_keys.create("cashier", operator="house"))
    player.finish(player.deal(("ante", 1)).expect(201))
    balance = player.balance()
    unfinished = player.deal(("ante", 5)).expect(201)
    cursor = operator.get("operator/ledger").body["cursor"]
    env = restored_copy(committed, postgres, tmp_path)

    assert "voided 1 open rounds" in manage("after_restore", env=env).stdout
    with Server(env=env) as server:
        player.url = operator.url = server.url
        assert player.get("me").status == 401
        player.token = operator.post(f"operator/players/{player.id}/tokens").body["token"]
        assert player.get(f"rounds/{unfinished['id']}").body["status"] == "void"
        assert player.balance() == balance
        assert player.commitment() != unfinished["next_commitment"]
        assert operator.get(f"operator/ledger?after={cursor}").refusal[1] == "cursor_expired"
        player.finish(player.red_dog().expect(201))
        fed = zip(operator.everything("operator/ledger"), player.statement(), strict=True)
        assert all(entry.items() <= in_feed.items() for in_feed, entry in fed)
    assert "sound" in manage("audit", env=env).stdout


ENROL = """
from casino.event_log.models import Event
from wallets import grants
from wallets.models import Entry
grants.enrol("newcomer", operator="house")
print(Entry.objects.latest("id").id, Event.objects.latest("id").id)
"""


def test_no_id_is_issued_twice_though_one_backup_is_restored_twice(
    committed, postgres, player, tmp_path
):
    def newest_ids(env):
        return [int(id) for id in manage("shell", "-v0", "-c", ENROL, env=env).stdout.split()]

    copies = []
    for name in ("once", "twice"):
        (tmp_path / name).mkdir()
        copies.append(restored_copy(committed, postgres, tmp_path / name, name))
    issued = [newest_ids(committed)]
    for env in copies:
        manage("after_restore", env=env)
        issued.append(newest_ids(env))
    entries, events = zip(*issued, strict=True)
    for lost, once, twice in (entries, events):
        assert lost + 1000 < once < twice - 1000 < 10**15


@pytest.mark.parametrize("seconds", [0, 10**11], ids=["1970", "5138"])
def test_a_wrong_clock_still_leaves_a_gap_and_exact_ids(
    committed, player, operator, monkeypatch, seconds
):
    last = operator.deposit(player, 1).expect(201)["id"]
    with monkeypatch.context() as patch:
        patch.setattr(time, "time_ns", lambda: seconds * 10**9)
        sequences.skip_ahead(Entry)
    assert last + 10**9 < operator.deposit(player, 1).expect(201)["id"] < 2**53


def test_the_sealer_the_feed_and_the_audit_cross_the_gap(committed, operator, monkeypatch, capsys):
    player = operator.new_player()
    seal_ledger()
    player.deal(("ante", 1)).expect(201)
    call_command("after_restore")
    operator.deposit(player, 1, currency="FUN", reference="r").expect(201)
    operator.post("operator/reversals", reference="r").expect(201)
    for _ in range(4):
        seal_ledger()
    ids = [entry["id"] for entry in operator.everything("operator/ledger?limit=2")]
    assert ids == sorted(Entry.objects.values_list("id", flat=True))
    assert sealer.current().floor == ids[-1] > 10**12
    report = f"operator/reports/statement?player={player.id}&currency=FUN&limit=1"
    assert [entry["id"] for entry in operator.everything(report)] == ids

    monkeypatch.setattr(audit.gc, "set_threshold", lambda threshold: None)
    call_command("audit")
    assert "The books are sound" in capsys.readouterr().out
    assert 0 < len(plan.make().parts) < 20  # The gap in the ids makes no parts.


def test_a_round_whose_winnings_are_gone_is_finished_instead(player, operator, stack, capsys):
    stack("5s 6s 7s  Jh 8d 3c")
    operator.deposit(player, 2).expect(201)
    round = player.deal(("ante", 1), ("pairplus", 1), currency="USD").expect(201)
    operator.withdraw(player, 41).expect(201)
    call_command("after_restore")
    assert f"Round {round['id']} was finished, not voided" in capsys.readouterr().out
    assert operator.get(f"operator/rounds/{round['id']}").body["status"] == "settled"


@pytest.mark.slow(on_demand=True)
def test_a_server_with_the_wrong_seed_key_does_not_start(committed, player):
    player.commitment()
    rotated = committed | {"CASINO_SEED_KEYS": "n" * 32}
    with pytest.raises(AssertionError, match="lacks seed key"), Server(env=rotated):
        pass
    assert "Drew 1 seeds anew" in manage("redraw_seeds", env=rotated).stdout
    with Server(env=rotated) as server:
        Player(player.token, server.url).deal(("ante", 1)).expect(201)
    assert player.get("/readyz").refusal == (503, "seed_key_missing", None)
