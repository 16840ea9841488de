from games.models.builds import Build
from games.models.rounds import Bet, NextSeed, Round, Void
from games.models.tables import Closure, RuleSet, Table, Tier, TierLimit

__all__ = [
    "Bet",
    "Build",
    "Closure",
    "NextSeed",
    "Round",
    "RuleSet",
    "Table",
    "Tier",
    "TierLimit",
    "Void",
]
