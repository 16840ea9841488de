from functools import partial

import pytest
from django.db import connection

from games.models import RuleSet, Table, TierLimit
from tests.harness.callers import POKER, RED_DOG, Player


def lines(player, currency="FUN"):
    entries = player.statement(currency)[1:]
    return [(entry["kind"], entry["spot"], entry["amount"], entry["balance"]) for entry in entries]


def test_a_poker_round_from_deal_to_statement(player, stack):
    stack("2s 3d 4c  Jh 8d 5c")
    dealt = player.deal(("ante", "1"), ("pairplus", "1")).expect(201)
    assert dealt["state"] == {
        "boxes": [{"box": 1, "cards": ["2s", "3d", "4c"], "hand": "straight", "decision": None}],
        "dealer": None,
    }
    assert [list(bet.values()) for bet in dealt["bets"]] == [
        [1, "ante", "1.00", None, None, None],
        [1, "pairplus", "1.00", "win", "6.00", "0.00"],
    ]
    assert dealt["actions"] == [
        {"action": "call", "box": 1, "cost": "1.00"},
        {"action": "fold", "box": 1, "cost": "0.00"},
    ]
    assert (dealt["status"], dealt["paid"], dealt["balance"]) == ("open", "6.00", "1004.00")
    assert player.wallet()["in_play"] == "1.00"

    ended = player.act(dealt, "call").expect(200)
    assert (ended["status"], ended["staked"], ended["paid"]) == ("settled", "3.00", "10.00")
    assert (ended["bets"][0]["bonus"], ended["actions"]) == ("1.00", [])
    assert player.wallet()["in_play"] == "0.00"
    assert lines(player) == [
        ("stake", "ante", "-1.00", "999.00"),
        ("stake", "pairplus", "-1.00", "998.00"),
        ("payout", "pairplus", "6.00", "1004.00"),
        ("stake", "play", "-1.00", "1003.00"),
        ("payout", "ante", "3.00", "1006.00"),
        ("payout", "play", "1.00", "1007.00"),
    ]
    causes = {
        (each["round"], each["box"], each["house_account"]) for each in player.statement()[1:]
    }
    assert causes == {(dealt["id"], 1, f"table:{POKER}")}
    del ended["balance"], ended["next_commitment"]
    assert player.get(f"rounds/{dealt['id'].upper()}").body == ended


def test_a_raised_red_dog_round(player, stack):
    stack("3c Td 7h")
    dealt = player.red_dog().expect(201)
    assert dealt["state"] == {"cards": ["3c", "Td"], "spread": 6, "odds": 1, "decision": None}
    assert player.act(dealt, "raise").expect(200)["paid"] == "4.00"
    assert lines(player) == [
        ("stake", "bet", "-1.00", "999.00"),
        ("stake", "raise", "-1.00", "998.00"),
        ("payout", "bet", "2.00", "1000.00"),
        ("payout", "raise", "2.00", "1002.00"),
    ]


@pytest.mark.parametrize(
    ("cards", "paid"),
    [
        ("Ks 9d 4c  Jh 8d 3c", "3.00"),
        ("7s 4d 2c  Jh 8d 3c", "3.00"),
        ("5s 6d 7c  9h 9d 9c", "1.00"),
    ],
)
def test_what_a_called_ante_brings_back(player, stack, cards, paid):
    stack(cards)
    assert player.finish(player.deal(("ante", 1)).expect(201))["paid"] == paid


def test_a_fold_leaves_pairplus_paid_and_writes_no_entry(player, stack):
    stack("8s 8c 2h  Ah Ad Ac")
    dealt = player.deal(("ante", 1), ("pairplus", 1)).expect(201)
    before = player.statement()
    ended = player.act(dealt, "fold").expect(200)
    assert (ended["paid"], ended["balance"], player.wallet()["in_play"]) == (
        "2.00",
        "1000.00",
        "0.00",
    )
    assert player.statement() == before


@pytest.mark.parametrize(("cards", "left"), [("3c Td Kh", "0.00"), ("9c Td", "1.00")])
def test_the_last_dollar_can_be_bet(player, operator, stack, cards, left):
    stack(cards)
    operator.deposit(player, 1).expect(201)
    assert player.finish(player.red_dog(currency="USD").expect(201))["balance"] == left


