import json

import pytest
from django.core.management import CommandError, call_command

from casino import saved_files
from wallets.tasks import seal_ledger


def test_a_fraction_is_not_made_whole(tmp_path):
    (tmp_path / "saved.json").write_text("[6.0, 6e0, 6.5, 1e999]")
    assert repr(saved_files.read_json(tmp_path / "saved.json")) == "[6, 6, 6.5, inf]"


def test_text_that_is_not_utf_8_is_refused(tmp_path):
    (tmp_path / "head").write_text("casinö", "cp1252")
    with pytest.raises(CommandError, match="is not in UTF-8"):
        saved_files.read_text(tmp_path / "head")


def test_a_checkpoint_saved_with_points_in_its_numbers(player, operator, tmp_path, capsys):
    seal_ledger()
    (kept,) = operator.everything("operator/checkpoints")
    kept |= {name: float(kept[name]) for name in ("number", "position")}
    (tmp_path / "kept.json").write_text(json.dumps(kept))
    call_command("audit", "--checkpoint", tmp_path / "kept.json")
    assert capsys.readouterr().out.startswith("The books are sound.")
