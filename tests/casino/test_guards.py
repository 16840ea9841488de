"""The database's own defences, tried with plain SQL as a careless script would."""

from uuid import uuid4

import pytest
from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.utils import timezone

from backoffice import approvals
from backoffice.models import MoneyRequest
from casino import guards
from casino.ids import uuid7
from casino.players import erased
from casino.players.models import Player
from free_bets import cancelling
from games.models import Bet, Round, RuleSet, Table
from play import voids
from seamless.models import Transfer
from tests.free_bets.test_promotions import terms
from tests.harness.office import do, hire, session
from wallets import payments
from wallets.models import Entry, LogNode, Wallet
from wallets.tasks import seal_ledger

KEPT = sorted(
    model._meta.db_table
    for model in apps.get_models()
    if any(guard.name.endswith("_never_deleted") for guard in model._meta.constraints)
)


@pytest.fixture
def books(player, operator, stack):
    """A row in each table that has a guard. The rounds are won, void and open."""
    stack("2s 3d 4c  Jh 8d 5c")
    operator.deposit(player, 5, reference="r").expect(201)
    operator.post("operator/reversals", reference="r").expect(201)
    payments.cancel("late", by="test", operator="house")
    player.finish(player.deal(("ante", 1), key="won").expect(201))
    voids.void(player.deal(("ante", 1)).expect(201)["id"], by="test", reason="A test")
    gift = {"kind": "adjustment", "currency_id": "FUN", "amount": 1, "subject": "gift"}
    approvals.submit(
        MoneyRequest(key=uuid4(), player_id=player.id, asked_by=hire("manager"), **gift)
    )
    seal_ledger()
    LogNode.objects.create(height=1, number=0, hash=bytes(32))  # These books are too short for one.
    player.deal(("ante", 1), key="open").expect(201)
    do(session(hire("manager", "ann")), Player, player.id, "free-bets", **terms())
    cancelling.forfeit("house", "late", by="test")
    player.post("me/exclusions", days=1).expect(201)
    erased.mark("house", "47")
    times = dict.fromkeys(("created_at", "due_at", "settled_at"), timezone.now())
    win = {"kind": "win", "currency_id": "USD", "amount": 1, "round": uuid7(), "state": "done"}
    house = Player.objects.get(id=player.id).operator
    Transfer.objects.create(operator=house, player_id=player.id, **win, **times)


def run(sql):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else None


def test_the_books_are_among_the_tables_that_keep_their_rows():
    assert {"wallets_entry", "wallets_wallet", "games_round", "games_bet"} <= set(KEPT)


