"""A deal reads a few rounds, however many there are and whoever played them."""

from uuid import UUID

import psycopg
import pytest
from django.db import connection, transaction

from casino.database import deadlines
from games.models import Table
from play import moves
from play.orders import Decision, Decisions, Request
from play.transaction import _serve_all
from tests.wallets.test_limits import LOSES

pytestmark = pytest.mark.only_on("postgresql")

# Copies of the one round that there is. Their ids sort before or after its id.
COPY = """
    INSERT INTO games_round (
        id, player_id, commitment, idempotency_key, table_id, rule_set_id, currency_id, key_id,
        salt, client_seed, server_seed, state, choices, max_further_stake, decisions, created_at,
        expires_at, ended_at)
    SELECT ('{digit}' || lpad(to_hex(n), 31, '0'))::uuid, {whose}, n, n, table_id,
        rule_set_id, currency_id, key_id, salt, client_seed, server_seed, state, choices,
        max_further_stake, decisions, created_at, expires_at, ended_at
    FROM games_round, generate_series(1, 10000) n"""
READ = """
    SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables
    WHERE relname = 'games_round'"""
ROUNDS = {
    "a few others have played since": COPY.format(digit=7, whose="md5(mod(n, 10)::text)::uuid"),
    "a regular in a crowd": COPY.format(
        digit=0, whose="CASE WHEN n < 1000 THEN player_id ELSE md5((n / 3)::text)::uuid END"
    ),
}


@pytest.mark.parametrize("plan", ["generic", "custom"])
@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_deal_reads_few_rounds(player, stack, clock, rounds, plan):
    stack(LOSES)
    Table.objects.update(min_deal_interval=1)
    player.deal(("pairplus", 1)).expect(201)
    clock.advance(seconds=1)
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # No guards or foreign keys.
        cursor.execute(ROUNDS[rounds])
        cursor.execute("SET LOCAL session_replication_role = DEFAULT")
        cursor.execute("ANALYZE games_round")
        cursor.execute(f"SET LOCAL plan_cache_mode = force_{plan}_plan")
        (before,) = cursor.execute(READ).fetchone()
        player.deal(rebet=True, key="new").expect(201)
        (after,) = cursor.execute(READ).fetchone()
    assert after - before < 50


def test_a_plan_made_while_the_tables_were_tiny_uses_their_indexes(committed, player):
    scans = "SELECT SUM(seq_scan) FROM pg_stat_xact_user_tables WHERE relname = 'wallets_entry'"
    with deadlines.within(deadlines.REQUEST), connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        with transaction.atomic():
            (before,) = cursor.execute(scans).fetchone()
            player.deal(("pairplus", 1)).expect(201)
            assert cursor.execute(scans).fetchone() == (before,)


def test_a_batch_reads_few_rounds_by_plans_made_while_there_were_few(committed, operator):
    def call_together():
        rounds = [UUID(it.deal(("ante", 1)).expect(201)["id"]) for it in players]
        orders = [Decisions(it, [Decision("call")]) for it in rounds]
        requests = [Request(UUID(it.id), order) for it, order in zip(players, orders, strict=True)]
        with transaction.atomic():
            (before,) = cursor.execute(READ).fetchone()
            decided = _serve_all([(it, moves._decide) for it in requests])
            assert all(it.rows.answer.round.ended_at for it in decided)
            return cursor.execute(READ).fetchone()[0] - before

    players = [operator.new_player() for _ in range(3)]
    players[0].deal(("pairplus", 1)).expect(201)
    with deadlines.within(deadlines.REQUEST), connection.cursor() as cursor:
        cursor.execute("ANALYZE")
        call_together()
        with psycopg.connect(committed["DATABASE_URL"]) as other:  # The SET would drop our plans.
            other.execute("SET LOCAL session_replication_role = replica")
            others = COPY.format(digit=0, whose="md5(n::text)::uuid")
            other.execute(f"{others} WHERE decisions = '[]'")
        assert call_together() < 100
