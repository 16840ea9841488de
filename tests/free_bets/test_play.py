"""Free rounds from a wallet that is held here."""

import json
import random
from decimal import Decimal
from uuid import uuid4

import pytest
from django.core.management import call_command

from free_bets import terms
from free_bets.models import Grant
from games.models import Table, TierLimit
from play.tasks import time_out_rounds
from tests.free_bets.conftest import (
    LOSES,
    PUSHES,
    TRIPS,
    WINS,
    after,
    events,
    findings,
    run_job,
    standing,
    void,
)
from tests.harness.callers import BACCARAT, BLACKJACK, POKER, RED_DOG, Player
from wallets.tasks import seal_ledger

SPOTS = {RED_DOG: "bet", POKER: "ante", BLACKJACK: "bet", BACCARAT: "banker"}
TWO_DOUBLES = "5c 6d 5h Ts  6c Th 6h Td  Kd"


@pytest.mark.parametrize(
    ("table", "cards", "actions", "staked", "paid", "won"),
    [
        (RED_DOG, WINS, ["raise"], "2.00", "4.00", "2.00"),
        (RED_DOG, LOSES, ["raise"], "2.00", "0.00", "0.00"),
        (RED_DOG, PUSHES, [], "1.00", "1.00", "0.00"),
        (POKER, "Ks Kd 4c  Jh 8d 3c", ["call"], "2.00", "3.00", "1.00"),
        (POKER, "5s 6d 7c  9h 9d 9c", ["call"], "2.00", "1.00", "0.00"),
        (BLACKJACK, "Ac 9d Kh 7s", [], "1.00", "2.50", "1.50"),
        (BLACKJACK, "9c Ad 9h Ks", ["insure"], "1.50", "1.50", "0.00"),
        (BLACKJACK, TWO_DOUBLES, ["split", "double", "double"], "4.00", "8.00", "4.00"),
        (BACCARAT, "2c 9d 3h Ks", [], "1.00", "1.95", "0.95"),
    ],
)
def test_the_house_stakes_the_whole_round_and_the_player_keeps_the_gain(
    player, operator, stack, table, cards, actions, staked, paid, won
):
    stack(cards)
    grant = operator.give(player, 1, tables=[table]).expect(201)
    round = player.free_bet(grant, SPOTS[table]).expect(201)
    for action in actions:
        assert (round["won"], round["balance"]) == ("0.00", "0.00")
        assert player.wallet("USD")["in_play"] == "0.00"
        round = player.act(round, action).expect(200)
    assert (round["status"], round["free_bet"]) == ("settled", grant["id"])
    assert [round[it] for it in ("staked", "paid", "won", "balance")] == [staked, paid, won, won]
    assert standing(player, grant) == ("used", 0, won)
    assert [it["won"] for it in events(operator, "free_bets.ended")] == [won]
    assert [it["won"] for it in events(operator, "round.ended")] == [won]
    assert {it["house_account"] for it in player.statement("USD")} == {"free_bets"}
    assert findings() == ""
    assert player.free_bet(grant, SPOTS[table]).refusal == (409, "free_bet_unavailable", None)
    if Decimal(won):
        operator.withdraw(player, won).expect(201)


@pytest.mark.parametrize(
    ("table", "spot", "cards", "actions"),
    [
        (RED_DOG, "bet", TRIPS, []),
        (POKER, "ante", "5s 6s 7s  Ah 8d 3c", ["call"]),
        (BLACKJACK, "bet", TWO_DOUBLES, ["split", "double", "double"]),
        (BACCARAT, "player", "9c 2d Kh 3s", []),
    ],
)
def test_the_most_that_a_grant_could_cost_is_what_its_best_round_wins(
    player, operator, stack, table, spot, cards, actions
):
    stack(cards)
    grant = operator.give(player, 1, tables=[table]).expect(201)
    round = player.free_bet(grant, spot).expect(201)
    for action in actions:
        round = player.act(round, action).expect(200)
    row = Grant.objects.get()
    assert row.won == terms.max_cost(row, terms.tables_of(row))


def test_random_free_and_paid_play_keeps_the_books_whole(player, operator, tmp_path):
    chance, due = random.Random(1), Decimal(100)
    operator.deposit(player, 100).expect(201)
    grant = operator.give(player, 40, tables=list(SPOTS)).expect(201)
    for number in range(40):
        table, is_free = chance.choice(list(SPOTS)), number % 4
        fields = {"free_bet": grant["id"]} if is_free else {}
        round = player.deal((SPOTS[table], 1), table=table, currency="USD", **fields).expect(201)
        while round["actions"] and (number % 10 != 9):
            round = player.act(round, chance.choice(round["actions"])["action"]).expect(200)
        gain = Decimal(round["paid"]) - Decimal(round["staked"])
        if number % 5 == 4:
            void(operator, round).expect(201)
        else:
            due += max(gain, 0) if is_free else gain
    assert (Decimal(player.balance("USD")), player.grant(grant)["left"]) == (due, 16)
    seal_ledger()
    assert findings() == ""
    for round in player.everything("rounds")[:8]:
        proof = player.get(f"rounds/{round['id']}/proof").expect(200)
        assert {it["kind"] for it in proof["receipt"]["entries"]} <= {"stake", "payout", "reversal"}
        (tmp_path / "proof.json").write_text(json.dumps(proof))
        call_command("verify_round", tmp_path / "proof.json")