def test_three_lost_dimes_leave_exactly_nothing(player, operator, stack):
    stack("3c Td Kh")
    operator.deposit(player, 0.3).expect(201)
    for _ in range(3):
        player.finish(player.red_dog(0.1, currency="USD").expect(201))
    assert player.balance("USD") == "0.00"


def test_an_empty_wallet_is_refused_even_if_its_cards_would_win(player, stack):
    stack("5s 6s 7s  Jh 8d 3c")
    assert player.deal(("pairplus", 1), currency="USD").refusal == (409, "insufficient_funds", None)


def test_a_deal_is_all_or_nothing(player, operator):
    operator.deposit(player, "2.99").expect(201)
    before = player.standing()
    refused = player.deal(("ante", 2), ("pairplus", 1), currency="USD")
    assert refused.refusal == (409, "insufficient_funds", None)
    assert "0.01 USD short" in refused.detail
    assert player.standing() == before


@pytest.mark.parametrize("cards", ["5s 6s 7s  Jh 8d 3c", "2s 6d 9c  Jh 8d 3c"])
def test_room_in_the_balance_is_judged_on_the_best_case(player, operator, stack, cards):
    stack(cards)
    operator.deposit(player, "9999999999960.00").expect(201)
    assert player.deal(("pairplus", 1), currency="USD").refusal == (
        409,
        "balance_too_large",
        "bets",
    )


def test_a_full_wallet_is_still_paid_for_its_open_round(player, operator, stack):
    stack("3c Td 7h")
    operator.deposit(player, 1).expect(201)
    round = player.red_dog(currency="USD").expect(201)
    operator.deposit(player, "10000000000000.00").expect(201)
    assert player.act(round, "raise").expect(200)["balance"] == "10000000000003.00"


@pytest.mark.parametrize(
    ("table", "spot", "costly", "free"),
    [(RED_DOG, "bet", "raise", "call"), (POKER, "ante", "call", "fold")],
)
def test_a_decision_that_cannot_be_afforded_leaves_the_round_open(
    player, operator, stack, table, spot, costly, free
):
    stack("3c Td 7h  Jh 8d 2c")
    operator.deposit(player, "1.99").expect(201)
    round = player.deal((spot, 1), table=table, currency="USD").expect(201)
    before = player.standing()
    assert player.act(round, costly).refusal == (409, "insufficient_funds", None)
    assert player.standing() == before
    assert player.act(round, free).expect(200)["status"] == "settled"


def test_payments_leave_an_open_round_as_it_was(player, operator):
    operator.deposit(player, 5).expect(201)
    round = player.deal(("ante", 2), currency="USD").expect(201)
    operator.deposit(player, 10).expect(201)
    operator.withdraw(player, 13).expect(201)
    now = player.get(f"rounds/{round['id']}").expect(200)
    assert now == {field: round[field] for field in now}
    assert (player.balance("USD"), player.wallet("USD")["in_play"]) == ("0.00", "2.00")


def test_one_open_round_per_table(player):
    round = player.deal(("ante", 1)).expect(201)
    refused = player.deal(("ante", 1), currency="USD")
    assert refused.refusal == (409, "round_in_progress", None)
    assert round["id"] in refused.detail
    player.deal(("ante", 1), table="three-card-poker-white-high").expect(201)


def test_decisions_name_a_box_that_has_one_to_make(player):
    round = player.deal(("ante", 1, 2), ("ante", 1, 4), ("pairplus", 1, 5)).expect(201)
    assert player.act(round, "call").refusal == (400, "required", "box")
    for action, box in [("call", 1), ("call", 5), ("raise", 2)]:
        assert player.act(round, action, box).refusal == (409, "action_not_allowed", None)
    assert player.act(round, "CALL", 4).expect(200)["status"] == "open"
    assert player.act(round, "fold", "2").expect(200)["status"] == "settled"


def test_the_only_box_need_not_be_named(player):
    round = player.deal(("ante", 1, 3)).expect(201)
    assert player.act(round, "fold").expect(200)["state"]["boxes"][0]["decision"] == "fold"


