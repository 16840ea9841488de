"""Deals and decisions. Each joins an engine to the ledger, under the player's lock."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from casino.players import accounts, events
from casino.players.models import Player
from casino.refusals import Conflict, Invalid, NotFound
from games import orders, seeds
from games.engine import game, shuffle
from games.models import Bet, Round
from wallets import ledger
from wallets.chain import Movement
from wallets.models import Kind, Wallet


class Played(NamedTuple):
    """A round as it stands, with all that the player needs to go on."""

    round: Round
    bets: list[Bet]
    balance: int
    next_commitment: str
    replayed: bool = False


def deal(player_id: UUID, order: orders.Order) -> Played:
    orders.require_known_spots(order)
    with accounts.locked(player_id) as player:
        now = timezone.now()
        wallet = ledger.wallet_of(player, order.currency)
        seed = seeds.next_seed(player_id)

        if order.key and (dealt := player.rounds.filter(idempotency_key=order.key).first()):
            if dealt.request_hash != order.hash():
                raise Conflict("idempotency_conflict", "This key was used for a different deal.")
            return Played(dealt, list(dealt.bets.all()), wallet.balance, seed.commitment, True)

        table, rule_set = order.table, order.table.rule_set
        orders.require_seat(player, table, now)
        opening = orders.opening_bets(player, order)
        if order.commitment not in (None, seed.commitment):
            raise Conflict("commitment_changed", "That commitment is no longer the next one.")
        # Judged on the gross stake and the best case, so that no refusal depends on the cards.
        orders.require_within_limits(wallet, rule_set.engine, opening, now)
        ledger.require_funds(wallet, sum(bet.stake for bet in opening))
        top_payout = sum(rule_set.engine.top_payout(rule_set.rules, bet) for bet in opening)
        ledger.require_room(wallet, top_payout, attr="bets")

        round = Round(
            player=player,
            table=table,
            rule_set=rule_set,
            currency=order.currency,
            key_id=seed.key_id,
            salt=seed.salt,
            commitment=seed.commitment,
            client_seed=order.client_seed,
            idempotency_key=order.key,
            request_hash=order.hash() if order.key else None,
            created_at=now,
            expires_at=now + table.time_limit,
        )
        bets = _advance(round, wallet, opening, placed=[], now=now)
        round.save(force_insert=True)
        following = seeds.draw(player_id, dealt=seed.dealt + 1)
        following.save(force_update=True)
        return Played(round, bets, wallet.balance, following.commitment)


def decide(player_id: UUID, round_id: UUID, action: str, box: int | None = None) -> Played:
    with accounts.locked(player_id) as player:
        round = _find(player, round_id)
        bets = list(round.bets.all())
        wallet = ledger.wallet_of(player, round.currency)
        box = box or _only_box(bets)

        repeated = any((made["action"], made["box"]) == (action, box) for made in round.decisions)
        if not repeated:
            choice = _choice(round, action, box)
            ledger.require_funds(wallet, choice.cost)
            bets = _take(round, wallet, bets, [choice], by="player")
        return Played(round, bets, wallet.balance, seeds.next_seed(player_id).commitment, repeated)


def time_out(player_id: UUID, round_id: UUID) -> None:
    """Finish an overdue round with the choices that stake nothing more."""
    with accounts.locked(player_id) as player:
        round = _find(player, round_id)
        if round.ended_at is None and round.expires_at <= timezone.now():
            free = [game.Choice(**choice) for choice in round.choices if not choice["cost"]]
            wallet = ledger.wallet_of(player, round.currency)
            _take(round, wallet, list(round.bets.all()), free, by="time_limit")


def _find(player: Player, round_id: UUID) -> Round:
    try:
        return player.rounds.select_related("table", "rule_set", "currency").get(pk=round_id)
    except Round.DoesNotExist:
        raise NotFound("round") from None


def _only_box(bets: Sequence[Bet]) -> int:
    box, *others = {bet.box for bet in bets}
    if others:
        raise Invalid("required", "Several boxes were dealt: say which one.", "box")
    return box


def _choice(round: Round, action: str, box: int) -> game.Choice:
    choices = [game.Choice(**choice) for choice in round.choices]
    for choice in choices:
        if (choice.action, choice.box) == (action, box):
            return choice
    offered = ", ".join(f"{choice.action} on box {choice.box}" for choice in choices)
    detail = f"The choices now are: {offered}." if choices else "This round has ended."
    raise Conflict("action_not_allowed", detail)


def _take(
    round: Round, wallet: Wallet, placed: list[Bet], choices: Sequence[game.Choice], *, by: str
) -> list[Bet]:
    now = timezone.now()
    round.decisions += [
        {"action": choice.action, "box": choice.box, "by": by, "at": now.isoformat()}
        for choice in choices
    ]
    spots = round.rule_set.engine.OPENING_SPOTS
    opening = sorted(game.Bet(bet.box, bet.spot, bet.stake) for bet in placed if bet.spot in spots)
    bets = _advance(round, wallet, opening, placed, now)
    round.save(update_fields=["state", "choices", "decisions", "server_seed", "ended_at"])
    return bets


def _advance(
    round: Round, wallet: Wallet, opening: Sequence[game.Bet], placed: list[Bet], now: datetime
) -> list[Bet]:
    """Play the round from its seeds, and book whatever is new since the bets already placed.

    The caller saves the round afterwards: once it is saved as ended, it takes no more bets.
    """
    engine, rules = round.rule_set.engine, round.rule_set.rules
    server_seed = seeds.server_seed(round)
    shoe = shuffle.shoe(server_seed, round.client_seed, engine.decks(rules))
    decisions = {made["box"]: made["action"] for made in round.decisions}
    position = engine.play(rules, shoe, opening, decisions)

    round.state = position.state
    round.choices = [choice._asdict() for choice in position.choices]
    if not position.choices:
        round.server_seed, round.ended_at = server_seed, now
    bets = _book(round, wallet, position.bets, placed, now)

    paid, large = sum(bet.payout for bet in position.bets), round.currency.large_win
    if round.ended_at and large and paid >= large:
        after = {"paid": round.currency.spell(paid)}
        events.record(
            "large_win",
            by=events.SYSTEM,
            player_id=round.player_id,
            subject=str(round.id),
            after=after,
        )
    return bets


def _book(
    round: Round, wallet: Wallet, standing: Sequence[game.Bet], placed: list[Bet], now: datetime
) -> list[Bet]:
    known = {(bet.box, bet.spot): bet for bet in placed}
    new, settled = [], []
    for box, spot, stake, result, payout, bonus in standing:
        bet = known.get((box, spot))
        if bet is None:
            bet = Bet(round=round, box=box, spot=spot, stake=stake)
            new.append(bet)
        if result and not bet.result:
            bet.result, bet.payout, bet.bonus, bet.settled_at = result, payout, bonus, now
            settled.append(bet)

    def movement(kind: Kind, amount: int, bet: Bet, terms: str | None = None) -> Movement:
        return Movement(kind, amount, round.table.house_account, round.id, bet.box, bet.spot, terms)

    terms = round.rule_set.terms(round.commitment, round.client_seed)
    movements = [movement(Kind.STAKE, -bet.stake, bet, terms) for bet in new]
    movements += [movement(Kind.PAYOUT, bet.payout, bet) for bet in settled if bet.payout]
    in_play = sum(bet.stake for bet in new) - sum(bet.stake for bet in settled)

    outcome = ["result", "payout", "bonus", "settled_at"]
    Bet.objects.bulk_update([bet for bet in settled if bet.pk], outcome)
    Bet.objects.bulk_create(new)
    ledger.post(wallet, movements, now=now, in_play=in_play)
    return placed + new
