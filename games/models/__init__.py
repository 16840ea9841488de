from games.models.rounds import Bet, NextSeed, Round
from games.models.tables import RuleSet, Table, Tier, TierLimit

__all__ = ["Bet", "NextSeed", "Round", "RuleSet", "Table", "Tier", "TierLimit"]
