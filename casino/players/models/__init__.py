from casino.players.models.events import TEXT_ERASED, Event, EventCheckpoint
from casino.players.models.players import FOREVER, Attempts, OperatorKey, Player, Token
from casino.players.models.staff import Handover, Staff, StaffManager

__all__ = [
    "FOREVER",
    "TEXT_ERASED",
    "Attempts",
    "Event",
    "EventCheckpoint",
    "Handover",
    "OperatorKey",
    "Player",
    "Staff",
    "StaffManager",
    "Token",
]
