"""However the audit is cut into parts, and whatever happens between them, it finds the same."""

import json
from random import Random

import pytest
from django.db import connection
from django.db.models import F
from django.db.models.expressions import RawSQL

from audit import parts, plan, report
from audit.checks import reading
from audit.checks.log_tree import Subtrees
from audit.checks.scope import WrongDatabase
from audit.runner import FullAudit
from casino import guards
from casino.event_log.models import Event, EventCheckpoint
from games.models import Bet, NextSeed, Round
from play import voids
from tests.audit.cheats import drop_guards, erase, undone_afterwards
from tests.audit.splits import findings_at, full_audit
from wallets.log import merkle
from wallets.models import Checkpoint, DayTotal, Entry, LogNode, Seal, Wallet
from wallets.tasks import seal_ledger

POKER = [(spot, 1, box) for spot in ("ante", "pairplus") for box in (1, 2)]


@pytest.fixture
def players(committed, operator, stack):
    """Two players' chains run through four checkpoints of each kind."""
    stack("2s 3d 4c  Jh Jd 5c  Qh 8d 6c")
    players = [operator.new_player() for _ in range(2)]
    for turn in range(4):
        player = players[turn % 2]
        operator.deposit(player, 50, reference=f"in-{turn}").expect(201)
        player.finish(player.deal(*POKER, currency="USD").expect(201))
        seal_ledger()
    return players


def boundaries(stage, size=1):
    return [it.until for it in plan.make(size=size).parts if it.stage == stage and it.until]


