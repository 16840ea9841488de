"""What staff can do about a transfer that the wallet will not take."""

from django.utils import timezone

from casino.event_log import events
from casino.players import accounts
from casino.refusals import Conflict, Invalid, NotFound
from seamless import transfers
from seamless.models import Kind, State, Transfer


def resend(id: int, *, by: str, reason: str = "") -> None:
    """The job sends it within seconds, with the same id, so it cannot be taken twice."""
    _move(id, State.OWED, "transfer_resent", by, reason)


def settle(id: int, *, by: str, reason: str) -> None:
    """Record that the operator has paid or collected it another way. It is never sent again."""
    if not reason.strip():
        raise Invalid("required", "Say how it was settled.", "reason")
    _move(id, State.SETTLED_BY_HAND, "transfer_settled", by, reason)


def _move(id: int, state: State, action: str, by: str, reason: str) -> None:
    player_id = Transfer.objects.filter(id=id).values_list("player", flat=True).first()
    if player_id is None:
        raise NotFound("transfer")
    with accounts.locked(player_id):
        transfer = Transfer.objects.get(id=id)
        if state == State.OWED and transfer.kind == Kind.CORRECTION:
            raise Conflict("action_not_allowed", "No call can carry this. Settle it by hand.")
        before = {"state": transfer.state}
        if transfer.state == State.PENDING or not transfers.move(
            transfer, state, due_at=timezone.now()
        ):
            detail = f"This transfer is {transfer.get_state_display().lower()}, so nothing is owed."
            raise Conflict("action_not_allowed", detail)
        events.record(
            action,
            by=by,
            player_id=player_id,
            subject=str(transfer.id_provider),
            reason=reason,
            before=before,
            after={"state": state},
        )
