"""Many players' moves in one transaction, each served as if it were alone."""

from functools import partial

import pytest
from django.core.management import call_command
from django.db import InternalError, OperationalError, connection
from django.test import Client

from casino.database import plain_sql
from casino.players.models import Player as PlayerRow
from games import builds
from games.engine import shuffle
from games.models import Round
from play import transaction
from tests.faults.batch_faults import POISON, set_traps
from tests.harness import callers, obstacles, stalls
from tests.harness.batches import batcher
from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG, Operator, Player
from wallets.models import Currency, Wallet

DEALS = {
    RED_DOG: [("bet", 1)],
    POKER: [("ante", 1, 1), ("pairplus", 2, 1), ("ante", 3, 4)],
    BLACKJACK: [("bet", 1, 1), ("perfect_pairs", 1, 1), ("bet", 2, 2)],
    BACCARAT: [("banker", 1), ("tie", 1)],
}


@pytest.fixture
def batch(committed, monkeypatch):
    # Django's client would raise one request's crash in all that are under way.
    monkeypatch.setattr(callers, "Client", partial(Client, raise_request_exception=False))
    with batcher() as running:
        yield running


@pytest.fixture
def players(batch, operator):
    """Five, each with all the rows that a deal needs."""
    builds.record_start()
    made = [operator.new_player() for _ in range(5)]
    for it in made:
        it.commitment()
    return made


@pytest.fixture
def written(monkeypatch):
    """How many moves each transaction wrote."""
    sizes, write = [], transaction.write
    monkeypatch.setattr(transaction, "write", lambda rows: sizes.append(len(rows)) or write(rows))
    return sizes


def deal(player, **fields):
    """It ends at once, and has no key, so that dealing it twice would show."""
    return partial(player.deal, ("pairplus", 1), **fields)


def rounds_of(players):
    return [Round.objects.filter(player=it.id).count() for it in players]


@pytest.mark.only_on("postgresql")
def test_batches_are_played_behind_a_pooler_too(route_to_database, batch, players, written):
    assert {it.status for it in batch(*map(deal, players))} == {201}
    assert written == [5]


def test_every_game_and_kind_of_money_is_played_out_in_batches(batch, players, operator, written):
    Currency.objects.update(large_win=1)
    limit = {"currency": "FUN", "kind": "loss", "period": "week", "amount": 900}
    players[0].send("PUT", "me/limits", limit).expect(200)
    grant = operator.give(players[4], 9).expect(201)
    players[4].wallet("USD")

    def play(player, table, seed):
        if table:
            dealt = player.deal(*DEALS[table], table=table, client_seed=seed, key=table + seed[:1])
        else:
            dealt = player.free_bet(grant, client_seed=seed)
        return player.finish(dealt.expect(201))

    for seed in ("", "'\"\\u0041 {a,b} \\N", "ünï 🂡", "null"):
        tables = zip(players, [*DEALS, None], strict=True)
        rounds = batch(*(partial(play, it, table, seed.replace("ü", "xü")) for it, table in tables))
        for player, round in zip(players, rounds, strict=True):
            assert round["player"] == player.id
            assert round.items() >= player.get(f"rounds/{round['id']}").expect(200).items()
            assert round["balance"] == player.balance(round["currency"])
    assert written.count(5) >= 4
    call_command("audit")


@pytest.mark.only_on("postgresql")
def test_a_batch_takes_as_few_round_trips_as_one_deal(batch, players, monkeypatch):
    trips, send = [], plain_sql._send
    monkeypatch.setattr(plain_sql, "_send", lambda *it: trips.append(it) or send(*it))
    assert {it.status for it in batch(*map(deal, players))} == {201}
    assert len(trips) == 3  # The tokens; the locks and the seats; the rows and the COMMIT.
    assert plain_sql.run("SELECT count(DISTINCT CAST(xmin AS text)) FROM games_round") == [
        {"count": 1}
    ]


