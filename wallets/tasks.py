from django.db.models import Max

from casino.players import event_seals
from wallets import checkpoints, sealer
from wallets.log import tree
from wallets.models import Checkpoint


def seal_ledger() -> bool:
    """Do a batch of each step, so that a backlog in one, as after an upgrade, delays no other."""
    more = [
        sealer.seal_batch() == sealer.BATCH,
        checkpoints.sign_batch() == checkpoints.BATCH,
        tree.grow() == tree.BATCH,
    ]
    newest = Checkpoint.objects.aggregate(number=Max("number", default=0))["number"]
    return event_seals.seal_batch(ledger_checkpoint=newest) == event_seals.BATCH or any(more)
