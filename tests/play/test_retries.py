from decimal import Decimal
from functools import partial
from importlib import import_module
from itertools import count

import pytest
from django.apps import apps
from django.db import connection

from casino import build, guards
from casino.database import plain_sql
from games import builds
from games.models import Table, TierLimit
from play import moves
from play.orders import Chips, Deal
from tests.harness.callers import POKER, Player

# Each fails as a disk would.
FAILS = {
    "postgresql": "DO $$ BEGIN RAISE disk_full; END $$",
    "sqlite": "ATTACH '/dev/null/nowhere' AS gone",
}[connection.vendor]


def test_a_deal_sent_again_answers_with_the_round_as_it_stands(player):
    first = player.deal(("ante", "1"), ("pairplus", 2), key="k")
    again = player.deal(("PAIRPLUS", " 2.000 ", 1), ("ante", 1.0), currency="fun", key="k")
    assert again.expect(201) == first.expect(201)
    assert "Idempotent-Replayed" not in first.headers
    assert again.headers["Idempotent-Replayed"] == "true"
    ended = player.finish(first.body)
    assert player.deal(("ante", "1"), ("pairplus", 2), key="k").expect(201) == ended


@pytest.mark.parametrize(
    "change",
    [
        {"bets": [{"spot": "pairplus", "amount": 2}]},
        {"bets": [{"spot": "pairplus", "amount": 1, "box": 2}]},
        {"bets": None, "rebet": True},
        {"currency": "USD"},
        {"table": "three-card-poker-white-high"},
        {"client_seed": " "},
        {"commitment": "0" * 64},
    ],
)
def test_the_same_key_with_another_request_is_a_conflict(player, change):
    request = {"bets": [{"spot": "pairplus", "amount": 1}], "key": "k"}
    player.deal(**request).expect(201)
    before = player.standing()
    assert player.deal(**request | change).refusal == (409, "idempotency_conflict", None)
    assert player.standing() == before


def test_a_retry_is_recognised_before_any_refusal_that_depends_on_state(player, operator):
    operator.deposit(player, 1).expect(201)
    request = {"currency": "USD", "key": "k", "commitment": player.commitment()}
    round = player.deal(("ante", 1), **request).expect(201)
    Table.objects.filter(slug=POKER).update(open=False, vip_only=True, min_deal_interval=60)
    TierLimit.objects.all().delete()
    operator.amend(player, status="blocked").expect(200)
    assert player.deal(("ante", 1), **request).expect(201) == round


def test_a_retried_rebet_is_the_same_round_whatever_was_bet_since(player):
    player.deal(("pairplus", 1)).expect(201)
    rebet = player.deal(rebet=True, key="k").expect(201)
    player.deal(("pairplus", 2)).expect(201)
    assert player.deal(rebet=True, key="k").expect(201)["id"] == rebet["id"]


def test_a_refusal_does_not_use_up_the_key_and_keys_are_per_player(player):
    assert player.deal(("ante", 1), currency="USD", key="k").status == 409
    ours = player.deal(("ante", 2), key="k").expect(201)
    assert Player.register().deal(("ante", 2), key="k").expect(201)["id"] != ours["id"]


def test_a_decision_sent_again_changes_nothing(player):
    round = player.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    for box in (1, 2):
        answer = player.act(round, "call", box).expect(200)
        before = player.standing()
        assert player.act(round, "call", box).expect(200) == answer
        assert player.act(round, "fold", box).refusal == (409, "action_not_allowed", None)
        assert player.standing() == before


def until_it_gets_through(player, request, monkeypatch):  # noqa: RET503
    """Have the database fail the request's first write, then its second, and so on."""
    before, write = player.standing(), plain_sql.write_bulk
    for fatal in count():
        writes = count()

        def fail(statement, rows, fatal=fatal, writes=writes):
            is_fatal = rows and next(writes) == fatal
            return plain_sql.write(FAILS) if is_fatal else write(statement, rows)

        with monkeypatch.context() as patch:
            patch.setattr(plain_sql, "write_bulk", fail)
            answer = request()
        if answer.status != 503:
            assert fatal >= 5
            return answer
        assert answer.headers["Retry-After"]
        assert player.standing() == before


