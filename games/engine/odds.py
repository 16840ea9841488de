"""Exact odds. Each kind of deal is played through the game's own `play`, for a stake of one.

>>> from games.engine import red_dog
>>> exact(red_dog, red_dog.DEFAULT_RULES, "bet").house_edge
Fraction(17533, 626665)
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from games.engine.game import Bet, Deal, Game, Position

Action = str | None  # None where the player has nothing to decide.
LEAST_RETURN = Fraction(85, 100)


class Outcome(NamedTuple):
    first: str
    action: Action
    then: str
    staked: int
    paid: int


class Prospect(NamedTuple):
    """What the player stands to gain, net of all stakes, for each unit of the opening bet."""

    mean: Fraction
    variance: Fraction


class Odds(NamedTuple):
    """One opening spot on one box, under best play."""

    deals: int
    outcomes: Mapping[Outcome, int]  # The number of deals that end in each.
    overall: Prospect
    best: Mapping[Hashable, Action]  # By situation, as are the prospects.
    prospects: Mapping[Hashable, Mapping[Action, Prospect]]
    luck_of_the_deal: Fraction  # The part of the variance that is over before any decision.

    @property
    def house_edge(self) -> Fraction:
        return -self.overall.mean


def house_edges(game: Game, rules: Any) -> dict[str, str]:
    """By opening spot, each a fraction written out: "438/5525"."""
    return {spot: str(exact(game, rules, spot).house_edge) for spot in game.OPENING_SPOTS}


def warnings(game: Game, rules: Any) -> list[str]:
    """What staff must confirm before they use these rules."""
    found = []
    for spot in game.OPENING_SPOTS:
        returned = 1 - exact(game, rules, spot).house_edge
        returns = f"{spot.upper()} returns {float(returned):.4%}"
        if returned > 1:
            found.append(f"{returns}: it favours the player.")
        elif returned == 1:
            found.append(f"{returns}: the house has no edge.")
        elif returned < LEAST_RETURN:
            found.append(f"{returns}, which is under {float(LEAST_RETURN):.0%}.")
    return found


def exact(game: Game, rules: Any, spot: str) -> Odds:
    endings: dict[Hashable, dict[Action, Counter[Outcome]]] = {}
    for deal in game.deals(rules):
        for action, ended in _endings(game, rules, deal, Bet(1, spot, 1)):
            staked = sum(bet.stake for bet in ended.bets)
            paid = sum(bet.payout for bet in ended.bets)
            by_action = endings.setdefault(game.situation(ended.state, 1), defaultdict(Counter))
            by_action[action][Outcome(deal.first, action, deal.then, staked, paid)] += deal.ways

    outcomes: Counter[Outcome] = Counter()
    best, prospects, left_open = {}, {}, Fraction()
    for situation, by_action in endings.items():
        prospects[situation] = open = {act: _prospect(ends) for act, ends in by_action.items()}
        best[situation] = action = max(open, key=lambda action: open[action].mean)
        outcomes.update(by_action[action])
        left_open += open[action].variance * by_action[action].total()

    overall, deals = _prospect(outcomes), outcomes.total()
    return Odds(deals, outcomes, overall, best, prospects, overall.variance - left_open / deals)


def _endings(game: Game, rules: Any, deal: Deal, bet: Bet) -> Iterator[tuple[Action, Position]]:
    dealt = game.play(rules, iter(deal.cards), [bet], {})
    if not dealt.choices:
        yield None, dealt
    # The cheapest comes first, so it is the best play when two are worth the same.
    for choice in sorted(dealt.choices, key=lambda choice: choice.cost):
        yield choice.action, game.play(rules, iter(deal.cards), [bet], {bet.box: choice.action})


def _prospect(outcomes: Counter[Outcome]) -> Prospect:
    def moment(power: int) -> Fraction:
        total = sum((end.paid - end.staked) ** power * ways for end, ways in outcomes.items())
        return Fraction(total, outcomes.total())

    mean = moment(1)
    return Prospect(mean, moment(2) - mean**2)