@pytest.mark.parametrize(
    ("sql", "guard"),
    [
        ("UPDATE wallets_entry SET amount = amount", "entry_never_changes"),
        ("UPDATE wallets_wallet SET balance = balance + 1", "wallet_matches_its_last_entry"),
        ("UPDATE wallets_wallet SET balance = -1", "wallet_matches_its_last_entry"),
        ("UPDATE wallets_wallet SET in_play = -1", "wallet_never_negative"),
        ("UPDATE wallets_wallet SET currency_id = 'USD'", "wallet_keeps_its_owner"),
        ("UPDATE wallets_currency SET digits = 3", "currency_keeps_its_meaning"),
        ("UPDATE games_round SET state = '{}'", "ended_round_never_changes"),
        ("UPDATE games_round SET client_seed = 'x' WHERE ended_at IS NULL", "round_keeps_its_deal"),
        ("UPDATE games_round SET server_seed = 'x' WHERE ended_at IS NULL", "seed_stored_when"),
        ("UPDATE games_bet SET payout = 9 WHERE payout > 0", "settled_bet_never_changes"),
        (
            "UPDATE games_bet SET stake = 9 WHERE id = (SELECT max(id) FROM games_bet)",
            "bet_keeps_its_stake",
        ),
        (
            "UPDATE games_bet SET payout = 9 WHERE round_id IN (SELECT round_id FROM games_void)",
            "settled_bet_never_changes",
        ),
        ("UPDATE games_void SET reason = ''", "void_never_changes"),
        ("UPDATE players_event SET reason = ''", "event_never_changes"),
        ("UPDATE wallets_seal SET position = position", "seal_never_changes"),
        ("UPDATE wallets_checkpoint SET position = 0", "checkpoint_never_changes"),
        ("UPDATE games_ruleset SET rules = '{}'", "rule_set_never_changes"),
        ("UPDATE games_table SET slug = slug || 'x'", "table_keeps_its_name"),
        ("UPDATE games_table SET rule_set_id = 1", "table_keeps_its_game"),
        ("UPDATE players_player SET excluded_until = NULL", "exclusion_never_shortened"),
        ("UPDATE players_erasurekey SET encrypted = ''", "erasure_key_never_changes"),
        ("UPDATE seamless_transfer SET amount = 2", "transfer_keeps_its_terms"),
        ("UPDATE seamless_transfer SET state = 'refused'", "transfer_is_settled_once"),
        ("UPDATE free_bets_promotion SET max_cost = 1", "promotion_is_decided_once"),
        ("UPDATE games_round SET free_bet = id WHERE ended_at IS NULL", "round_keeps_its_deal"),
        ("UPDATE games_round SET build_id = NULL WHERE ended_at IS NULL", "round_keeps_its_deal"),
        ("UPDATE games_build SET digest = ''", "build_never_changes"),
        *((f"DELETE FROM {table}", f"{table}_never_deleted") for table in KEPT),
    ],
)
def test_the_database_refuses(books, sql, guard):
    with pytest.raises(IntegrityError, match=guard):
        run(sql)


def append_like(entry, **changes):
    """Add a copy of the entry to the end of its chain, with a balance that adds up."""
    wallet = Wallet.objects.get(pk=entry.wallet_id)
    entry.pk, entry.number = None, wallet.number + 1
    entry.balance = wallet.balance + changes.get("amount", entry.amount)
    vars(entry).update(changes)
    with transaction.atomic():
        entry.save()


def entry_of(kind):
    return Entry.objects.filter(kind=kind).earliest("id")


def test_an_honest_entry_gets_past_the_guards(books):
    append_like(entry_of("deposit"), reference="new")
    assert Entry.objects.filter(reference="new").count() == 1


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("payout", {}),
        ("stake", {}),
        ("deposit", {}),
        ("deposit", {"reference": None}),
        ("deposit", {"reference": "new", "balance": 501}),
        ("deposit", {"reference": "new", "number": 9}),
        ("deposit", {"reference": "new", "number": 1}),
        ("deposit", {"reference": "new", "kind": "withdrawal", "amount": -1}),
        ("payout", {"round": None}),
        ("grant", {"amount": -1}),
    ],
)
def test_entries_that_the_database_refuses(books, kind, changes):
    with pytest.raises(IntegrityError):
        append_like(entry_of(kind), **changes)


def test_a_reversal_mirrors_its_entry_and_happens_once(books):
    grant = entry_of("grant")
    reversal = {"kind": "reversal", "reverses_id": grant.id}
    with pytest.raises(IntegrityError, match="reversal_mirrors_its_entry"):
        append_like(entry_of("grant"), **reversal, amount=-1)
    append_like(entry_of("deposit"), reference="new")
    with pytest.raises(IntegrityError):
        append_like(entry_of("reversal"), number=4, balance=0)


def test_a_wallet_cannot_be_wound_back_or_start_with_money(books):
    grant = entry_of("grant")
    earlier = {field: getattr(grant, field) for field in ("number", "balance", "hash")}
    with pytest.raises(IntegrityError, match="last_entry"), transaction.atomic():
        Wallet.objects.filter(currency="FUN").update(**earlier, staked=0, paid=0)
    with pytest.raises(IntegrityError, match="wallet_starts_empty"), transaction.atomic():
        Wallet.objects.create(player_id=uuid7(), currency_id="USD", balance=1)


