"""Exact odds. Each kind of deal is played through the game's own `play`.

>>> from games.engine import red_dog
>>> exact(red_dog, red_dog.DEFAULT_RULES, "bet").house_edge
Fraction(17533, 626665)
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple

from games.engine.game import Bet, Deal, Game, Position, stake_step
from games.engine.rules import spots as offered_spots

Action = str | None  # None where the player has nothing to decide.
Share = int | Fraction  # An amount, as a multiple of the opening bet.
LEAST_RETURN = Fraction(85, 100)
# Seeing five poker hands is worth about half of this. The rest is room for other pay tables.
THIN_EDGE = Fraction(1, 100)


class Outcome(NamedTuple):
    first: str
    action: Action
    then: str
    staked: Share
    paid: Share


class Prospect(NamedTuple):
    """What the player stands to gain, net of all stakes, for each unit of the opening bet."""

    mean: Fraction
    variance: Fraction


class Odds(NamedTuple):
    """One opening spot on one box, under best play."""

    deals: int
    outcomes: Mapping[Outcome, int]  # The number of deals that end in each.
    overall: Prospect
    best: Mapping[Hashable, Action]  # The best action in each situation.
    prospects: Mapping[Hashable, Mapping[Action, Prospect]]
    luck_of_the_deal: Fraction  # The part of the variance that comes from the first cards.
    least_step: int = 1  # Every payout is whole if the stake is a multiple of this.

    @property
    def house_edge(self) -> Fraction:
        return -self.overall.mean


def house_edges(game: Game, rules: Any) -> dict[str, str]:
    """For each spot that the rules offer, a fraction written out: "438/5525"."""
    return {spot: str(exact(game, rules, spot).house_edge) for spot in offered_spots(game, rules)}


def warnings(game: Game, rules: Any, spots: Sequence[str] = ()) -> list[str]:
    """What staff must confirm before they use these rules, on `spots` or all they offer."""
    found = []
    for spot in spots or offered_spots(game, rules):
        odds = exact(game, rules, spot)
        if stake_step(game, rules, spot) % odds.least_step:
            found.append(
                f"{spot.upper()} would round some payouts: "
                f"the game should state a stake step of {odds.least_step}."
            )
        found += edge_warnings(game, spot, odds.house_edge)
    return found


def edge_warnings(game: Game, spot: str, house_edge: Fraction) -> list[str]:
    returned = 1 - house_edge
    returns = f"{spot.upper()} returns {float(returned):.4%}"
    if returned > 1:
        return [f"{returns}: it favours the player."]
    if returned == 1:
        return [f"{returns}: the house has no edge."]
    if returned < LEAST_RETURN:
        return [f"{returns}, which is under {float(LEAST_RETURN):.0%}."]
    # The exact odds are for one box, but a player who sees several hands decides better.
    if house_edge < THIN_EDGE and game.BOXES > 1 and game.follow_up(Bet(1, spot, 1)):
        only = f"{spot.upper()} has an edge of only {float(house_edge):.4%}"
        return [f"{only}: a player who sees {game.BOXES} hands may beat it."]
    return []


def trial_bet(game: Game, rules: Any, spot: str) -> Bet:
    """Return a bet whose stake is large enough to measure odds without rounding.

    With a stake of 1, a payout such as half the stake would round down. This stake is divisible by
    every number up to 16 and by 10,000, even if the game states no stake step.
    """
    return Bet(1, spot, 720_720_000 * stake_step(game, rules, spot))


def exact(game: Game, rules: Any, spot: str) -> Odds:
    opening = trial_bet(game, rules, spot)
    divisor = opening.stake  # The greatest common divisor of the stakes and payouts so far.
    endings: dict[Hashable, dict[Action, Counter[Outcome]]] = {}
    for deal in game.deals(rules):
        for action, ended in _endings(game, rules, deal, opening):
            for bet in ended.bets:
                divisor = gcd(divisor, bet.stake, bet.payout)
            staked = _share(sum(bet.stake for bet in ended.bets), opening)
            paid = _share(sum(bet.payout for bet in ended.bets), opening)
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
    luck_of_the_deal = overall.variance - left_open / deals
    return Odds(
        deals, outcomes, overall, best, prospects, luck_of_the_deal, opening.stake // divisor
    )


def _share(amount: int, opening: Bet) -> Share:
    whole, rest = divmod(amount, opening.stake)
    return Fraction(amount, opening.stake) if rest else whole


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
