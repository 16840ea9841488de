"""Writes a move's rows. On PostgreSQL the statements all travel with the COMMIT, in one round trip.

A new column on a round or a bet must be added here, and to what `read` selects.
"""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from casino.database import plain_sql
from casino.players.models import PlaySession
from games.engine.game import Bet
from games.models import NextSeed, Round
from play import announcements
from play.decide.outcome import Rows
from wallets import ledger

INSERT_BETS = """INSERT INTO games_bet (
    round_id, box, spot, stake, result, payout, bonus, settled_at) VALUES :rows"""

SESSION = [field.attname for field in PlaySession._meta.fields]
SAVE_SESSION = f"""
    INSERT INTO players_playsession ({", ".join(SESSION)}) VALUES (:{", :".join(SESSION)})
    ON CONFLICT (player_id) DO UPDATE SET {", ".join(f"{it} = excluded.{it}" for it in SESSION)}"""


def write(rows: Rows) -> None:
    if rows.posting is None:
        return
    round = rows.answer.round
    # The bets come before their round, because the database refuses a bet on an ended round.
    if rows.new_bets:
        _insert_bets(round.id, rows.new_bets, rows.now)
    if rows.settled_bets:
        _settle_bets(round.id, rows.settled_bets, rows.now)
    ledger.write(rows.posting)
    if round.ended_at:
        announcements.ended(round, rows.answer.bets)
    if rows.following_seed:
        _insert_round(round)
        write_seed(rows.following_seed)
    else:
        _update_round(round)
    if rows.session:
        write_session(rows.session)
    rows.funding.write(round, [movement for movement, _ in rows.posting.entries])


def write_session(session: PlaySession) -> None:
    plain_sql.write(SAVE_SESSION, **vars(session) | {"openings": json.dumps(session.openings)})


def write_seed(seed: NextSeed) -> None:
    plain_sql.write(
        """UPDATE games_nextseed
        SET key_id = :key_id, salt = :salt, commitment = :commitment, dealt = :dealt
        WHERE player_id = :player_id""",
        **vars(seed),
    )


def _insert_round(round: Round) -> None:
    plain_sql.write(
        """INSERT INTO games_round (
            id, player_id, table_id, rule_set_id, currency_id, key_id, salt, commitment,
            client_seed, free_bet, build_id, idempotency_key, request_hash, created_at, expires_at,
            state, choices, decisions, max_further_stake, server_seed, ended_at
        ) VALUES (
            :id, :player_id, :table_id, :rule_set_id, :currency_id, :key_id, :salt, :commitment,
            :client_seed, :free_bet, :build_id, :idempotency_key, :request_hash, :created_at,
            :expires_at,
            :state, :choices, :decisions, :max_further_stake, :server_seed, :ended_at)""",
        **_values(round),
    )


def _update_round(round: Round) -> None:
    plain_sql.write(
        """UPDATE games_round SET state = :state, choices = :choices, decisions = :decisions,
            max_further_stake = :max_further_stake, server_seed = :server_seed, ended_at = :ended_at
        WHERE id = :id""",
        **_values(round),
    )


def _insert_bets(round_id: UUID, bets: Sequence[Bet], now: datetime) -> None:
    unsettled = None, None, None, None
    plain_sql.write(
        INSERT_BETS,
        [(round_id, *bet, now) if bet.result else (round_id, *bet[:3], *unsettled) for bet in bets],
    )


def _settle_bets(round_id: UUID, bets: Sequence[Bet], now: datetime) -> None:
    plain_sql.write(
        """UPDATE games_bet SET result = it.column3, settled_at = :now,
            payout = CAST(it.column4 AS BIGINT), bonus = CAST(it.column5 AS BIGINT)
        FROM (VALUES :rows) AS it
        WHERE round_id = :round AND box = CAST(it.column1 AS INTEGER) AND spot = it.column2""",
        [(bet.box, bet.spot, bet.result, bet.payout, bet.bonus) for bet in bets],
        round=round_id,
        now=now,
    )


def _values(round: Round) -> dict[str, Any]:
    fields = vars(round)
    return fields | {name: json.dumps(fields[name]) for name in ("state", "choices", "decisions")}
