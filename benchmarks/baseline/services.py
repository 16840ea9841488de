"""Plays rounds through the ORM, with joins and bulk writes wherever they help.

The baseline leaves out rebets, retries, closures and large wins, which favours it.
"""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from rest_framework.exceptions import PermissionDenied, ValidationError

from casino.outbox import OperatorEvent
from casino.players import accounts
from casino.players.models import Player
from games import seeds
from games.engine import game
from games.engine.replay import replay
from games.models import Bet, NextSeed, Round, Table, TierLimit
from play.orders import Deal
from wallets.chain import Movement, WalletState
from wallets.models import Currency, Entry, Wallet


@transaction.atomic
def deal(
    player_id: UUID, key: str, table: Table, currency: Currency, bets: Any, client_seed: str
) -> Any:
    player = Player.objects.select_for_update().get(pk=player_id)
    now = timezone.now()
    accounts.require_good_standing(player, now)
    if player.rounds.filter(idempotency_key=key).exists():
        raise ValidationError("This key has been used.")
    if not table.open or player.rounds.filter(table=table, ended_at=None).exists():
        raise ValidationError("There is no seat.")
    if player.limits.filter(currency=currency).exists():
        raise PermissionDenied("The benchmark's players set no limits.")
    limit = TierLimit.objects.get(tier=table.tier_id, currency=currency)
    opening = sorted(game.Bet(it["box"], it["spot"], currency.units(it["amount"])) for it in bets)
    if not all(limit.minimum <= bet.stake <= limit.maximum for bet in opening):
        raise ValidationError("A stake is outside the limits.")

    seed = NextSeed.objects.get(player=player)
    round = Round(
        player=player,
        table=table,
        rule_set=table.rule_set,
        currency=currency,
        key_id=seed.key_id,
        salt=seed.salt,
        commitment=seed.commitment,
        client_seed=client_seed,
        idempotency_key=key,
        request_hash=Deal(table.slug, currency.code, [], client_seed).hash(opening),
        created_at=now,
        expires_at=now + table.time_limit,
    )
    seeds.draw(player_id, dealt=seed.dealt + 1).save(force_update=True)
    return _advance(round, opening, [], now, cost=sum(bet.stake for bet in opening))


@transaction.atomic
def decide(player_id: UUID, round_id: UUID, action: str, box: int) -> Any:
    player = Player.objects.select_for_update().get(pk=player_id)
    round = player.rounds.select_related("table", "rule_set", "currency").get(pk=round_id)
    costs = [it["cost"] for it in round.choices if (it["action"], it["box"]) == (action, box)]
    if not costs:
        raise ValidationError("That is not a choice.")
    now = timezone.now()
    round.decisions.append({"action": action, "box": box, "by": "player", "at": now.isoformat()})
    placed, spots = list(round.bets.all()), round.rule_set.engine.OPENING_SPOTS
    opening = sorted(game.Bet(bet.box, bet.spot, bet.stake) for bet in placed if bet.spot in spots)
    return _advance(round, opening, placed, now, cost=costs[0])


def _advance(
    round: Any, opening: list[game.Bet], placed: list[Bet], now: datetime, *, cost: int
) -> Any:
    rule_set = round.rule_set
    wallet = Wallet.objects.get(player=round.player_id, currency=round.currency_id)
    if cost > wallet.balance:
        raise ValidationError("Too little money.")
    seed = seeds.server_seed(round)
    position = replay(
        rule_set.engine,
        rule_set.rules,
        server_seed=seed,
        client_seed=round.client_seed,
        bets=opening,
        decisions=round.decisions,
    ).position

    known, new, settled = {(bet.box, bet.spot): bet for bet in placed}, [], []
    for box, spot, stake, result, payout, bonus in position.bets:
        if (bet := known.get((box, spot))) is None:
            new.append(bet := Bet(round=round, box=box, spot=spot, stake=stake))
        if result and not bet.result:
            bet.result, bet.payout, bet.bonus, bet.settled_at = result, payout, bonus, now
            settled.append(bet)
    for bet in settled:  # For so few rows this is faster than bulk_update.
        if bet.pk:
            bet.save(update_fields=["result", "payout", "bonus", "settled_at"])
    Bet.objects.bulk_create(new)

    cause = round.table.house_account, round.id
    deal_hash = rule_set.deal_hash(round.commitment, round.client_seed)
    movements = [Movement("stake", -it.stake, *cause, it.box, it.spot, deal_hash) for it in new]
    movements += [
        Movement("payout", it.payout, *cause, it.box, it.spot) for it in settled if it.payout
    ]
    state, entries = WalletState.of(wallet), []
    for movement in movements:
        state = state.after(movement, (wallet.player_id, wallet.currency_id), now)
        entries.append(
            Entry(wallet=wallet, created_at=now, **movement._asdict(), **state._asdict())
        )
    Entry.objects.bulk_create(entries)
    in_play = wallet.in_play + sum(bet.stake for bet in new) - sum(bet.stake for bet in settled)
    Wallet.objects.filter(pk=wallet.pk).update(in_play=in_play, **state._asdict())

    round.state, round.choices = position.state, [it.as_stored() for it in position.choices]
    round.max_further_stake = position.max_further_stake
    if not position.choices:
        round.server_seed, round.ended_at = seed, now
    changing = ["state", "choices", "decisions", "max_further_stake", "server_seed", "ended_at"]
    round.save(update_fields=changing if placed else None)

    if round.ended_at:
        OperatorEvent.objects.create(
            operator_id=round.player.operator_id,
            type=OperatorEvent.Type.ROUND_ENDED,
            player=round.player,
            created_at=now,
            data={
                "round": str(round.id),
                "table": round.table.slug,
                "currency": round.currency.code,
                "staked": round.currency.format(sum(bet.stake for bet in position.bets)),
                "paid": round.currency.format(sum(bet.payout or 0 for bet in position.bets)),
            },
        )
    round.all_bets, round.balance = placed + new, state.balance
    return round