def test_a_deal_outside_the_terms_is_refused_and_changes_nothing(player, operator):
    grant = operator.give(player, tables=[POKER, BACCARAT], amount="0.50").expect(201)
    others = operator.give(Player.register(), tables=[POKER]).expect(201)
    before = player.standing()
    ante = ("ante", "0.50")
    for bets, fields, refusal in [
        ([("ante", 1)], {}, ("invalid", "bets.0.amount")),
        ([("pairplus", "0.50")], {}, ("invalid_choice", "bets.0.spot")),
        ([("tie", "0.50")], {"table": BACCARAT}, ("invalid_choice", "bets.0.spot")),
        ([("banker", "0.50")], {"table": BACCARAT}, ("stake_off_step", "bets.0.amount")),
        ([ante, (*ante, 2)], {}, ("max_length", "bets")),
        ([("bet", "0.50")], {"table": RED_DOG}, ("invalid", "table")),
        ([ante], {"currency": "FUN"}, ("invalid", "currency")),
        ([ante], {"free_bet": others["id"]}, ("does_not_exist", "free_bet")),
        ([ante], {"free_bet": str(uuid4())}, ("does_not_exist", "free_bet")),
        ([ante], {"free_bet": "first"}, ("invalid", "free_bet")),
    ]:
        fields = {"currency": "USD", "free_bet": grant["id"]} | fields
        assert player.deal(*bets, **fields).refusal == (400, *refusal)
    assert (player.standing(), player.grant(grant)) == (before, grant)


def test_a_retry_uses_one_bet_and_is_never_taken_for_a_paid_deal(player, operator, stack):
    stack(TRIPS)
    grant = operator.give(player, 1).expect(201)
    first, again = (player.free_bet(grant, key="k").expect(201) for _ in range(2))
    assert (again, player.balance("USD")) == (first, "11.00")
    paid = player.red_dog(currency="USD", key="k")
    assert paid.refusal == (409, "idempotency_conflict", None)


def test_a_rebet_never_slides_from_free_to_paid(player, operator, grant, stack):
    stack(PUSHES)
    operator.deposit(player, 5).expect(201)
    player.free_bet(grant).expect(201)
    rebet = {"table": RED_DOG, "currency": "USD", "rebet": True}
    assert player.deal(**rebet).refusal[1] == "nothing_to_rebet"
    player.red_dog(2, currency="USD").expect(201)
    assert player.deal(**rebet, free_bet=grant["id"]).expect(201)["staked"] == "1.00"
    paid = player.deal(**rebet).expect(201)
    assert (paid["staked"], paid["free_bet"], paid["won"]) == ("2.00", None, None)


def test_the_amount_holds_when_the_table_changes_its_limits(player, grant, stack):
    stack(PUSHES)
    TierLimit.objects.filter(tier=Table.objects.get(slug=RED_DOG).tier).update(minimum=200)
    player.free_bet(grant).expect(201)


@pytest.mark.parametrize("ending", ["expired", "cancelled", "excluded", "policy"])
def test_a_round_that_was_dealt_is_finished_whatever_becomes_of_its_grant(
    player, operator, stack, clock, ending
):
    stack(WINS)
    grant = operator.give(player, expires_at=after(clock, seconds=60)).expect(201)
    round = player.free_bet(grant).expect(201)
    if ending == "expired":
        clock.advance(seconds=60)
    elif ending == "cancelled":
        operator.send("DELETE", f"operator/free-bets/{grant['id']}").expect(200)
    elif ending == "excluded":
        player.post("me/exclusions", days=1).expect(201)
    else:
        operator.set_policy(free_bets=False)
    run_job()
    assert events(operator, "free_bets.ended") == []
    assert player.act(round, "raise").expect(200)["balance"] == "2.00"
    refusal = player.free_bet(grant).refusal[1]
    assert refusal == ("self_excluded" if ending == "excluded" else "free_bet_unavailable")
    status = {"expired": ["expired"], "policy": []}.get(ending, ["cancelled"])
    assert [it["status"] for it in events(operator, "free_bets.ended")] == status
    assert findings() == ""


