from casino.api.times import FOREVER
from casino.players.models.events import TEXT_ERASED, Event, EventCheckpoint
from casino.players.models.operators import HOUSE, Logo, Operator, OperatorKey, Scope
from casino.players.models.outbox import OperatorEvent
from casino.players.models.players import Attempts, ErasureKey, Player, Token
from casino.players.models.staff import Handover, Staff, StaffManager

__all__ = [
    "FOREVER",
    "HOUSE",
    "TEXT_ERASED",
    "Attempts",
    "ErasureKey",
    "Event",
    "EventCheckpoint",
    "Handover",
    "Logo",
    "Operator",
    "OperatorEvent",
    "OperatorKey",
    "Player",
    "Scope",
    "Staff",
    "StaffManager",
    "Token",
]
