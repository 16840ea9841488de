import re
from functools import partial

import pytest

from casino.event_log.models import Event
from games.models import Closure, Table
from play import voids
from tests.concurrency import tally, together
from tests.harness.callers import POKER

LIMIT_REACHED = (403, "limit_reached", None)
LOSES, WINS = "2s 6d 9c  Ah Ad Kc", "8s 8c 2h  Jh 8d 3c"


def limit(caller, kind, amount, period="day", currency="FUN", path="me/limits"):
    body = {"currency": currency, "kind": kind, "period": period, "amount": amount}
    return caller.send("PUT", path, body).expect(200)["results"]


@pytest.fixture
def days_pass(clock, player, operator):
    def advance(**span):
        clock.advance(**span)
        player.token = operator.post(f"operator/players/{player.id}/tokens").body["token"]

    return advance


@pytest.mark.parametrize(("period", "days"), [("day", 1), ("week", 7), ("month", 30)])
def test_deposits_count_gross_over_a_rolling_period(days_pass, player, operator, period, days):
    limit(player, "deposit", 10, period, "USD")
    operator.deposit(player, 6, reference="r").expect(201)
    operator.post("operator/reversals", reference="r").expect(201)
    days_pass(days=days, seconds=-1)
    assert operator.deposit(player, "4.01", reference="no").refusal == LIMIT_REACHED
    operator.deposit(player, 4).expect(201)
    operator.withdraw(player, 4).expect(201)
    operator.deposit(player, 500, currency="FUN").expect(201)
    days_pass(seconds=1)
    assert operator.deposit(player, "6.01").refusal == LIMIT_REACHED
    operator.deposit(player, 6).expect(201)
    assert Event.objects.get(subject="no").after["code"] == "limit_reached"


@pytest.mark.parametrize("kind", ["wager", "loss"])
def test_a_deal_counts_its_possible_raises_and_those_of_open_rounds(player, stack, kind):
    stack(LOSES)
    limit(player, kind, 10)
    round = player.deal(("ante", 4), ("pairplus", 1)).expect(201)
    assert player.red_dog("0.51").refusal == LIMIT_REACHED
    player.red_dog("0.50").expect(201)
    limit(player, kind, 1)
    player.act(round, "call").expect(200)


def test_a_fold_frees_the_raise_that_was_not_made(player, stack):
    stack(LOSES)
    limit(player, "wager", 8)
    player.act(player.deal(("ante", 4)).expect(201), "fold").expect(200)
    assert player.deal(("pairplus", "4.01")).refusal == LIMIT_REACHED
    player.deal(("pairplus", 4)).expect(201)


def test_an_open_round_older_than_the_period_still_counts_once(days_pass, player):
    limit(player, "wager", 10)
    round = player.deal(("ante", 1, 1), ("ante", 1, 2)).expect(201)
    days_pass(days=2)
    player.act(round, "call", 1).expect(200)
    assert player.red_dog("3.01").refusal == LIMIT_REACHED
    player.red_dog(3).expect(201)


def test_winnings_offset_a_loss_limit_but_not_a_wager_limit(player, stack):
    stack(WINS)
    limit(player, "loss", 2)
    player.deal(("pairplus", 2)).expect(201)
    assert player.deal(("pairplus", "4.01")).refusal == LIMIT_REACHED
    player.deal(("pairplus", 2)).expect(201)
    limit(player, "wager", 5, "month")
    assert player.deal(("pairplus", "1.01")).refusal == LIMIT_REACHED


def left(player):
    """What is left of a limit of 20.00 or less, as a refusal tells it."""
    too_much = [("pairplus", 5, box) for box in range(1, 6)]
    return re.search(r"and (\S+) FUN of it is left", player.deal(*too_much).detail)[1]


@pytest.mark.parametrize("kind", ["wager", "loss"])
@pytest.mark.parametrize("cards", ["3c Td Kh", "3c 4d", "3c Td 7h"], ids=["loss", "push", "win"])
def test_a_void_of_a_round_from_before_the_period_has_no_effect(
    days_pass, player, stack, count_statements, kind, cards
):
    stack(cards)
    old = player.finish(player.red_dog(5).expect(201))
    days_pass(days=3)
    limit(player, kind, 4)
    stack(LOSES)
    player.deal(("pairplus", 1)).expect(201)
    voids.void(old["id"], by="test", reason="A test")
    assert left(player) == "3.00"
    with count_statements() as statements:
        player.deal(("pairplus", 3)).expect(201)
    assert len("; ".join(statements).split("; ")) == 10
    days_pass(days=1)
    assert left(player) == "4.00"


