"""Exact odds for a bet with one decision at most. Each kind of deal goes through `play`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import gcd, sqrt
from typing import Any, NamedTuple

from games.engine.cards import Card, Shoe
from games.engine.game import Bet, Decision, Line, Play, Position, Share

Action = str | None  # None where the player has nothing to decide.

# It is divisible by every number up to 16 and by 10,000, so the odds are exact even if the game
# states too small a stake step.
TRIAL_STAKE = 720_720_000


class Deal(NamedTuple):
    """One example of a kind of deal to one box. All deals of that kind settle alike."""

    cards: Sequence[Card]
    ways: int  # How many deals there are of this kind.
    first: str = ""  # The sheet's name for what is dealt: "spread 3". By default, the result.
    then: str = ""  # The sheet's name for what follows the decision: "between".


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


def trial_bets(spot: str, needs: str | None = None) -> list[Bet]:
    """A bet on this spot, and one on the spot that it needs."""
    return sorted(Bet(1, it, TRIAL_STAKE) for it in (spot, needs) if it)


def _nothing_to_decide(state: Any, box: int) -> tuple[Hashable, Action]:
    return "", None


class Counted:
    """The `Odds` of one spot, from `deals`, which has the player's worst situations first.

    `situation(state, box)` gives what the player knew when deciding, and the decision, if made.
    `on_time_out` is needed if a time-out can do what a player cannot.
    """

    def __init__(
        self,
        play: Callable[[Shoe, Sequence[Bet]], Play],
        spot: str,
        deals: Iterable[Deal],
        situation: Callable[[Any, int], tuple[Hashable, Action]] = _nothing_to_decide,
        *,
        needs: str | None = None,
        on_time_out: Callable[[Position], Decision] | None = None,
    ) -> None:
        self.situation = situation
        divisor = TRIAL_STAKE  # The greatest common divisor of the stakes and payouts so far.
        endings: dict[Hashable, dict[Action, Counter[Outcome]]] = {}
        for deal in deals:
            for action, ended in _endings(play, deal, spot, needs, on_time_out):
                bets = [bet for bet in ended.bets if bet.spot != needs]
                divisor = gcd(divisor, *(amount for it in bets for amount in (it.stake, it.payout)))
                staked = _share(sum(bet.stake for bet in bets))
                paid = _share(sum(bet.payout for bet in bets))
                outcome = Outcome(
                    deal.first or str(bets[0].result), action, deal.then, staked, paid
                )
                by_action = endings.setdefault(situation(ended.state, 1)[0], defaultdict(Counter))
                by_action[action][outcome] += deal.ways
        self.min_stake_step = TRIAL_STAKE // divisor

        self.outcomes: Counter[Outcome] = Counter()  # The deals that end in each, under best play.
        self.payoffs: dict[Hashable, dict[Action, Payoff]] = {}
        self.best: dict[Hashable, Action] = {}
        later_variance = Fraction()
        for seen, by_action in endings.items():
            self.payoffs[seen] = options = {act: _payoff(ends) for act, ends in by_action.items()}
            self.best[seen] = action = max(options, key=lambda action: options[action].mean)
            self.outcomes.update(by_action[action])
            later_variance += options[action].variance * by_action[action].total()

        self.deals = self.outcomes.total()
        mean, self.variance = _payoff(self.outcomes)
        self.house_edge = -mean
        from_the_deal = self.variance - later_variance / self.deals
        self._forecasts = {
            (seen, action): (
                float(mean - (options[self.best[seen]].mean - payoff.mean)),
                sqrt(from_the_deal + payoff.variance),
            )
            for seen, options in self.payoffs.items()
            for action, payoff in options.items()
        }

    def best_move(self, position: Position) -> Decision:
        box = position.choices[0].box
        return Decision(str(self.best[self.situation(position.state, box)[0]]), box)

    def forecast(self, state: Any, box: int, staked: float) -> tuple[float, float]:
        seen, action = self.situation(state, box)
        # A spot that the deal settles does not depend on its box's decision.
        return self._forecasts.get((seen, None)) or self._forecasts[seen, action]

    def lines(self) -> list[Line]:
        """What follows a decision is named only if it changes the payout."""
        groups: dict[tuple[str, Action], list[Outcome]] = defaultdict(list)
        for outcome in self.outcomes:
            groups[outcome.first, outcome.action].append(outcome)
        ways: Counter[tuple[str, Share]] = Counter()
        for (first, action), outcomes in groups.items():
            matters = len({outcome.paid for outcome in outcomes}) > 1
            for outcome in sorted(outcomes, key=lambda outcome: -outcome.paid):
                name = ", ".join(filter(None, [first, action, outcome.then if matters else None]))
                ways[name, outcome.paid - outcome.staked] += self.outcomes[outcome]
        return [Line(name, Fraction(n, self.deals), net, n) for (name, net), n in ways.items()]

    def notes(self) -> dict[str, str]:
        return {"Best play": self._best_play(), "Deals counted": f"{self.deals:,}"}

    def chart(self) -> list[list[str]]:
        return []

    def _best_play(self) -> str:
        """Such as "call up to spread 6; raise from spread 7"."""
        decisions = [(action, situation) for situation, action in self.best.items() if action]
        runs = [list(run) for _, run in groupby(decisions, key=lambda decision: decision[0])]
        if len(runs) < 2:
            return f"always {runs[0][0][0]}" if runs else "nothing to decide"
        phrases = []
        for run in runs:
            (action, first), (_, last) = run[0], run[-1]
            if first == last:
                phrases.append(f"{action} on {first}")
            elif run is runs[0]:
                phrases.append(f"{action} up to {last}")
            else:
                to_last = "" if run is runs[-1] else f" to {last}"
                phrases.append(f"{action} from {first}{to_last}")
        return "; ".join(phrases)


def _endings(
    play: Callable[[Shoe, Sequence[Bet]], Play],
    deal: Deal,
    spot: str,
    needs: str | None,
    on_time_out: Callable[[Position], Decision] | None,
) -> Iterator[tuple[Action, Position]]:
    bets = trial_bets(spot, needs)
    dealt = next(play(iter(deal.cards), bets))
    if any(bet.spot == spot and bet.result for bet in dealt.bets):
        yield None, dealt
        return
    # The cheapest comes first, so it is the best play when two are worth the same.
    actions = [choice.action for choice in sorted(dealt.choices, key=lambda choice: choice.cost)]
    for action in dict.fromkeys(actions + ([on_time_out(dealt).action] if on_time_out else [])):
        next(round := play(iter(deal.cards), bets))
        yield action, round.send(Decision(action, 1))


def _share(amount: int) -> Share:
    whole, rest = divmod(amount, TRIAL_STAKE)
    return Fraction(amount, TRIAL_STAKE) if rest else whole


def _payoff(outcomes: Counter[Outcome]) -> Payoff:
    def moment(power: int) -> Fraction:
        total = sum((end.paid - end.staked) ** power * ways for end, ways in outcomes.items())
        return Fraction(total, outcomes.total())

    mean = moment(1)
    return Payoff(mean, moment(2) - mean**2)
