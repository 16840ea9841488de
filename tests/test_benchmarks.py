"""The benchmarks still run, and what they write is sound. Their figures are not judged here."""

import json
import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from benchmarks import play, rig, turns
from benchmarks.contestant import CPU, Contestant, Turn
from benchmarks.load import Load, Result
from casino.outbox import OperatorEvent
from casino.players import tokens
from casino.players.models import Player
from games.models import Bet, Round
from integrations.tasks import deliver_events
from tests.harness import callers
from tests.harness.processes import ROOT, environment, manage
from wallets.models import Entry

MODULE = [sys.executable, "-m"]


def requests_of(load):
    """What the load sends to a table at which every box may call or fold."""
    sent, boxes = [], set()

    class Table(BaseHTTPRequestHandler):
        protocol_version, wbufsize = "HTTP/1.1", -1

        def do_POST(self):
            sent.append(body := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            boxes.update(bet["box"] for bet in body.get("bets", []))
            boxes.difference_update(it.get("box") for it in body.get("decisions", [body]))
            actions = [{"action": it, "box": box} for box in boxes for it in ("call", "fold")]
            status = "open" if boxes else "settled"
            answer = json.dumps({"id": 1, "status": status, "actions": actions}).encode()
            self.send_response_only(201 if "bets" in body else 200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer)

    with HTTPServer(("127.0.0.1", 0), Table) as server:
        Thread(target=server.handle_request, daemon=True).start()
        assert load.play(server.server_port, ["token"]).rounds == load.rounds
    return sent


def test_the_load_makes_the_same_choices_singly_and_in_one_request():
    singly = requests_of(Load(20, seed="1"))
    together = requests_of(Load(20, seed="1", together=True))
    assert len(together) == 40 < len(singly)
    assert [it for body in together for it in body.get("decisions", [body])] == singly
    assert requests_of(Load(20, seed="2")) != singly


def test_a_ratio_is_taken_within_each_run():
    def with_rates(*rates):
        contestant = Contestant("any")
        contestant.turns = [Turn(Result(rate, seconds=1), CPU(0, 0, 0)) for rate in rates]
        return contestant

    # The ratio of the two medians is 1.25.
    ratio = turns.ratio(with_rates(200, 100, 90), with_rates(100, 80, 30))
    assert f"{ratio:.3f}" == "2.000 (1.625 to 2.500)"


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_cpu_time_includes_children_both_running_and_ended():
    busy = "import time\nwhile time.process_time() < 0.2: pass\nprint(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    before = rig.cpu_seconds(os.getpid())
    with subprocess.Popen([sys.executable, "-c", busy], **pipes) as child:
        child.stdout.readline()
        assert rig.cpu_seconds(os.getpid()) - before > 0.15
        child.communicate(b"\n")
    assert rig.cpu_seconds(os.getpid()) - before > 0.15


@pytest.mark.slow(on_demand=True)
@pytest.mark.only_on("postgresql")
def test_every_contestant_leaves_sound_books(postgres):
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
