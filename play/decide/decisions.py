"""Finds the choices that a request's decisions ask for, and passes over any that is a retry."""

from collections.abc import Iterator, Sequence

from casino.refusals import Conflict, Invalid
from games import seeds
from games.engine.game import Choice, Decision
from games.engine.replay import replay
from games.models import Round
from play import orders
from play.seats import Played


def new_choices(asked: Sequence[orders.Decision], played: Played) -> list[Choice]:
    wanted = list(_not_yet_taken(asked, played))
    # A void leaves a round with no choices, though its replay may have some.
    if len(wanted) > 1 and played.round.choices:
        return _one_after_another(wanted, played)
    offered = [Choice(**choice) for choice in played.round.choices]
    return [_among(offered, decision) for decision in wanted]


def _not_yet_taken(asked: Sequence[orders.Decision], played: Played) -> Iterator[Decision]:
    round = played.round
    taken = [Decision(it["action"], it["box"]) for it in round.decisions]
    due = len(taken)
    for decision, step in _filled_in(asked, played):
        if step is None:
            is_retry = decision in taken
        elif step == due:
            is_retry = False
        elif not (is_retry := taken[step : step + 1] == [decision]):
            raise Conflict("action_not_allowed", _wrong_step(round, step))
        if not is_retry:
            due += 1
            yield decision


def _filled_in(
    asked: Sequence[orders.Decision], played: Played
) -> list[tuple[Decision, int | None]]:
    """Each decision with its box, and with its step if the request gives any."""
    dealt, game = {bet.box for bet in played.bets}, played.round.rule_set.engine
    found: dict[int, tuple[Decision, int | None]] = {}
    following = None
    for index, (action, box, step) in enumerate(asked):
        attr = f"decisions.{index}.box" if len(asked) > 1 else "box"
        if box is None and len(dealt) > 1:
            raise Invalid("required", "Several boxes were dealt: say which one.", attr)
        box = box or min(dealt)
        if box in found:
            detail = f"Box {box} is in the list already. Send one decision for each box."
            raise Invalid("invalid", detail, attr)
        step = following if step is None else step
        if step is None and game.DECIDES_AGAIN:
            detail = f"In {game.NAME}, send the round's step, so that a retry is not taken twice."
            raise Invalid("required", detail, "step")
        found[box], following = (Decision(action, box), step), None if step is None else step + 1
    return list(found.values())


def _one_after_another(wanted: Sequence[Decision], played: Played) -> list[Choice]:
    """Play each decision to see what may follow it, but never one that uses a hidden card.

    Otherwise a refusal of the next would tell of that card, and leave the player free to choose.
    """
    round = played.round
    ahead = replay(
        round.rule_set.engine,
        round.rule_set.rules,
        server_seed=seeds.server_seed(round),
        client_seed=round.client_seed,
        bets=played.bets,
        decisions=round.decisions,
    )
    choices = []
    for decision in wanted[:-1]:
        choices.append(choice := _among(ahead.position.choices, decision))
        if choice.uses_hidden_card:
            detail = f"Nothing can follow {choice.action} on box {choice.box} in one request."
            raise Conflict("action_not_allowed", f"{detail} It leads to a card that is not seen.")
        ahead.decide(decision)
    return [*choices, _among(ahead.position.choices, wanted[-1])]


def _among(choices: Sequence[Choice], decision: Decision) -> Choice:
    for choice in choices:
        if choice[:2] == decision:
            return choice
    offered = ", ".join(f"{choice.action} on box {choice.box}" for choice in choices)
    detail = f"The choices now are: {offered}." if choices else "This round has ended."
    raise Conflict("action_not_allowed", detail)


def _wrong_step(round: Round, step: int) -> str:
    if step >= len(round.decisions):
        return f"This round is at step {len(round.decisions)}, so step {step} is not the next."
    made = round.decisions[step]
    return f"Step {step} has passed, with {made['action']} on box {made['box']}."