def test_a_seed_serves_one_round_and_an_ended_round_takes_no_bet(books):
    ended = Round.objects.get(idempotency_key="won")
    with pytest.raises(IntegrityError, match="takes_no_bet"), transaction.atomic():
        Bet.objects.create(round=ended, box=2, spot="ante", stake=1)
    ended.pk, ended.idempotency_key = uuid7(), None
    with pytest.raises(IntegrityError), transaction.atomic():
        ended.save(force_insert=True)
    ended.commitment, ended.table_id = "new", 999
    with pytest.raises(IntegrityError, match="round_names_real_rows"), transaction.atomic():
        ended.save(force_insert=True)
    ended.table_id = Table.objects.earliest("id").id
    ended.save(force_insert=True)


def test_a_stake_is_given_back_once_whichever_entry_the_reversal_names(books):
    given_back = Entry.objects.get(kind="reversal", round__isnull=False)
    with pytest.raises(IntegrityError, match=r"bet_staked_and_paid_once|never_replaced"):
        append_like(given_back, reverses_id=entry_of("stake").id)


@pytest.mark.only_on("postgresql")
@pytest.mark.parametrize("table", KEPT)
def test_truncate_is_refused(committed, table):
    with pytest.raises(IntegrityError, match="never_truncated"):
        run(f"TRUNCATE {table} CASCADE")


@pytest.mark.only_on("sqlite")
@pytest.mark.parametrize("table", KEPT)
def test_replace_is_guarded_against_on_every_unique_index(books, table):
    with pytest.raises(IntegrityError):
        run(f"REPLACE INTO {table} SELECT * FROM {table}")
    ((trigger,),) = run(f"SELECT sql FROM sqlite_master WHERE name = '{table}_never_replaced'")
    for (index,) in run(f"SELECT name FROM pragma_index_list('{table}') WHERE \"unique\""):
        columns = [name for (name,) in run(f"SELECT name FROM pragma_index_info('{index}')")]
        assert f"WHERE {guards.same(*filter(None, columns))}" in trigger  # Less any expression.


@pytest.mark.only_on("sqlite")
def test_replace_cannot_rewrite_a_rule_set_or_push_out_an_ended_round(books):
    with pytest.raises(IntegrityError, match="never_replaced"):
        run(
            "REPLACE INTO games_ruleset (id, name, game, rules, created_at) VALUES (1,'','','1','')"
        )
    with pytest.raises(IntegrityError):
        run("UPDATE OR REPLACE games_round SET rowid = 1 WHERE ended_at IS NULL")
    assert (RuleSet.objects.get(id=1).game, Round.objects.count()) == ("red-dog", 3)


@pytest.mark.only_on("sqlite")
def test_an_overflow_does_not_become_a_float(books):
    with pytest.raises(IntegrityError, match="whole_units"):
        Wallet.objects.filter(currency="FUN").update(in_play=F("in_play") + (2**63 - 1))


@pytest.mark.only_on("sqlite")
def test_guards_survive_a_migration_that_rebuilds_their_table(committed, books):
    for model in apps.get_models():
        if model._meta.db_table in KEPT and not model._meta.proxy:
            with connection.schema_editor() as editor:
                editor._remake_table(model)
    assert guards.missing() == []
    with pytest.raises(IntegrityError, match="entry_never_changes"):
        Entry.objects.update(amount=1)


def test_readiness_fails_without_a_guard(committed, anyone):
    assert anyone.get("/readyz/").expect(200) == {"status": "ready"}
    if connection.vendor == "sqlite":
        run("DROP TRIGGER entry_never_changes")
    else:
        run("ALTER TABLE wallets_entry DISABLE TRIGGER entry_never_changes")
    run("DROP INDEX bet_staked_and_paid_once")
    with connection.schema_editor() as editor:
        checks = {check.name: check for check in Wallet._meta.constraints}
        if connection.vendor == "postgresql":
            editor.remove_constraint(Wallet, checks["wallet_never_negative"])
            assert "wallet_never_negative" in guards.missing()
    refused = anyone.get("/readyz")
    assert refused.refusal == (503, "guard_missing", None)
    assert "bet_staked_and_paid_once, entry_never_changes" in refused.detail
    anyone.get("/healthz").expect(200)
