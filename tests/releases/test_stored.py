"""What was stored with a release opens whole in today's code."""

import json
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.core.management import call_command

from casino import signing
from games.models import Table, Void
from tests.harness.callers import Operator, Player
from tests.releases.exchanges import replay


def audit(*options):
    """Fails with the findings, if there are any."""
    output = StringIO()
    try:
        call_command("audit", "--json", *options, stdout=output)
    except SystemExit:
        pytest.fail(output.getvalue())
    return json.loads(output.getvalue())


def verify_round(file):
    output = StringIO()
    keys = [f"--key={key}" for key in signing.public_keys()]
    call_command("verify_round", file, *keys, stdout=output)
    return output.getvalue()


def test_the_migrations_lose_no_row(upgraded, kept):
    now = {label: apps.get_model(label).objects.count() for label in kept["rows"]}
    assert [label for label, rows in kept["rows"].items() if now[label] < rows] == []


def test_every_old_void_names_the_player_of_its_round(upgraded):
    players = Void.objects.values_list("player", "round__player")
    assert players
    assert all(named == actual for named, actual in players)


def test_the_audit_checks_all_the_old_books_and_a_kept_checkpoint(upgraded, kept, stored):
    report, rows = audit("--checkpoint", stored / "checkpoint.json"), kept["rows"]
    assert (report["sound"], report["findings"], report["without_key"]) == (True, [], 0)
    assert report["entries"] >= rows["wallets.Entry"]
    assert report["wallets"] >= rows["wallets.Wallet"]
    assert report["rounds"] == rows["games.Round"]
    assert report["checkpoints"] == rows["wallets.Checkpoint"]


@pytest.mark.parametrize(
    "scene",
    ["reading", "pages", "open_rounds", "next_deal", "retries", "protection", "refusals"],
)
def test_requests_get_the_answers_that_the_release_gave(upgraded, kept, scenes, scene):
    assert replay(scenes[scene], kept["tokens"]) == []


def test_the_jobs_carry_on_from_where_the_release_stopped(upgraded, kept, scenes, clock):
    clock.advance(days=2)
    call_command("run_jobs", "--once")
    assert replay(scenes["time_out"], kept["tokens"]) == []
    assert audit()["checkpoints"] > kept["rows"]["wallets.Checkpoint"]
    assert not apps.get_model("audit.Finding").objects.exists()


def test_the_feed_resumes_from_an_old_cursor(upgraded, kept):
    operator = Operator(kept["tokens"]["operator"])
    entries = operator.everything(f"operator/ledger?after={kept['cursor']}")
    assert [entry["id"] for entry in entries] == kept["entries_after_cursor"]


@pytest.mark.parametrize("name", ["receipt.json", "void-receipt.json"])
def test_an_old_receipt_verifies_and_so_does_a_new_one_of_its_round(
    upgraded, kept, stored, tmp_path, name
):
    assert "the house signed it" in verify_round(stored / name)
    round = json.loads((stored / name).read_text())
    again = Player(kept["tokens"]["regular"]).get(f"rounds/{round['id']}/receipt").expect(200)
    assert again["build"] is None
    (tmp_path / name).write_text(json.dumps(again))
    assert "the house signed it" in verify_round(tmp_path / name)


def test_staff_stay_signed_in(upgraded, kept, client):
    client.cookies["sessionid"] = kept["session"]
    page = client.get("/admin/")
    assert (page.status_code, get_user(page.wsgi_request).username) == (200, "root")


def test_a_new_games_tables_arrive_closed(upgraded):
    added = Table.objects.filter(rule_set__game__in=["blackjack", "baccarat"])
    assert [table.open for table in added] == [False] * 10