def test_a_failure_between_any_two_writes_and_a_retry_pays_once(
    committed, player, stack, monkeypatch
):
    stack("2s 3d 4c  Jh 8d 5c")
    deal = partial(player.deal, ("ante", 1), ("pairplus", 1), key="k")
    round = until_it_gets_through(player, deal, monkeypatch).expect(201)
    until_it_gets_through(player, partial(player.act, round, "call"), monkeypatch).expect(200)
    payouts = [entry["amount"] for entry in player.statement() if entry["kind"] == "payout"]
    assert (payouts, player.balance()) == (["6.00", "3.00", "1.00"], "1007.00")


@pytest.mark.parametrize("key", ["k", "a,b", "a, b", "k" * 128], ids=lambda key: key[:4])
@pytest.mark.parametrize("comma", [",", ", "])
@pytest.mark.parametrize("lines", [(2, 1), (1, 2), (3, 2)], ids=str)
def test_a_key_is_the_same_on_any_number_of_header_lines(player, key, comma, lines):
    first, again = (player.deal(("pairplus", 1), key=comma.join([key] * n)) for n in lines)
    assert again.expect(201) == first.expect(201)


def stored_by_release_1(player, *keys):
    """Rounds that hold these very keys, as if dealt from joined headers and then upgraded."""
    deal = partial(Deal, POKER, "FUN", [Chips(1, "pairplus", Decimal(1))])
    ids = [str(moves.make(player.id, deal(idempotency_key=key)).round.id) for key in keys]
    with connection.schema_editor() as editor:
        import_module("games.migrations.0009_settle_old_rows").collapse_repeated_keys(apps, editor)
    assert guards.missing() == []
    return ids


def test_a_key_that_was_stored_joined_is_still_recognised(committed, player):
    sent_for = {
        "k,k": ["k,k", "k, k", "k"],
        "m, m": ["m,m", "m, m", "m"],
        "n,n,n": ["n,n,n", "n, n, n"],
        "a,b": ["a,b", "a,b, a,b"],
    }
    for id, sent in zip(stored_by_release_1(player, *sent_for), sent_for.values(), strict=True):
        assert {player.deal(("pairplus", 1), key=key).expect(201)["id"] for key in sent} == {id}


def test_of_two_stored_spellings_a_retry_finds_one_and_stakes_nothing(committed, player):
    _, plain, _, newer = stored_by_release_1(player, "k,k", "k", "m,m", "m, m")
    before = player.standing()
    found = [player.deal(("pairplus", 1), key=key).body["id"] for key in ("k,k", "k", "m,m")]
    assert (found, player.standing()) == ([plain, plain, newer], before)


def test_a_comma_between_different_words_is_part_of_the_key(player):
    keys = "a,b", "a", "b", "a,c", "a,a,b"
    assert len({player.deal(("pairplus", 1), key=key).expect(201)["id"] for key in keys}) == 5


@pytest.mark.parametrize("key", ["k" * 129, ",".join(["k" * 129] * 2), "k," * 9000], ids=len)
def test_a_long_key_is_refused(player, key):
    assert player.deal(("pairplus", 1), key=key).refusal == (400, "invalid", "Idempotency-Key")


def test_a_program_may_name_the_table_and_the_currency_in_any_case(player):
    order = Deal(POKER.upper(), "fun", [Chips(1, "pairplus", Decimal(1))], idempotency_key="k")
    played = moves.make(player.id, order)
    assert (played.round.table.slug, played.round.currency_id) == (POKER, "FUN")
    assert moves.make(player.id, order).replayed
    assert player.deal(("pairplus", 1), key="k").expect(201)["id"] == str(played.round.id)


def test_a_seat_that_cannot_be_read_ends_the_deal(player, monkeypatch):
    monkeypatch.setattr(builds, "record_start", lambda: None)
    monkeypatch.setattr(build, "DIGEST", "unrecorded")
    with pytest.raises(RuntimeError, match="seat"):
        moves.make(player.id, Deal(POKER, "FUN", []))
