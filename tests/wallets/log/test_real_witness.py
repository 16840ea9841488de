"""Against aics-witness, which others wrote."""

import json

import pytest
from django.core.management import CommandError

from tests.audit import cheats
from tests.harness.callers import Caller, Player
from tests.harness.processes import Celery, Server, manage, wait_for
from tests.harness.witnesses import RealWitness
from tests.wallets.log.conftest import head_of, log_vkey, play, proof_of, run, served
from wallets.log import notes, witnesses
from wallets.models import Entry, PublishedHead, Witness


@pytest.fixture
def witness(loopback, tmp_path):
    with RealWitness(tmp_path / "witness", "witness.example/one", log_vkey()) as running:
        assert "It has cosigned the head of size" in run("add_witness", running.url, running.vkey)
        yield running


def test_it_cosigns_each_head_and_proofs_carry_that(witness, player, verify):
    key = notes.witness_key(witness.vkey)
    for _ in range(12):
        round = play(player)
        assert head_of(player, round) == served()
        assert served().cosignature(key)
    (followed,) = json.loads(witness.run("status", "--json"))["logs"]
    assert followed["size"] == served().size == Entry.objects.count()
    assert PublishedHead.objects.count() == 1

    proof = proof_of(player, round).body
    assert f"the house signed it. Cosigned by {witness.name}." in verify(proof, witness)
    assert f'NOT CHECKED: a cosignature by "{witness.name}"' in verify(proof)
    with pytest.raises(CommandError, match="Only a proof has cosignatures"):
        verify(proof["receipt"], witness)


def test_it_tells_us_its_size_when_we_have_lost_it(witness, player):
    play(player)
    run("remove_witness", witness.name)
    assert (served().cosigners, PublishedHead.objects.count()) == ([], 0)
    round = play(player)
    run("add_witness", witness.url, witness.vkey)
    assert head_of(player, round).cosigners == [witness.name]


def test_it_follows_a_rotation_of_the_key_for_as_long_as_the_old_one_signs(
    witness, player, settings
):
    settings.SIGNING_KEYS = ["a new key", *settings.SIGNING_KEYS]
    assert head_of(player, play(player)).cosigners == [witness.name]
    settings.SIGNING_KEYS = ["a new key"]
    play(player)
    assert "403. It does not know the key" in Witness.objects.get().error


@pytest.mark.parametrize("later_deposits", [0, 1, 3], ids=["shorter", "as long", "longer"])
def test_a_house_that_rewrites_its_history_gets_no_cosignature_and_its_proof_fails(
    witness, player, operator, verify, later_deposits
):
    operator.deposit(player, 50, reference="denied").expect(201)
    round = play(player)
    honest = proof_of(player, round).body
    assert "Cosigned by" in verify(honest, witness)
    cosigned = served()

    cheats.drop_guards()
    cheats.erase(Entry.objects.filter(reference="denied"))
    cheats.rewrite_chain(cheats.dollars())
    for _ in range(later_deposits):
        operator.deposit(player, 1).expect(201)
    cheats.seal_afresh()
    PublishedHead.objects.all().delete()
    for _ in range(2):
        witnesses.cosign_head()

    assert (served().size - cosigned.size, served().cosigners) == (later_deposits - 1, [])
    assert "contradicts a head that it has cosigned" in Witness.objects.get().error
    rewritten = proof_of(player, round).expect(200)
    assert "the house signed it" in verify(rewritten)  # Its own key is no obstacle to it.
    with pytest.raises(CommandError, match=f"no valid cosignature by {witness.name}"):
        verify(rewritten, witness)

    # Nor can it borrow the cosignature of the true history, or the whole of that head.
    proofs = [notes.Proof.read(it) for it in rewritten["entries"]]
    borrowed = proofs[0].head._replace(signatures=cosigned.signatures).signed()
    for head, fault in [(borrowed, "no valid cosignature"), (cosigned, "does not lead")]:
        with pytest.raises(CommandError, match=fault):
            verify(rewritten | {"entries": [str(it._replace(head=head)) for it in proofs]}, witness)
    assert "Cosigned by" in verify(honest, witness)


def test_after_a_restore_it_must_be_told_the_new_origin(committed, witness, player):
    play(player)
    said = run("after_restore")
    assert f"which these witnesses do not know: {witness.name}" in said
    assert log_vkey() in said
    player = Player.register()
    assert head_of(player, play(player)).cosigners == []
    assert "404. It does not know this log" in Witness.objects.get().error

    witness.stop()
    witness.follow(log_vkey())
    witness.start()
    assert head_of(player, play(player)).cosigners == [witness.name]
    assert Witness.objects.get().error == ""


@pytest.mark.slow(on_demand=True)
def test_celery_keeps_proofs_coming_while_it_is_frozen(committed, witness, redis, tmp_path):
    env = committed | {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8", "REDIS_URL": redis.url}
    with Server(env=env) as server, Celery("worker", env=env), Celery("beat", env=env):
        player = Player.register(url=server.url)
        watch = ["watch_log", server.url, "--state", tmp_path / "head", "--witness", witness.vkey]

        def cosigners_of_a_new_round():
            round = player.finish(player.red_dog().expect(201))
            wait_for(lambda: proof_of(player, round).status == 200, "a proof", 120)
            return head_of(player, round).cosigners

        assert cosigners_of_a_new_round() == [witness.name]
        assert "Cosigned by" in manage(*watch, env=env).stdout
        with witness.frozen():
            assert cosigners_of_a_new_round() == []
            assert "no valid cosignature" in manage(*watch, env=env, check=False).stderr
        head = Caller(url=server.url)
        wait_for(lambda: witness.name in head.get("log/checkpoint").body, "its cosignature")
        assert "extends the kept one" in manage(*watch, env=env).stdout