def test_a_round_ends_under_the_rules_it_was_dealt_under(player, stack):
    stack("5s 6d 7c  9h 9d 9c")
    round = player.deal(("ante", 1)).expect(201)
    old = Table.objects.get(slug=POKER).rule_set
    rules = old.rules | {"ante_bonus_when_beaten": False}
    new = RuleSet.objects.create(name="Mean", game=old.game, rules=rules)
    Table.objects.filter(slug=POKER).update(rule_set=new)
    assert player.finish(round)["paid"] == "1.00"
    assert player.finish(player.deal(rebet=True).expect(201))["paid"] == "0.00"


def test_rebet_repeats_the_opening_bets_of_that_table_and_currency(player):
    assert player.deal(rebet=True).refusal == (409, "nothing_to_rebet", None)
    player.finish(player.deal(("ante", 5)).expect(201))
    first = player.deal(("pairplus", "0.25", 4), ("ante", 2, 1)).expect(201)
    player.finish(first)
    player.red_dog(3).expect(201)
    assert player.deal(rebet=True, currency="USD").refusal == (409, "nothing_to_rebet", None)
    again = player.deal(rebet=True).expect(201)
    assert [(bet["box"], bet["spot"], bet["stake"]) for bet in again["bets"]] == [
        (1, "ante", "2.00"),
        (4, "pairplus", "0.25"),
    ]


def test_new_limits_stop_a_rebet_but_not_a_raise(player, stack):
    stack("3c Td 7h")
    round = player.red_dog(5).expect(201)
    TierLimit.objects.filter(tier__slug="white-low").update(maximum=100)
    player.act(round, "raise").expect(200)
    assert player.deal(rebet=True, table=RED_DOG).refusal == (400, "stake_above_maximum", "rebet")


def test_history_is_filtered_paged_and_private(player, operator):
    ids = [player.deal(("pairplus", 1)).expect(201)["id"] for _ in range(5)]
    unfinished = player.deal(("ante", 1), table="three-card-poker-white-high").expect(201)
    other = Player.register()
    theirs = other.red_dog().expect(201)

    def listed(caller, path):
        return [round["id"] for round in caller.everything(path)]

    assert listed(player, "rounds?limit=2") == [unfinished["id"], *ids[::-1]]
    assert listed(player, "rounds?status=OPEN&table=") == [unfinished["id"]]
    assert listed(player, f"rounds?limit=1&status=settled&table={POKER.upper()}") == ids[::-1]
    assert listed(operator, f"operator/rounds?player={other.id}") == [theirs["id"]]
    assert len(listed(operator, "operator/rounds")) == 7
    assert other.get(f"rounds/{unfinished['id']}").refusal == (404, "not_found", None)
    assert other.act(unfinished, "fold").refusal == (404, "not_found", None)
    assert operator.get(f"operator/rounds/{ids[0]}").body == player.get(f"rounds/{ids[0]}").body


@pytest.mark.parametrize("limited", [False, True])
def test_play_takes_as_few_statements_with_five_boxes(player, stack, count_statements, limited):
    stack("Ks Kd 4c " * 5 + "Qh 3d 2c")
    player.deal(("pairplus", 1)).expect(201)  # A session's first deal also writes the session.
    for kind in ("wager", "loss") if limited else ():
        limit = {"currency": "FUN", "kind": kind, "period": "week", "amount": 900}
        player.send("PUT", "me/limits", limit).expect(200)

    def expect(request, *, statements, trips):
        with count_statements() as sent:
            answer = request().body
        assert len(set("; ".join(sent).split("; "))) == statements  # SQLite repeats one by row.
        assert connection.vendor == "sqlite" or len(sent) == trips
        return answer

    for boxes in ([1], [1, 2, 3, 4, 5]):
        bets = [(spot, 1, box) for spot in ("ante", "pairplus") for box in boxes]
        for deal in (partial(player.deal, *bets, key=str(boxes)), partial(player.deal, rebet=True)):
            more = limited + ("rebet" in deal.keywords)  # Each has a read of its own.
            round = expect(deal, statements=8 + more, trips=3 + more)
            for box in boxes:
                # The last one settles the bets, and writes the round's event.
                call = partial(player.act, round, "call", box)
                expect(call, statements=10 if box == boxes[-1] else 8, trips=3)
