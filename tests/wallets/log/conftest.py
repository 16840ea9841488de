import json
from io import StringIO
from ipaddress import ip_network

import pytest
from django.core.management import call_command

from casino import signing
from tests.harness.callers import Caller
from wallets.log import notes, tree, witnesses
from wallets.tasks import seal_ledger


def run(*command):
    call_command(*command, stdout=(output := StringIO()))
    return output.getvalue()


def log_vkey():
    return str(tree.head().key(signing.public_keys()[0]))


def served():
    return notes.Head.read(Caller().get("log/checkpoint").expect(200))


def play(player):
    """Returns the round, once it is sealed and the witnesses have been asked."""
    round = player.finish(player.red_dog().expect(201))
    seal_ledger()
    witnesses.cosign_head()
    return round


def proof_of(player, round):
    return player.get(f"rounds/{round['id']}/proof")


def head_of(player, round):
    return notes.Proof.read(proof_of(player, round).expect(200)["entries"][0]).head


@pytest.fixture
def loopback(database, settings):
    settings.OUTBOUND_NETWORKS = [ip_network("127.0.0.0/8")]


@pytest.fixture
def verify(tmp_path):
    def verify(document, *cosigners):
        (file := tmp_path / "proof.json").write_text(json.dumps(document))
        return run("verify_round", file, *(f"--witness={it.vkey}" for it in cosigners))

    return verify
