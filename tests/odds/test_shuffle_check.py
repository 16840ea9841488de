import pytest
from django.core.management import CommandError, call_command

from games.engine import shuffle
from odds.shuffle_check import (
    HANDS,
    MIN_ROUNDS,
    NEIGHBOURS,
    POSITIONS,
    SUCCESSION,
    run_tests,
    upper_tail,
)
from tests.odds import shoes


def test_the_shuffle_passes(capsys):
    call_command("check_shuffle", "--rounds=30,000")
    assert capsys.readouterr().out.count(" pass") == 12


@pytest.mark.slow(on_demand=True)
@pytest.mark.parametrize(
    ("shoe", "caught_by", "passes"),
    [
        (shoes.swapping_with_any_card, {POSITIONS}, set()),
        (shoes.cut_only, {NEIGHBOURS, HANDS}, {POSITIONS, SUCCESSION}),
        (shoes.repeating, {SUCCESSION}, {HANDS}),
        (shoes.with_replacement, {NEIGHBOURS, HANDS}, {POSITIONS, SUCCESSION}),
    ],
)
def test_a_biased_shuffle_is_caught(monkeypatch, shoe, caught_by, passes):
    monkeypatch.setattr(shuffle, "shoe", shoe)
    failed = {
        each.test for each in run_tests(decks=1, rounds=MIN_ROUNDS, seed=1) if not each.passed
    }
    assert failed >= caught_by
    assert not failed & passes


def test_the_command_fails_by_name(monkeypatch):
    monkeypatch.setattr(shuffle, "shoe", shoes.cut_only)
    with pytest.raises(CommandError, match=r"Hand categories \(6-deck shoe\)"):
        call_command("check_shuffle", "--rounds=30000")


@pytest.mark.parametrize(
    ("score", "degrees", "chance"),
    [(3.841, 1, 0.05), (15.507, 8, 0.05), (149.449, 100, 0.001), (68.669, 51, 0.05), (0, 8, 1)],
)
def test_the_tail_matches_the_printed_tables(score, degrees, chance):
    assert upper_tail(score, degrees) == pytest.approx(chance, rel=1e-3)
