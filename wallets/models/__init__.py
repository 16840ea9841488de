from wallets.models.books import Cancellation, Currency, Entry, Kind, Wallet
from wallets.models.limits import Limit
from wallets.models.log import Log, LogNode
from wallets.models.seals import Checkpoint, DayTotal, Seal, Sealer
from wallets.models.witnesses import PublishedHead, Witness

__all__ = [
    "Cancellation",
    "Checkpoint",
    "Currency",
    "DayTotal",
    "Entry",
    "Kind",
    "Limit",
    "Log",
    "LogNode",
    "PublishedHead",
    "Seal",
    "Sealer",
    "Wallet",
    "Witness",
]
