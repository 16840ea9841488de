import hmac
import subprocess
from collections import Counter
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from games import seeds
from games.engine import shuffle
from games.engine.cards import DECK
from odds import batches, raw_output
from tests.harness.processes import MANAGE, environment, free_port


@pytest.fixture
def export(capsysbinary):
    def export(*options):
        call_command("export_random", "--workers=1", *options)
        return capsysbinary.readouterr().out

    return export


@pytest.fixture
def drawn(monkeypatch):
    """The server seeds that are used."""
    used, server_seed = [], seeds.server_seed
    monkeypatch.setattr(seeds, "server_seed", lambda it: used.append(server_seed(it)) or used[-1])
    return used


def test_the_bytes_are_the_published_stream_of_fresh_seeds(export, drawn):
    output = export("--bytes", "40,001")
    blocks = [
        hmac.digest(bytes.fromhex(seed), b":%d" % number, "sha256")
        for seed in drawn
        for number in range(raw_output.BYTES_PER_SEED // 32)
    ]
    assert (output, len(set(drawn))) == (b"".join(blocks)[:40_001], 3)


def test_the_shoes_are_those_that_their_seeds_deal(export, drawn):
    lines = export("--shoes", "201", "--decks", "6").decode().splitlines()
    assert [it.split() for it in lines] == [list(shuffle.shoe(it, "", 6)) for it in drawn]
    assert (len(set(lines)), Counter(lines[0].split())) == (201, dict.fromkeys(DECK, 6))


def test_a_fault_in_the_generator_shows_in_both(export, monkeypatch):
    monkeypatch.setattr(shuffle, "blocks", lambda *seeds: iter(lambda: bytes(32), None))
    assert export("--bytes=64") == bytes(64)
    assert export("--shoes=1").decode().split() == list(DECK)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", "one of the arguments"),
        ("--bytes=1 --shoes=1", "not allowed with"),
        ("--bytes=0", "must be from 1"),
        ("--shoes=1 --decks=9", "must be from 1 to 8"),
        ("--bytes=1 --decks=1", "goes with --shoes"),
    ],
)
def test_a_mistake_is_named(export, options, said):
    with pytest.raises(CommandError, match=said):
        export(*options.split())


def test_workers_repeat_nothing_need_no_database_and_stop_quietly_with_their_reader(tmp_path):
    nowhere = f"postgresql://nobody@127.0.0.1:{free_port()}/nothing"
    env = environment(CASINO_DATA_DIR=tmp_path, DATABASE_URL=nowhere)
    command = [*MANAGE, "export_random", "--workers=2", f"--bytes={10**12}"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as it:
        assert len({it.stdout.read(raw_output.BYTES_PER_SEED) for _ in range(400)}) == 400
        it.stdout.close()
        assert (it.wait(60), it.stderr.read()) == (0, b"")


def test_workers_keep_only_a_little_ahead_of_a_slow_reader():
    numbers = iter(range(1000))
    results = batches._in_pool(len, (range(it) for it in numbers), workers=2)
    assert list(islice(results, 3)) == [0, 1, 2]
    assert next(numbers) < 10
    results.close()
