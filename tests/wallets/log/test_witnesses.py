"""Adding witnesses, and what happens when one is slow, down or lying."""

import random
import time
from contextlib import ExitStack

import pytest
from django.core.management import CommandError

from casino.event_log.models import Event
from casino.jobs.models import Job
from casino.refusals import Invalid
from tests.harness.office import hire, session
from tests.harness.processes import manage
from tests.harness.witnesses import ObligingWitness, answer, head_in
from tests.wallets.log.conftest import head_of, log_vkey, play, proof_of, run, served
from wallets.log import cosigning, notes, tree, witnesses
from wallets.models import PublishedHead, Witness
from wallets.tasks import seal_ledger

HOLD = witnesses.HOLD.total_seconds()


@pytest.fixture
def pair(loopback, clock, monkeypatch):
    monkeypatch.setattr(Job, "now", lambda: clock.now)
    with ExitStack() as running:
        both = [running.enter_context(ObligingWitness(name)) for name in ("ann", "bob")]
        for it in both:
            run("add_witness", it.url, it.vkey)
        yield both


def test_without_witnesses_the_job_reads_one_table_and_the_tree_is_served(player, count_statements):
    round = play(player)
    with count_statements() as statements:
        witnesses.cosign_head()
    assert len(statements) == 1
    assert head_of(player, round) == served() == tree.head()


def test_play_calls_no_witness(pair, player):
    asked = len(pair[0].calls)
    player.finish(player.red_dog().expect(201))
    seal_ledger()
    assert len(pair[0].calls) == asked


def test_the_list_is_public_and_logged_without_its_urls(pair, anyone):
    listed = anyone.everything("log/witnesses")
    assert listed == [{"name": it.name, "vkey": it.vkey} for it in pair]
    run("add_witness", f" {pair[0].url}/secret/add-checkpoint/ ", f" '{pair[0].vkey}'\n")
    assert Witness.objects.get(name="ann").url == f"{pair[0].url}/secret"
    assert pair[0].calls[-1].path == "/secret/add-checkpoint"
    run("remove_witness", pair[1].vkey)
    assert served().cosigners == ["ann"]
    logged = list(Event.objects.filter(action__startswith="witness").order_by("id").values())
    assert [it["action"] for it in logged] == ["witness_added"] * 3 + ["witness_removed"]
    assert "secret" not in str(logged)


def test_a_mistake_is_named_and_changes_nothing(pair, settings, monkeypatch):
    ann, before = pair[0], list(Witness.objects.values())
    name, id, key = ann.vkey.split("+", 2)
    with ObligingWitness("ann") as twin, ObligingWitness("cat") as cat:
        monkeypatch.setattr(witnesses, "MOST", 2)
        for command, said in [
            (("add_witness", ann.vkey, ann.url), "not the vkey"),
            (("add_witness", ann.url, ann.vkey[:-1]), "not the vkey"),
            (("add_witness", ann.url, f"{name}x+{id}+{key}"), "copied wrongly"),
            (("add_witness", ann.url, log_vkey()), "not a witness's key"),
            (("add_witness", "127.0.0.1", ann.vkey), "Send a URL"),
            (("add_witness", f"{ann.url}/?a=b", ann.vkey), "before /add-checkpoint"),
            (("add_witness", ann.url, twin.vkey), "has another key"),
            (("add_witness", cat.url, cat.vkey), "There can be 2"),
            (("remove_witness", "cat"), "There are: ann, bob"),
        ]:
            with pytest.raises((CommandError, Invalid), match=said):
                run(*command)
    settings.OUTBOUND_NETWORKS = []
    with pytest.raises(Invalid, match="may not be called"):
        run("add_witness", ann.url, ann.vkey)
    assert list(Witness.objects.values()) == before


def test_one_that_does_not_know_the_log_is_added_and_its_operator_is_told_what_it_needs(loopback):
    with ObligingWitness("ann") as ann:
        ann.answer = lambda call: 404
        said = run("add_witness", ann.url, ann.vkey)
    assert "has not cosigned yet. It answered 404" in said
    assert log_vkey() in said


def frozen(bob):
    bob.awake.clear()
    return bob.cosign


def dripping(bob):
    bob.awake.set()
    return lambda call: [b"HTTP/1.1 200 \r\nContent-Length: 99\r\n\r\n"]


def saying(status, text=""):
    return lambda bob: lambda call: answer(status, text(bob) if callable(text) else text)


def with_another_key(bob):
    with ObligingWitness("bob") as stranger:
        stranger.id = bob.id
        return stranger.cosign


def at_time(time):
    return lambda bob: lambda call: answer(200, bob.line(head_in(call), time))


FAULTS = {
    "lives in the past": (at_time(0), "gave the time 1970"),
    "lives in the future": (at_time(2**64 - 1), "gave the time 9999"),
    "frozen": (frozen, "did not answer within"),
    "never finishes": (dripping, "did not answer within"),
    "hangs up": (lambda bob: lambda call: [b"nonsense\r\n\r\n"], "no valid answer"),
    "crashes": (saying(500, "<script>"), "It answered 500."),
    "redirects": (saying(307), "It answered 307."),
    "says nothing": (saying(200), "no valid cosignature"),
    "is not UTF-8": (saying(200, b"\xff\n"), "no valid cosignature"),
    "floods": (saying(200, "— a AAAA\n" * 20_000), "no valid cosignature"),
    "signs another head": (saying(200, lambda it: it.line("a\n1\nb\n")), "no valid cosignature"),
    "has another key": (with_another_key, "no valid cosignature"),
    "claims a larger tree": (saying(409, f"{10**17}\n"), "contradicts"),
    "claims no size": (saying(409, "9" * 5000), "contradicts"),
    "keeps changing its size": (
        lambda bob: lambda _: answer(409, f"{len(bob.calls) % 2}\n"),
        "409",
    ),
}