def test_a_time_out_pays_the_winnings_and_ends_the_grant(player, operator, stack, clock):
    stack(WINS)
    grant = operator.give(player, 1).expect(201)
    player.free_bet(grant).expect(201)
    clock.advance(hours=24)
    time_out_rounds()
    assert [(it["status"], it["won"]) for it in events(operator, "free_bets.ended")] == [
        ("used", "1.00")
    ]
    assert findings() == ""


def test_a_void_gives_the_bet_back_and_takes_back_its_winnings(player, operator, stack):
    stack(WINS)
    grant = operator.give(player, 1).expect(201)
    void(operator, player.free_bet(grant).expect(201)).expect(201)
    assert standing(player, grant) == ("active", 1, "0.00")
    round = player.finish(player.free_bet(grant).expect(201), "raise")
    operator.withdraw(player, "0.50").expect(201)
    assert void(operator, round).refusal[1] == "insufficient_funds"
    assert standing(player, grant) == ("used", 0, "2.00")

    operator.deposit(player, "0.50").expect(201)
    for _ in range(2):
        void(operator, round).expect(201)
    assert (standing(player, grant), player.balance("USD")) == (("active", 1, "0.00"), "0.00")
    assert player.get(f"rounds/{round['id']}").expect(200)["won"] == "0.00"
    assert findings() == ""


def test_a_void_revives_nothing_for_a_player_who_has_been_excluded(player, operator, stack):
    stack(PUSHES)
    grant = operator.give(player, 1).expect(201)
    round = player.free_bet(grant).expect(201)
    operator.post(f"operator/players/{player.id}/exclusions", days=1).expect(201)
    void(operator, round).expect(201)
    assert standing(player, grant) == ("cancelled", 0, "0.00")
    assert findings() == ""


def limit(player, kind, amount):
    body = {"currency": "USD", "kind": kind, "period": "day", "amount": amount}
    player.send("PUT", "me/limits", body).expect(200)


@pytest.mark.parametrize("kind", ["wager", "loss", "session"])
def test_a_free_stake_uses_no_limit_and_its_winnings_hide_no_loss(player, operator, stack, kind):
    operator.deposit(player, 100).expect(201)
    grant = operator.give(player, 5, tables=[RED_DOG, POKER]).expect(201)
    if kind == "session":
        player.limit_session(currency="USD", loss=4).expect(200)
    else:
        limit(player, kind, 4)

    def left():
        refused = player.red_dog(5, currency="USD").expect(403)
        return refused["errors"][0]["meta"]["left"]

    stack(LOSES)
    player.finish(player.red_dog(2, currency="USD").expect(201), "raise")
    assert left() == "0.00"
    stack(TRIPS)
    won = player.free_bet(grant).expect(201)
    assert (won["won"], left()) == ("11.00", "0.00")
    totals = [{"currency": "USD", "staked": "4.00", "paid": "0.00", "net": "-4.00"}]
    assert player.play_session()["totals"] == totals
    void(operator, won).expect(201)
    assert player.play_session()["totals"] == totals
    usd = next(it for it in player.everything("me/totals") if it["currency"] == "USD")
    assert (usd["net"], usd["free_bets"]) == ("-4.00", 5)


@pytest.mark.parametrize("kind", ["wager", "loss"])
def test_no_free_round_counts_as_used_whether_it_is_open_or_void(
    player, operator, stack, clock, kind
):
    grant = operator.give(player, 5, tables=[RED_DOG, POKER]).expect(201)
    operator.deposit(player, 100).expect(201)
    stack(TRIPS)
    yesterdays = player.free_bet(grant).expect(201)
    clock.advance(hours=25)
    player = sign_in_again(player, operator)
    limit(player, kind, 4)
    void(operator, yesterdays).expect(201)
    stack("Ks Kd 4c  Jh 8d 3c")
    player.free_bet(grant, "ante", table=POKER).expect(201)
    assert player.red_dog(5, currency="USD").expect(403)["errors"][0]["meta"]["left"] == "4.00"


def sign_in_again(player, operator):
    player.token = operator.post(f"operator/players/{player.id}/tokens").expect(201)["token"]
    return player


def test_pace_reminders_and_blocks_hold(player, operator, grant, stack, clock):
    stack(PUSHES)
    operator.set_policy(min_round_seconds=5, reminder_minutes=1)
    player.free_bet(grant).expect(201)
    assert player.free_bet(grant).refusal[1] == "deal_too_soon"
    clock.advance(seconds=61)
    assert player.free_bet(grant).refusal[1] == "reminder_due"
    player.post("me/session/acknowledgements").expect(201)
    operator.amend(player, status="blocked").expect(200)
    assert player.free_bet(grant).refusal[1] == "player_blocked"
    operator.amend(player, status="active").expect(200)
    player.free_bet(grant).expect(201)
