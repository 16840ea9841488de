import json
import re
import shutil
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from audit.models import Finding
from casino import build
from games.models import RuleSet, Table
from odds import shuffle_check
from tests.harness.callers import POKER
from wallets.log import notes


@pytest.fixture
def export(tmp_path, monkeypatch):
    monkeypatch.setattr(shuffle_check, "DEPTHS", {1: 3})

    def export():
        options = "--rounds=30000", "--workers=1"
        call_command("export_evidence", tmp_path / "lab", *options, stdout=(output := StringIO()))
        return output.getvalue()

    return export


@pytest.mark.skipif(not shutil.which("sha256sum"), reason="Install GNU coreutils")
def test_the_folder_has_it_all_and_passes_its_own_checks(
    player, anyone, export, tmp_path, settings
):
    old = Table.objects.get(slug=POKER).rule_set
    round = player.deal(("ante", 1)).expect(201)
    new, unused = (
        RuleSet.objects.create(game=old.game, name=name, rules=old.rules, edges=old.edges)
        for name in ("New", "Unused")
    )
    Table.objects.filter(rule_set=old).update(rule_set=new)
    call_command("run_jobs", "--once")
    assert "will see" not in export()

    lab = tmp_path / "lab"
    (commands,) = re.findall(r"```sh\n(.*?)```", (lab / "README.md").read_text(), re.DOTALL)
    done = subprocess.run(["sh", "-ec", commands], cwd=lab, capture_output=True, text=True)
    assert (done.returncode, done.stdout.split()) == (0, [round["build"], "SHA256SUMS"])
    assert json.loads((lab / "build/history.json").read_text())[0]["files"] == build.FILES

    in_use = {f"{it.id}-{it.game}" for it in RuleSet.objects.exclude(id=unused.id)}
    assert {it.name for it in (lab / "rules").iterdir()} == in_use
    own = lab / f"rules/{new.id}-three-card-poker"
    assert POKER in json.loads((own / "rules.json").read_text())["tables"]
    assert "778809/20358520" in (own / "odds.txt").read_text()
    assert "Hand categories" in (lab / "shuffle/statistics.txt").read_text()
    assert "big-endian" in (lab / "shuffle/shuffle.md").read_text()
    assert json.loads((lab / "shuffle/shuffle-vectors.json").read_text())
    assert json.loads((lab / "audit.json").read_text())["last_full_audit"]["rounds"] == 1

    head = (lab / "log/checkpoint.txt").read_text()
    (key,) = json.loads((lab / "log/keys.json").read_text())["house"]
    assert head == anyone.get("log/checkpoint").body
    assert notes.Head.read(head).signers([notes.Key.read(key["vkey"]).public_key])

    everything = "".join(it.read_text() for it in lab.rglob("*") if it.is_file())
    secrets = [*settings.SEED_KEYS, *settings.SIGNING_KEYS, settings.SECRET_KEY]
    assert [it for it in [*secrets, player.id, player.username] if it in everything] == []
    with pytest.raises(CommandError, match="is not empty"):
        export()


def test_nothing_that_is_amiss_is_left_out(database, export, tmp_path, monkeypatch):
    monkeypatch.setattr(shuffle_check, "SIGNIFICANCE", 2)
    Finding.objects.create(
        subject="guard", problem="Its balance is 12346.", found_at=timezone.now()
    )
    said, readme = export(), (tmp_path / "lab/README.md").read_text()
    for amiss in ("The shuffle failed", "no full audit", "nobody has acknowledged: 1"):
        assert amiss in said
        assert amiss in readme
    findings = (tmp_path / "lab/audit.json").read_text()
    assert ("guard" in findings, "12346" in findings) == (True, False)
    assert "FAIL" in (tmp_path / "lab/shuffle/statistics.txt").read_text()


def test_a_run_that_is_cut_short_leaves_nothing(database, export, tmp_path, monkeypatch):
    def fill_the_disk(**options):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shuffle_check, "run_tests", fill_the_disk)
    with pytest.raises(CommandError, match="No space left"):
        export()
    assert list((tmp_path / "lab").iterdir()) == []
