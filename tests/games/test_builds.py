import re
import shutil
import subprocess
import sys

import pytest
from django.core.management import call_command

import casino
from casino import build, signing
from casino.event_log.models import Event
from games import builds, receipts
from games.engine import GAMES
from games.models import Build
from tests.audit import cheats
from tests.harness.callers import Caller
from tests.harness.processes import ROOT, Server, environment, manage
from wallets.tasks import seal_ledger

OTHER = "ab" * 32


def test_the_changelog_begins_with_this_version_and_has_one_for_each_release():
    versions = re.findall(r"(?m)^## (\d+)(\.\d+\.\d+)", (ROOT / "CHANGELOG.md").read_text())
    released = {it.parent.name for it in ROOT.glob("tests/releases/*/release.json")}
    assert "".join(versions[0]) == casino.__version__
    assert len(released) > 1
    assert released <= {major for major, _ in versions}


@pytest.mark.parametrize("asked", [["--version"], ["version"], ["audit", "--version"]])
def test_the_command_and_the_route_give_the_same_and_need_no_database(asked, tmp_path):
    said = manage(*asked, env=environment(CASINO_DATA_DIR=tmp_path / "data")).stdout.splitlines()
    answer = Caller().get("version").expect(200)
    assert said[:2] == [f"casino {answer['version']}", f"build {answer['build']}"]
    assert {name: digest for digest, name in map(str.split, said[2:])} == answer["files"]
    assert not (tmp_path / "data").exists()


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="Install GNU coreutils")
def test_the_manuals_command_works_out_the_digest():
    (command,) = re.findall(
        r"casino (--version .*sha256sum)", (ROOT / "docs/test-lab.md").read_text()
    )
    done = subprocess.run(
        f"{sys.executable} manage.py {command}",
        shell=True,
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [build.DIGEST, "-"]


def test_it_covers_each_game_and_the_ledger_and_no_page_report_or_test():
    assert all(build.hashes(ROOT, pattern) for pattern in build.COVERED)
    engines = {f"{game.__name__.replace('.', '/')}.py" for game in GAMES.values()}
    assert {*engines, "games/engine/shuffle.py", "wallets/ledger.py"} <= build.FILES.keys()
    assert [it for it in build.FILES if re.search("api|admin|client|report|test|migr", it)] == []


def test_a_round_keeps_the_build_that_dealt_it_and_its_receipt_signs_that(player, monkeypatch):
    first, dealt = build.DIGEST, player.deal(("ante", 1), key="k").expect(201)
    monkeypatch.setattr(build, "DIGEST", OTHER)
    assert dealt["build"] == player.deal(("ante", 1), key="k").body["build"] == first
    assert player.finish(dealt)["build"] == first
    assert player.red_dog().expect(201)["build"] == OTHER
    assert [it["build"] for it in player.everything("rounds")] == [OTHER, first]

    receipt = player.get(f"rounds/{dealt['id']}/receipt").expect(200)
    signature = receipt.pop("signature")
    assert signing.verify(receipts.PURPOSE, receipt, signature)
    assert not signing.verify(receipts.PURPOSE, receipt | {"build": OTHER}, signature)
    assert receipt["build"] == first


def test_a_refused_first_deal_leaves_nothing_that_the_next_would_trust(player):
    player.red_dog("0.01").expect(400)
    assert player.red_dog().expect(201)["build"] == Build.objects.get().digest
    assert Event.objects.filter(action="build_started").count() == 1


def test_serve_logs_its_first_start_alone(committed):
    for _ in range(2):
        with Server(env=committed):
            pass
    seal_ledger()
    event = Event.objects.get(action="build_started")
    assert (event.subject, event.position) == (build.DIGEST, 1)
    assert event.after == {"version": casino.__version__, "files": build.FILES}


def test_the_audit_finds_a_build_that_was_relabelled(database, capsys):
    builds.record_start()
    call_command("audit")
    cheats.drop_guards()
    Build.objects.update(digest=OTHER)
    with pytest.raises(SystemExit):
        call_command("audit")
    said = capsys.readouterr().out
    assert f"build {OTHER}: Its first start is not in the event log." in said
    assert f"build {build.DIGEST}: It is in the event log, but" in said