def cheats_at_the_second_boundary():
    """Each cheat, and words of the finding that it must cause."""
    checkpoint, signed = Checkpoint.objects.filter(pk=2), EventCheckpoint.objects.filter(pk=2)
    at, event_at = checkpoint.get().position, signed.get().position
    last, first = (
        Entry.objects.filter(id=Seal.objects.get(position=it).entry_id) for it in (at, at + 1)
    )
    seals, events = Seal.objects.filter, Event.objects.filter
    node = LogNode.objects.filter(height=4, number=at // 16)
    assert at % 16, "The node must lie across the boundary."
    rounds = list(Round.objects.order_by("id"))
    unreadable = RawSQL("%s" if connection.vendor == "sqlite" else "%s::jsonb", ["9" * 5001])

    def delete_round():
        erase(Bet.objects.filter(round=rounds[1]))
        erase(Round.objects.filter(id=rounds[1].id))

    yield lambda: last.update(hash="0" * 64), f"entry {last.get().id} of"
    yield lambda: first.update(amount=F("amount") + 1), "checkpoint 3: The entries at"
    yield lambda: erase(seals(position__in=[at, at + 1])), f"positions {at} to {at + 1}: "
    yield lambda: node.update(hash=bytes(32)), f"the log: Its hash of {node.get()} is not"
    yield lambda: checkpoint.update(ledger_hash="0"), "checkpoint 2: Its signature"
    yield lambda: erase(events(position=event_at + 1)), f"event positions {event_at + 1} to"
    yield lambda: Wallet.objects.update(balance=F("balance") + 1), "currency USD: "
    yield lambda: DayTotal.objects.filter(kind="stake").update(amount=1), "day total "
    # The gate stops here.
    yield lambda: erase(last), f"ledger positions {at} to {at}: "
    yield lambda: erase(first), "The entry before it in the wallet is missing."
    yield lambda: last.update(staked=7), "These do not follow"
    yield lambda: first.update(created_at=RawSQL("%s", ["infinity"])), "day total 9999-12-31"
    yield lambda: erase(seals(position=at + 1)), f"ledger positions {at + 1} to {at + 1}: "
    yield lambda: erase(seals(position=1)), "It has been kept out of the feed"
    yield lambda: erase(seals(position__gt=at)), f"cut off after position {at}."
    yield lambda: seals(position=at).update(fingerprint="0"), "rewritten since it was sealed"
    yield lambda: erase(node), f"the log: Its hash of {node.get()} is not"
    yield lambda: erase(checkpoint), "checkpoint 3: It does not follow"
    yield lambda: checkpoint.update(position=10**15), "checkpoint 2: Its signature"
    yield lambda: checkpoint.update(position=1), "checkpoint 2: Its signature"
    yield lambda: checkpoint.update(house_balances=[1]), "checkpoint 3: It, or the one before"
    yield lambda: checkpoint.update(signature=unreadable), "checkpoint 2: It holds something"
    yield lambda: events(position=event_at).update(hash="0"), "It has been changed"
    yield lambda: events(position=event_at + 1).update(actor="x"), "It has been changed"
    yield lambda: events(position=event_at + 1).update(position=event_at), "the same position"
    yield lambda: erase(events(position__in=[event_at, event_at + 1])), "event positions"
    yield lambda: erase(signed), "event checkpoint 3: The one before it is missing."
    yield lambda: signed.update(events_hash="0"), "event checkpoint 2: Its signature"
    yield lambda: signed.update(position=10**15), "event checkpoint 2: Its signature"
    yield lambda: signed.update(position=1), "event checkpoint 2: Its signature"
    yield lambda: signed.update(signature=unreadable), "event checkpoint 2: It holds something"
    yield delete_round, f"round {rounds[1].id}: It does not exist."
    yield lambda: Bet.objects.update(bonus=7), f"round {rounds[2].id}: Its bets"
    yield lambda: NextSeed.objects.update(dealt=9), "9 rounds were dealt, and 2 are stored."
    if connection.vendor == "sqlite":
        spoiled = Entry.objects.filter(id=last.get().id)
        yield lambda: spoiled.update(round=RawSQL("'no id'", [])), "the rounds: It holds"


@pytest.mark.parametrize(
    ("count", "sizes"),
    [(8, [4]), pytest.param(None, [1, 4, 16, 24], marks=pytest.mark.slow(on_demand=True))],
)
def test_tampering_at_a_boundary_is_found_as_in_one_piece(players, count, sizes):
    assert boundaries("ledger checkpoints", 4) == boundaries("event checkpoints", 4) == [1, 2, 3]
    assert len(boundaries("rounds", 4)) == 3
    assert findings_at(*sizes) == ""
    drop_guards()
    for cheat, words in list(cheats_at_the_second_boundary())[:count]:
        with undone_afterwards():
            cheat()
            assert words in findings_at(*sizes), words


@pytest.mark.only_on("postgresql")
def test_duplicates_in_another_part_than_their_originals(players):
    drop_guards()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE wallets_entry DROP CONSTRAINT chain_never_forks")
        cursor.execute("DROP INDEX payment_made_once")
    for duplicate in Entry.objects.filter(kind="deposit", reference__in=["in-0", "in-2"]):
        duplicate.pk = None
        duplicate.save()
        seal_ledger()
    assert findings_at(1).count("Another entry in the wallet has the same number.") == 2


def test_the_same_findings_are_listed_when_there_are_too_many(players, monkeypatch):
    drop_guards()
    Entry.objects.update(paid=7)
    monkeypatch.setattr(guards, "missing", list)
    monkeypatch.setattr(report, "MAX_FINDINGS", 11)
    monkeypatch.setattr(reading, "BATCH", 2)
    ids = Entry.objects.order_by("id").values_list("id", flat=True)
    assert [int(line.split()[1]) for line in findings_at(1).splitlines()] == list(ids[:11])
    assert full_audit(part_size=1).found > len(ids)


def test_subtrees_from_any_cut_join_to_the_whole_tree():
    edge, leaves = merkle.Edge(), [bytes([n]) for n in range(45)]
    for content in leaves:
        edge.add(content)
    for cut in range(len(leaves)):
        whole = Subtrees()
        for start, end in [(0, cut // 2), (cut // 2, cut), (cut, len(leaves))]:
            branch = Subtrees(start)
            for content in leaves[start:end]:
                branch.add(0, merkle.leaf(content))
            whole.add_all(branch.as_json())
        assert [hash for _, hash in whole.tops] == edge.hashes


def test_parts_in_any_order_with_play_voids_and_sealing_between_them(players, operator):
    audit, chance = FullAudit(plan.make(size=1)), Random(1)
    player, waiting = players[0], list(audit.waiting.items())
    chance.shuffle(waiting)
    round = player.deal(*POKER).expect(201)
    for turn, (number, part) in enumerate(waiting):
        assert audit.add(number, json.loads(json.dumps(parts.check(audit.plan.basis, part))))
        match turn % 5:
            case 0:
                player.finish(round)
            case 1:
                voids.void(round["id"], by="test", reason="Between parts")
            case 2:
                round = player.deal(*POKER).expect(201)
            case 3:
                seal_ledger()
            case 4:
                operator.deposit(operator.new_player(), 1).expect(201)
    assert len(waiting) > 20
    assert audit.conclude().findings == []


def test_a_part_counts_once_and_none_may_be_left_out(players):
    made = plan.make(size=20)
    reports = [parts.check(made.basis, part) for part in made.parts]
    twice = FullAudit(made)
    added = [twice.add(number, it) for number, it in [*enumerate(reports)] * 2]
    assert added.count(True) == added.count(False)
    whole = twice.conclude()
    assert (whole.found, whole.entries, whole.rounds) == (0, Entry.objects.count(), 4)

    for lost, part in enumerate(made.parts):
        audit = FullAudit(made)
        for number in set(audit.waiting) - {lost}:
            audit.add(number, reports[number])
        told = audit.conclude()
        assert told.findings == [(str(part), "It was not checked. No answer came.")]
        assert told.found == 1


def test_a_part_refuses_a_database_that_is_behind_its_plan(players):
    with undone_afterwards():
        players[0].deal(*POKER).expect(201)
        made = plan.make()
    for part in made.parts:
        with pytest.raises(WrongDatabase):
            parts.check(made.basis, part)
