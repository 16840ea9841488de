from wallets import checkpoints, sealer


def seal_ledger() -> bool:
    more = sealer.seal_batch() == sealer.BATCH
    return more or checkpoints.sign_batch() == checkpoints.BATCH
