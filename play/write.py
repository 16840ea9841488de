"""Writes the rows of a batch of moves, with one statement for each table.

On PostgreSQL the statements all travel with the COMMIT, in one round trip. A new column on a round
or a bet must be added here, and to what `read` selects.
"""

from collections.abc import Sequence
from typing import Any

from casino.database import bulk, plain_sql
from casino.players.models import PlaySession
from games.engine import game
from games.models import Bet, NextSeed, Round
from play import announcements
from play.decide.outcome import Rows
from seamless import sql
from seamless.refusals import WalletUnavailable
from wallets import ledger

SETTLEMENT = "result payout bonus settled_at"
INSERT_BETS = bulk.insert(Bet, f"round box spot stake {SETTLEMENT}")
SETTLE_BETS = bulk.update(Bet, SETTLEMENT, where="round box spot")

POSITION = "state choices decisions max_further_stake server_seed ended_at"
INSERT_ROUNDS = bulk.insert(
    Round,
    f"""id player table rule_set currency key_id salt commitment client_seed free_bet build
    idempotency_key request_hash created_at expires_at {POSITION}""",
)
UPDATE_ROUNDS = bulk.update(Round, POSITION, where="id")
UPDATE_SEEDS = bulk.update(NextSeed, "key_id salt commitment dealt", where="player")

SESSION = [field.attname for field in PlaySession._meta.fields]
SAVE_SESSIONS = bulk.insert(
    PlaySession,
    " ".join(SESSION),
    f"ON CONFLICT (player_id) DO UPDATE SET {', '.join(f'{it} = excluded.{it}' for it in SESSION)}",
)


def write(batch: Sequence[Rows]) -> None:
    """Each of the batch must be another player's, and their locks must be held.

    It raises if a debit that is to be booked has been given back since its wallet confirmed it.
    """
    moves = [it for it in batch if it.posting]
    deals = [it for it in moves if it.following_seed]
    decisions = [it for it in moves if not it.following_seed]

    # The bets come before their round, because the database refuses a bet on an ended round.
    plain_sql.write_bulk(INSERT_BETS, [_bet(bet, it) for it in moves for bet in it.new_bets])
    plain_sql.write_bulk(SETTLE_BETS, [_bet(bet, it) for it in moves for bet in it.settled_bets])
    ledger.write([it.posting for it in moves if it.posting])
    plain_sql.write_bulk(INSERT_ROUNDS, [vars(it.answer.round) for it in deals])
    plain_sql.write_bulk(UPDATE_ROUNDS, [vars(it.answer.round) for it in decisions])
    write_seeds([it.following_seed for it in deals if it.following_seed])
    write_sessions([it.session for it in moves if it.session])
    announcements.ended([it.answer[:2] for it in moves if it.answer.round.ended_at])

    owed = [it.funding.write(it.answer.round, it.movements) for it in moves]
    new = [it for it in (*owed, *(it.begun_debit for it in batch)) if it]
    booked = [it.booked_debit for it in moves if it.booked_debit]
    if (new or booked) and not all(sql.write(new, booked)):
        raise WalletUnavailable("The stake took too long, so it has been given back.")


def write_sessions(sessions: Sequence[PlaySession]) -> None:
    plain_sql.write_bulk(SAVE_SESSIONS, [vars(it) for it in sessions])


def write_seeds(seeds: Sequence[NextSeed]) -> None:
    plain_sql.write_bulk(UPDATE_SEEDS, [vars(it) for it in seeds])


def _bet(bet: game.Bet, rows: Rows) -> dict[str, Any]:
    settlement = {"settled_at": rows.now} if bet.result else dict.fromkeys(SETTLEMENT.split())
    return {"round_id": rows.answer.round.id} | bet._asdict() | settlement
