"""Exact odds. Each kind of deal is played through the game's own `play`.

>>> from games.engine import red_dog
>>> exact(red_dog, red_dog.DEFAULT_RULES, "bet").house_edge
Fraction(17533, 626665)
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import gcd
from typing import Any, NamedTuple

from games.engine.game import Bet, Deal, Game, Position
from games.engine.rules import RulesError
from games.engine.rules import spots as offered_spots

Action = str | None  # None where the player has nothing to decide.
Share = int | Fraction  # An amount, as a multiple of the opening bet.
MIN_RETURN = Fraction(85, 100)
# A poker player who sees five hands gains about 0.5%. This leaves room for other pay tables.
THIN_EDGE = Fraction(1, 100)


class Outcome(NamedTuple):
    first: str
    action: Action
    then: str
    staked: Share
    paid: Share


class Payoff(NamedTuple):
    """What the player stands to gain, net of all stakes, for each unit of the opening bet."""

    mean: Fraction
    variance: Fraction


class Odds(NamedTuple):
    """One opening spot on one box, under best play."""

    deals: int
    outcomes: Mapping[Outcome, int]  # The number of deals that end in each.
    overall: Payoff
    best: Mapping[Hashable, Action]  # The best action in each situation.
    payoffs: Mapping[Hashable, Mapping[Action, Payoff]]
    deal_variance: Fraction  # The part of the variance that comes from the first cards.
    min_stake_step: int  # Every payout is whole if the stake is a multiple of this.

    @property
    def house_edge(self) -> Fraction:
        return -self.overall.mean


def house_edges(game: Game, rules: Any) -> dict[str, str]:
    """For each spot that the rules offer, a fraction written out: "438/5525"."""
    return {spot: str(exact(game, rules, spot).house_edge) for spot in offered_spots(game, rules)}


def check_rounding(game: Game, rules: Any, spots: Iterable[str]) -> None:
    """Refuse rules under which the game's stake step would let a payout be rounded."""
    for spot in spots:
        step = exact(game, rules, spot).min_stake_step
        if game.stake_step(rules, spot) % step:
            raise RulesError(
                f"{spot.upper()} would round some payouts under these rules. "
                f"The game's stake_step must be a multiple of {step}."
            )


def warnings(game: Game, rules: Any) -> list[str]:
    """What staff must confirm before they save these rules."""
    edges = house_edges(game, rules).items()
    return [it for spot, edge in edges for it in edge_warnings(game, spot, Fraction(edge))]


def edge_warnings(game: Game, spot: str, house_edge: Fraction) -> list[str]:
    returned = 1 - house_edge
    returns = f"{spot.upper()} returns {float(returned):.4%}"
    if returned > 1:
        return [f"{returns}: it favours the player."]
    if returned == 1:
        return [f"{returns}: the house has no edge."]
    if returned < MIN_RETURN:
        return [f"{returns}, which is under {float(MIN_RETURN):.0%}."]
    # The exact odds are for one box, but a player who sees several hands decides better.
    if house_edge < THIN_EDGE and game.BOXES > 1 and game.follow_up(Bet(1, spot, 1)):
        only = f"{spot.upper()} has an edge of only {float(house_edge):.4%}"
        return [f"{only}: a player who sees {game.BOXES} hands may beat it."]
    return []


def trial_bet(game: Game, rules: Any, spot: str) -> Bet:
    """Return a bet whose stake is large enough to measure odds without rounding.

    It is divisible by every number up to 16 and by 10,000, so the odds are exact even if the game
    states too small a stake step.
    """
    return Bet(1, spot, 720_720_000 * game.stake_step(rules, spot))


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
    best, payoffs, later_variance = {}, {}, Fraction()
    for situation, by_action in endings.items():
        payoffs[situation] = options = {act: _payoff(ends) for act, ends in by_action.items()}
        best[situation] = action = max(options, key=lambda action: options[action].mean)
        outcomes.update(by_action[action])
        later_variance += options[action].variance * by_action[action].total()

    overall, deals = _payoff(outcomes), outcomes.total()
    deal_variance = overall.variance - later_variance / deals
    return Odds(deals, outcomes, overall, best, payoffs, deal_variance, opening.stake // divisor)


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


def _payoff(outcomes: Counter[Outcome]) -> Payoff:
    def moment(power: int) -> Fraction:
        total = sum((end.paid - end.staked) ** power * ways for end, ways in outcomes.items())
        return Fraction(total, outcomes.total())

    mean = moment(1)
    return Payoff(mean, moment(2) - mean**2)
