"""Voiding a round: every stake goes back, every payout is taken back, and the seed is shown."""

from uuid import UUID

from django.utils import timezone

from casino.event_log import events
from casino.players import accounts
from casino.refusals import Invalid, NotFound
from games import seeds
from games.models import Round, Void
from play import announcements, funding
from wallets import ledger
from wallets.models import Entry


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
        wallet = ledger.wallet_of(player, round.currency)
        money = round.currency.format_with_code
        before = {"status": round.status, "balance": money(wallet.balance)}

        entries = sorted(wallet.entries.filter(round=round_id), key=_order_of_reversal)
        reversals = [ledger.reversal_of(it) for it in entries]
        funds = funding.take_over(round, wallet)
        movements = funds.void(round, wallet, reversals)
        # Only an ended round is checked: an open round's deal already made sure of the room.
        was_open = round.ended_at is None
        if not was_open:
            ledger.require_room(wallet, max(sum(it.amount for it in reversals), 0), attr="round")
        else:
            round.server_seed, round.ended_at, round.choices = seeds.server_seed(round), now, []
            round.max_further_stake = 0
            round.save(update_fields=["server_seed", "ended_at", "choices", "max_further_stake"])

        unsettled = sum(bet.stake for bet in round.bets.filter(result=None))
        ledger.post(wallet, movements, now=now, in_play=0 if round.free_bet else -unsettled)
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
        funds.write_void(round, movements)
        return Void.objects.create(
            round=round, player_id=player_id, reason=reason, actor=by, created_at=now
        )


def _order_of_reversal(entry: Entry) -> tuple[int, int]:
    """Money comes in before any goes out, so the balance has to cover only the net winnings.

    The house's money for a free round is first in and last out, so that a receipt has no gap.
    """
    is_bet = entry.box is not None
    return (1 if is_bet else 2) * (1 if entry.amount > 0 else -1), entry.id
