import re

import pytest
from django.core.management import CommandError, call_command

from tests.harness.callers import POKER
from tests.harness.processes import environment, manage


@pytest.fixture
def run(database, capsys):
    def run(line):
        call_command(*line.split())
        return capsys.readouterr().out

    return run


def test_odds_prints_every_sheet(run):
    printed = run("odds")
    for figure in [
        "17533/626665 = 2.7978%",
        "call up to spread 6; raise from spread 7",
        "778809/20358520 = 3.8255%",
        "call from queen high (Q-6-4)",
        "407,170,400",
        "438/5525 = 7.9276%",
        "0.456886%",
        "19/311 = 6.1093%",
        "hard 12: 10-2",
        "= 1.0579%",
        "43/415 = 10.3614%",
    ]:
        assert figure in printed


def test_each_sheet_adds_up(run):
    sheets = run("odds").split("Outcome")[1:]
    assert len(sheets) == 11
    for sheet in sheets:
        edge = float(re.search(r"House edge.*?([\d.]+)%", sheet)[1]) / 100
        rows = [line.split() for line in sheet.partition("\n\n")[0].splitlines()[2:]]
        assert sum(float(row[-3]) for row in rows) == pytest.approx(1)
        assert sum(float(row[-1]) for row in rows) == pytest.approx(-edge, abs=1e-5)


@pytest.mark.parametrize(
    ("line", "figure"),
    [
        ("red-dog --change decks=1", "3.155"),
        ("--change natural_pays=6/5", "1.816576%"),
        (f"{POKER.upper()} --change ante_bonus_when_beaten=Off", "3.8953%"),
        ("--change pairplus_pays.three_of_a_kind=30:1 --change pairplus_pays.straight=6", "2.3167"),
        ("red-dog --change spread_pays.1=20", "raise on spread 1; call from spread 2 to spread 6"),
    ],
)
def test_other_rules_can_be_tried(run, line, figure):
    assert figure in run(f"odds {line}")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("odds roulette", "red-dog, three-card-poker"),
        ("odds --change natural_pays=5:1", "must be one of 2:1, 3:2"),
        ("odds --change decks", "FIELD=VALUE"),
        ("odds --change decks=many", "whole number from 1 to 8"),
        ("odds three-card-poker --change decks=2", "The fields are"),
        ("simulate --rounds 0", "must be from"),
        ("simulate --rounds 1,50", "--rounds"),
        ("simulate --seed -1", "must be from"),
        ("simulate_five_boxes red-dog", "not a rule set of a game with 5 boxes"),
        ("check_shuffle --rounds 1000", "30,000"),
    ],
)
def test_mistakes_are_explained(run, line, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(line)


def test_simulate_sets_its_interval_beside_the_exact_return(run):
    spot, _, low, _, high, exact, inside, _ = (
        run("simulate red-dog --rounds 2,000").splitlines()[4].split()
    )
    assert (spot, exact, inside) == ("BET", "97.2022%", "yes")
    assert float(low[:-1]) < 97.2022 < float(high[:-1])
    assert "5 boxes" in run("simulate_five_boxes --rounds 100")


def test_odds_works_before_the_first_migrate(tmp_path):
    printed = manage("odds", "red-dog", env=environment(CASINO_DATA_DIR=tmp_path)).stdout
    assert "default rules" in printed
    assert "17533/626665" in printed
