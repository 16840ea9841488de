from django.db.models import Max

from casino import database
from casino.event_log import event_seals
from wallets import checkpoints, sealer
from wallets.log import tree
from wallets.models import Checkpoint


def seal_ledger() -> bool:
    """Do a batch of each step, so that a backlog or a fault in one of them stops no other."""
    steps = {
        sealer.seal_batch: sealer.BATCH,
        checkpoints.sign_batch: checkpoints.BATCH,
        tree.grow: tree.BATCH,
        _seal_events: event_seals.BATCH,
    }
    more, faults = False, []
    for step, full_batch in steps.items():
        try:
            more |= step() == full_batch
        except Exception as fault:
            if database.is_away(fault):
                raise
            faults.append(fault)
    if faults:
        raise faults[0]
    return more


def _seal_events() -> int:
    newest = Checkpoint.objects.aggregate(number=Max("number", default=0))["number"]
    return event_seals.seal_batch(ledger_checkpoint=newest)