@pytest.mark.parametrize(("fault", "said"), FAULTS.values(), ids=FAULTS)
def test_a_bad_witness_delays_a_proof_only_by_the_hold_and_raises_an_alarm(
    pair, player, operator, clock, monkeypatch, fault, said
):
    bob, staff = pair[1], session(hire("manager"))
    old = play(player)
    bob.answer, asked = fault(bob), len(bob.calls)
    if "within" in said:
        monkeypatch.setattr(cosigning, "ANSWER_SECONDS", 0.7)
    new = play(player)
    assert len(bob.calls) - asked <= 2
    assert proof_of(player, new).refusal[1] == "not_sealed_yet"
    assert said in Witness.objects.get(name="bob").error
    assert "The witness bob has not cosigned" in staff.get("/admin/").text
    metrics = operator.get("/metrics").expect(200)
    assert 'casino_witness_failing{witness="bob"} 1.0' in metrics

    clock.advance(seconds=HOLD)
    witnesses.cosign_head()
    assert head_of(player, new).cosigners == served().cosigners == ["ann"]
    assert head_of(player, old).cosigners == ["ann", "bob"]
    assert f'witness_age_seconds{{witness="bob"}} {HOLD}' in operator.get("/metrics").body

    bob.answer = bob.cosign
    bob.awake.set()
    witnesses.cosign_head()
    assert head_of(player, new).cosigners == ["ann", "bob"]
    assert "has not cosigned" not in staff.get("/admin/").text
    assert 'failing{witness="bob"} 0.0' in operator.get("/metrics").body


def test_a_broken_answer_does_not_crash_the_job_with_aiohttps_python_parser(committed):
    def break_off(call):
        yield b"HTTP/1.1 200 \r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n"
        time.sleep(0.3)  # So that the rest comes while the body is being read.
        yield b"zz\r\n"

    env = committed | {"CASINO_OUTBOUND_NETWORKS": "127.0.0.0/8", "AIOHTTP_NO_EXTENSIONS": "1"}
    with ObligingWitness("ann") as ann:
        ann.answer = break_off
        assert "no valid answer" in manage("add_witness", ann.url, ann.vkey, env=env).stdout


def test_one_that_stays_down_holds_up_no_later_head(pair, player, clock):
    pair[1].answer = lambda call: 503
    play(player)
    clock.advance(seconds=HOLD)
    witnesses.cosign_head()
    assert head_of(player, play(player)).cosigners == ["ann"]


def test_a_clock_that_is_put_back_does_not_stretch_the_hold(pair, player, clock):
    pair[1].answer = lambda call: 503
    round = play(player)
    clock.advance(hours=-1)
    witnesses.cosign_head()
    assert head_of(player, round).cosigners == ["ann"]


def test_lines_of_other_keys_in_an_answer_are_left_out(pair, player):
    ann, bob = pair

    def with_others(call):
        body = head_in(call)
        return answer(200, f"— cat AAAA\n{ann.line('false')}{bob.line('false')}{bob.line(body)}")

    bob.answer = with_others
    head = head_of(player, play(player))
    assert len(head.signatures) == 3
    assert all(head.cosignature(notes.witness_key(it.vkey)) for it in pair)


def test_a_log_at_rest_is_cosigned_again_once_a_minute_and_keeps_what_it_has(pair, player, clock):
    ann, bob = pair
    play(player)
    asked = len(ann.calls)
    witnesses.cosign_head()
    assert len(ann.calls) == asked
    bob.answer = lambda call: 503
    clock.advance(minutes=1)
    for _ in range(3):
        witnesses.cosign_head()
    assert (len(ann.calls), served().cosigners) == (asked + 1, ["ann", "bob"])


@pytest.mark.parametrize("meanwhile", ["a later run", "a removal"])
def test_a_run_that_is_overtaken_undoes_nothing(pair, player, monkeypatch, meanwhile):
    ask = cosigning.ask

    def ask_slowly(*asked):
        replies = ask(*asked)
        monkeypatch.setattr(cosigning, "ask", ask)
        play(player) if meanwhile == "a later run" else witnesses.remove("bob")
        return replies

    monkeypatch.setattr(cosigning, "ask", ask_slowly)
    play(player)
    assert served().body == tree.head().body
    assert served().cosigners == [it.name for it in Witness.objects.all()]


def test_however_witnesses_come_and_go_the_head_never_shrinks_or_waits_past_the_hold(
    pair, player, clock
):
    chance, sizes, waiting = random.Random(1), [0], []
    for _ in range(80):
        it = chance.choice(pair)
        it.answer = chance.choice([it.cosign, lambda call: 503])
        if chance.random() < 0.15:
            listed = Witness.objects.filter(name=it.name).exists()
            run("remove_witness", it.name) if listed else run("add_witness", it.url, it.vkey)
        waiting.append((clock.now, play(player)))
        sizes.append(served().size)
        for since, round in waiting[-4:]:
            if (clock.now - since).total_seconds() >= HOLD:
                assert head_of(player, round).size <= sizes[-1]
        clock.advance(seconds=5)
        assert PublishedHead.objects.count() <= 4
    assert sizes == sorted(sizes)
