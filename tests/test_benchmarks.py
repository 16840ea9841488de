"""The benchmarks still run, and what they write is sound. Their figures are not judged here."""

import re
import sys

import pytest

from benchmarks import play
from casino.players import tokens
from casino.players.models import OperatorEvent, Player
from games.models import Bet, Round
from operators.tasks import deliver_events
from tests.harness import callers
from tests.harness.processes import ROOT, environment, manage
from wallets.models import Entry

MODULE = [sys.executable, "-m"]


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_every_contestant_leaves_sound_books(postgres):
    """It needs commit 74ac929 in the git history, and installs its libraries the first time."""
    command = ["benchmarks.play", "--runs=1", "--players=32", "--rounds=48", "--p99-seconds=1"]
    printed = manage(*command, program=MODULE, env=environment(), cwd=ROOT).stdout
    assert printed.count("The books are sound.") == len(play.CONTESTANTS)
    assert re.fullmatch(r"ratio to baseline: [\d.]+", printed.splitlines()[-1])


@pytest.mark.slow(on_demand=True)
def test_a_fill_can_be_resumed_and_leaves_what_play_does(committed):
    for rounds in (100, 300):
        manage("benchmarks.fill", rounds, program=MODULE, env=committed, cwd=ROOT)
    assert " 300 rounds " in manage("audit", env=committed).stdout
    filled = OperatorEvent.objects.filter(type="round.ended", position__isnull=False)
    assert filled.count() == 300

    def shapes():
        """The columns that hold something, in the newest row of each table that a round writes."""
        newest = [Bet.objects.values().latest("settled_at")]
        newest += [model.objects.values().latest("id") for model in (Round, OperatorEvent)]
        newest += [Entry.objects.filter(kind="stake").values().latest("id"), newest[-1]["data"]]
        return [{name for name, value in row.items() if value is not None} for row in newest]

    before, regular = shapes(), Player.objects.get(username="regular")
    caller = callers.Player(tokens.issue(regular).token)
    caller.deal(("pairplus", 1), key="a key").expect(201)
    deliver_events()
    assert shapes() == before
