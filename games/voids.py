"""Voiding a round: every stake goes back, every payout is taken back, and the seed is shown."""

from uuid import UUID

from django.utils import timezone

from casino.event_log import events
from casino.players import accounts
from casino.refusals import Conflict, Invalid, NotFound
from games import announcements, seeds
from games.models import Round, Void
from wallets import clearing, ledger


def void(round_id: UUID, *, by: str, reason: str) -> Void:
    """Void an open or a settled round. A second call for the same round changes nothing."""
    if not reason.strip():
        raise Invalid("required", "Say why the round is void.", "reason")
    player_id = Round.objects.filter(pk=round_id).values_list("player", flat=True).first()
    if player_id is None:
        raise NotFound("round")

    with accounts.locked(player_id) as player:
        if earlier := Void.objects.filter(round=round_id).first():
            return earlier
        now, round = timezone.now(), Round.objects.get(pk=round_id)
        wallet, money = (
            ledger.wallet_of(player, round.currency),
            round.currency.format_with_code,
        )
        before = {"status": round.status, "balance": money(wallet.balance)}

        # Reverse the stakes before the payouts, so the balance has to cover only the net winnings.
        entries = sorted(
            wallet.entries.filter(round=round_id), key=lambda it: (it.amount > 0, it.id)
        )
        winnings = sum(entry.amount for entry in entries)
        if winnings > wallet.balance and not wallet.clearing:
            raise Conflict(
                "insufficient_funds",
                f"A void takes back {money(winnings)} and the balance is {money(wallet.balance)}: "
                f"{money(winnings - wallet.balance)} short.",
                meta={"shortfall": round.currency.format(winnings - wallet.balance)},
            )
        # Only an ended round is checked: an open round's deal already made sure of the room.
        was_open = round.ended_at is None
        if not was_open:
            ledger.require_room(wallet, max(-winnings, 0), attr="round")
        else:
            round.server_seed, round.ended_at, round.choices = seeds.server_seed(round), now, []
            round.to_come = 0
            round.save(update_fields=["server_seed", "ended_at", "choices", "to_come"])

        unsettled = sum(bet.stake for bet in round.bets.filter(result=None))
        movements = [ledger.reversal_of(it) for it in entries]
        if wallet.clearing:
            movements = clearing.function("undo")(round, wallet, movements)
        ledger.post(wallet, movements, now=now, in_play=-unsettled)
        after = {"status": Round.Status.VOID, "balance": money(wallet.balance)}
        events.record(
            "void",
            by=by,
            player_id=player_id,
            subject=str(round_id),
            reason=reason,
            before=before,
            after=after,
        )
        announcements.voided(round, list(round.bets.all()), was_open=was_open)
        return Void.objects.create(
            round=round, player_id=player_id, reason=reason, actor=by, created_at=now
        )