def test_a_refusal_or_a_bug_is_its_own_requests_alone(batch, players, written, monkeypatch):
    ann, bob, cat, dan, eve = players
    theirs, shoe = ann.deal(("ante", 1)).expect(201), shuffle.shoe
    monkeypatch.setattr(shuffle, "shoe", lambda *it: 1 / 0 if it[1] == "bug" else shoe(*it))
    before = [it.standing() for it in (bob, cat, dan)]
    written.clear()
    answers = batch(
        partial(ann.act, theirs, "call"),
        partial(bob.act, theirs, "fold"),
        partial(cat.deal, ("ante", 9999)),
        deal(Player("0" * 64)),
        deal(dan, client_seed="bug"),
        deal(eve),
    )
    assert [it.status for it in answers] == [200, 404, 400, 401, 500, 201]
    assert [it["spot"] for it in answers[0].body["bets"]] == ["ante", "play"]
    assert written == [2]
    assert [it.standing() for it in (bob, cat, dan)] == before


def test_a_refused_first_deal_leaves_no_row(batch, players, operator):
    new = operator.new_player()
    wallets = Wallet.objects.count()
    answers = batch(deal(players[0]), deal(new, currency="USD"), deal(players[1], table="none"))
    assert [it.status for it in answers] == [201, 409, 400]
    assert Wallet.objects.count() == wallets


def test_a_row_that_the_database_refuses_fails_no_other(batch, players, committed, written):
    set_traps(committed)
    seeds = ["", "", POISON, "", ""]
    answers = batch(*(deal(it, client_seed=seed) for it, seed in zip(players, seeds, strict=True)))
    assert [it.status for it in answers] == [201, 201, 500, 201, 201]
    assert written == [5, 1, 1, 1, 1, 1]
    assert rounds_of(players) == [1, 1, 0, 1, 1]
    call_command("audit")


def test_a_rebet_that_must_search_the_players_history_is_served_alone(batch, players, written):
    for it in players[:3]:
        deal(it)().expect(201)
    players[1].deal(("tie", 1), table=BACCARAT).expect(201)
    written.clear()
    answers = batch(*(partial(it.deal, rebet=True) for it in players[:4]))
    assert [it.status for it in answers] == [201, 201, 201, 409]
    assert written == [2, 1]


def test_noting_a_keys_use_holds_up_no_balance(batch, players, committed):
    asked = partial(Operator.named().get, f"operator/players/{players[0].id}/wallets")
    with stalls.holding(committed, "LOCK TABLE players_operatorkey IN SHARE MODE"):
        operators, own = batch.start(asked, players[1].balance)
        assert (own.result(60), operators.done()) == ("1000.00", False)
    assert operators.result(60).status == 200


def test_a_players_second_request_in_a_batch_sees_the_first(batch, players):
    ann, bob = players[:2]
    first, _, again = batch(deal(ann, key="k"), deal(bob), deal(ann, key="k"))
    assert first.expect(201)["id"] == again.expect(201)["id"]
    assert again.headers["Idempotent-Replayed"]


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("model", [PlayerRow, Wallet])
def test_the_others_are_answered_while_one_waits_for_a_lock(
    batch, players, committed, written, model
):
    which = {"id" if model is PlayerRow else "player": players[2].id}
    with obstacles.holding(committed, model.objects.filter(**which)):
        answers = batch.start(*map(deal, players))
        locked = answers.pop(2)
        assert [it.result(60).status for it in answers] == [201] * 4
        assert not locked.done()
    assert locked.result(60).status == 201
    assert written[0] == (4 if model is PlayerRow else 5)
    assert rounds_of(players) == [1] * 5


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize(("fault", "status"), [(OperationalError, 503), (InternalError, 500)])
def test_a_batch_whose_commit_goes_unanswered_is_not_made_again(
    batch, players, monkeypatch, fault, status
):
    send = plain_sql._send

    def lose_the_answer(database, statements):
        rows = send(database, statements)
        if statements and statements[-1].text == "COMMIT":
            monkeypatch.setattr(plain_sql, "_send", send)
            connection.connection.close()
            raise fault("The connection is lost.")
        return rows

    monkeypatch.setattr(plain_sql, "_send", lose_the_answer)
    assert [it.status for it in batch(*map(deal, players))] == [status] * 5
    assert rounds_of(players) == [1] * 5
    assert [it.status for it in batch(*map(deal, players))] == [201] * 5
