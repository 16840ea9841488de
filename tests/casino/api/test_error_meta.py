from datetime import datetime, timedelta

from casino.api.schema.errors import META
from casino.refusals import Meta
from games.models import Table
from tests.harness.callers import POKER


def deal(player, amount="1.00", currency="FUN"):
    bets = [{"spot": "ante", "amount": amount}]
    return player.post("rounds", table=POKER, currency=currency, bets=bets)


def meta_of(answer):
    (error,) = answer.body["errors"]
    return error["code"], error.get("meta", "absent")


def test_the_document_describes_every_key():
    assert META.keys() == Meta.__annotations__.keys()


def test_amounts_are_money_strings(player):
    bounds = {"minimum": "0.10", "maximum": "5.00"}
    assert meta_of(deal(player, "6")) == ("stake_above_maximum", bounds)
    assert meta_of(deal(player, "0.01")) == ("stake_below_minimum", bounds)
    assert meta_of(deal(player, currency="USD")) == ("insufficient_funds", {"shortfall": "1.00"})
    limit = {"currency": "FUN", "kind": "wager", "period": "day", "amount": "1.50"}
    player.send("PUT", "me/limits", limit).expect(200)
    which = {"kind": "wager", "period": "day", "limit": "1.50"}
    assert meta_of(deal(player)) == ("limit_reached", which | {"left": "1.50", "needed": "2.00"})


def test_a_round_and_then_the_pace_hold_up_a_deal(player, clock):
    Table.objects.filter(slug=POKER).update(min_deal_interval=30)
    id = deal(player).expect(201)["id"]
    assert meta_of(deal(player)) == ("round_in_progress", {"round": id})
    assert meta_of(player.get(f"rounds/{id}/receipt")) == ("round_in_progress", {"round": id})
    player.post(f"rounds/{id}/actions", action="fold").expect(200)
    code, meta = meta_of(deal(player))
    assert code == "deal_too_soon"
    assert datetime.fromisoformat(meta["until"]) == clock.now + timedelta(seconds=30)


def test_an_exclusion_gives_its_end_if_it_has_one(player):
    until = player.post("me/exclusions", days=1).expect(201)["until"]
    assert meta_of(deal(player)) == ("self_excluded", {"until": until})
    player.post("me/exclusions", indefinite=True).expect(201)
    assert meta_of(deal(player)) == ("self_excluded", "absent")