@pytest.mark.parametrize(
    ("cards", "before"), [("3c Td Kh", "5.00"), ("3c 4d", "10.00"), ("3c Td 7h", "15.00")]
)
def test_within_the_period_a_voided_stake_counts_and_its_payout_does_not(
    days_pass, player, stack, cards, before
):
    stack(cards)
    limit(player, "loss", 10)
    round = player.finish(player.red_dog(5).expect(201))
    days_pass(hours=23)
    assert left(player) == before
    voids.void(round["id"], by="test", reason="A test")
    assert left(player) == "5.00"
    days_pass(hours=1)
    assert left(player) == "10.00"


def test_a_void_takes_back_only_the_payouts_that_the_period_counted(days_pass, player, stack):
    stack(WINS)
    round = player.deal(("ante", 1), ("pairplus", 2)).expect(201)
    days_pass(hours=20)
    player.finish(round)
    days_pass(hours=5)
    limit(player, "loss", 10)
    assert left(player) == "12.00"  # PLAY staked 1.00, and with the ANTE it paid 3.00.
    voids.void(round["id"], by="test", reason="A test")
    assert left(player) == "9.00"


def test_a_void_bears_on_its_own_wallet_alone(days_pass, player, operator, stack):
    stack(WINS)
    other = operator.new_player()
    operator.deposit(player, 5).expect(201)
    old = player.deal(("pairplus", 5), currency="USD").body, other.deal(("pairplus", 5)).body
    player.deal(("pairplus", 5)).expect(201)
    days_pass(days=3)
    limit(player, "loss", 2)
    for round in old:
        voids.void(round["id"], by="test", reason="A test")
    assert left(player) == "2.00"


@pytest.mark.parametrize(("looser", "then"), [("5.00", ["5.00"]), (None, [])])
def test_loosening_waits_24_hours(days_pass, player, looser, then):
    assert limit(player, "wager", 3)[0]["pending"] is None
    assert limit(player, "wager", 1)[0]["amount"] == "1.00"
    (waiting,) = limit(player, "wager", looser)
    assert (waiting["amount"], waiting["pending"]["amount"]) == ("1.00", looser)
    days_pass(hours=24, seconds=-1)
    assert limit(player, "wager", looser) == [waiting]
    assert player.deal(("pairplus", 2)).refusal == LIMIT_REACHED
    days_pass(seconds=1)
    assert [it["amount"] for it in player.everything("me/limits") if not it["pending"]] == then
    player.deal(("pairplus", 2)).expect(201)


def test_tightening_cancels_a_loosening(days_pass, player):
    for amount in (2, 9, 2):
        limit(player, "wager", amount)
    days_pass(days=2)
    assert player.deal(("pairplus", 3)).refusal == LIMIT_REACHED


def test_the_stricter_of_the_players_and_the_houses_wins(player, operator):
    house = partial(limit, operator, "wager", path=f"operator/players/{player.id}/limits")
    limit(player, "wager", 3)
    assert [(it["set_by"], it["amount"]) for it in house(1)] == [
        ("player", "3.00"),
        ("house", "1.00"),
    ]
    assert player.deal(("pairplus", 2)).refusal == LIMIT_REACHED
    assert len(house(None)) == 1
    assert player.deal(("pairplus", 4)).refusal == LIMIT_REACHED
    player.deal(("pairplus", 3)).expect(201)


def test_parallel_requests_cannot_pass_a_limit(committed, player, operator):
    limit(player, "wager", 3)
    limit(player, "deposit", 2, currency="USD")
    deals = together(*[partial(player.deal, ("pairplus", 1))] * 12)
    deposits = together(*[partial(operator.deposit, player, 1)] * 12)
    assert tally(deals) == {201: 3, "limit_reached": 9}
    assert tally(deposits) == {201: 2, "limit_reached": 10}


@pytest.mark.parametrize(("game", "red_dog"), [("three-card-poker", 201), ("", 409)])
def test_closing_a_game_or_the_casino_lets_open_rounds_finish(player, game, red_dog):
    round = player.deal(("ante", 1)).expect(201)
    Closure.objects.create(game=game, reason="A test")
    assert player.finish(round)["status"] == "settled"
    assert player.deal(("ante", 1)).refusal == (409, "table_closed", None)
    assert player.get(f"tables/{POKER}").body["open"] is False
    assert Table.objects.get(slug=POKER).open
    player.red_dog().expect(red_dog)
