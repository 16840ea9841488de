"""Free bets have a report of their own, and are in no figure of real play."""

from decimal import Decimal
from urllib.parse import urlencode

from odds.tasks import watch_drift
from tests.free_bets.conftest import LOSES, TRIPS, WINS, after, run_job, void
from wallets.tasks import seal_ledger

MOVEMENTS = (
    *("grants", "deposits", "withdrawals", "reversals", "adjustments"),
    *("stakes", "payouts", "voids", "transfers", "free_bets"),
)


def report(operator, name, **query):
    return operator.everything(f"operator/reports/{name}?{urlencode(query | {'currency': 'USD'})}")


def require_close_adds_up(operator, closing, **period):
    (close,) = report(operator, "close", **period)
    moved = sum(Decimal(close[it]) for it in MOVEMENTS)
    assert str(Decimal(close["opening_balances"]) + moved) == close["closing_balances"] == closing
    return close


def test_the_reports_keep_free_and_real_play_apart(player, operator, stack, clock, staff):
    operator.deposit(player, 10).expect(201)
    stack(LOSES)
    player.finish(player.red_dog(2, currency="USD").expect(201))

    def real_play():
        seal_ledger()
        watch_drift()
        metrics = [it for it in operator.get("/metrics").body.splitlines() if "minor_units" in it]
        names = ("games", "players", "returns", "cashier")
        today = staff.get("/admin/?currency=USD").context["today"]
        return [report(operator, it) for it in names], metrics, today

    before = real_play()
    grant = operator.give(player, 5).expect(201)
    operator.give(player, 4, amount="0.50", expires_at=after(clock, minutes=5)).expect(201)
    cancelled = operator.give(player, 1, amount=3).expect(201)
    stack(WINS)
    player.finish(player.free_bet(grant).expect(201), "raise")
    voided = player.finish(player.free_bet(grant).expect(201))
    clock.advance(minutes=1)
    noon = after(clock)
    void(operator, voided).expect(201)
    operator.send("DELETE", f"operator/free-bets/{cancelled['id']}").expect(200)
    player.free_bet(grant).expect(201)
    clock.advance(minutes=5)
    run_job()

    assert real_play() == before
    usd = {"currency": "USD", "play_money": False, "held": "0.00"}
    granted = usd | {"grants": 3, "granted_bets": 10, "granted": "10.00"}
    early = {"rounds": 2, "stakes": "3.00", "voids": 0, "won": "3.00"}
    early |= {"outstanding_bets": 8, "outstanding": "8.00"}
    assert report(operator, "free-bets", to=noon) == [granted | early]
    whole = {"rounds": 3, "stakes": "4.00", "voids": 1, "won": "2.00"}
    whole |= {"outstanding_bets": 3, "outstanding": "3.00"}
    assert report(operator, "free-bets") == [granted | whole]
    assert report(operator, "free-bets", test_players="only")[0]["outstanding_bets"] == 0

    close = require_close_adds_up(operator, "10.00")
    shown = [close[it] for it in ("stakes", "payouts", "voids", "free_bets", "closing_in_play")]
    assert shown == ["-2.00", "0.00", "0.00", "2.00", "0.00"]
    require_close_adds_up(operator, "11.00", to=noon)
    require_close_adds_up(operator, "10.00", **{"from": noon})
    assert report(operator, "liability")[0]["total"] == "10.00"
    assert staff.get("/admin/?currency=USD").context["owed"] == 1000


def test_winnings_are_owed_from_their_round_until_the_wallet_has_the_total(
    wallet, ann, theirs, stack, clock, staff
):
    stack(TRIPS)
    wallet.issue(ann.account, 2).expect(200)
    (grant,) = ann.everything("me/free-bets")
    ann.free_bet(grant).expect(201)
    assert staff.get("/admin/?currency=USD").context["owed"] == 1100
    clock.advance(minutes=1)
    between = after(clock)
    ann.free_bet(grant).expect(201)

    for query, owed, won in [({"to": between}, "11.00", "11.00"), ({}, "0.00", "22.00")]:
        (row,) = report(theirs, "free-bets", **query)
        assert (row["held"], row["won"]) == (owed, won)
        (liability,) = report(theirs, "liability", **{"at": between} if query else {})
        assert (liability["in_transit"], liability["total"]) == (owed, owed)
        close = require_close_adds_up(theirs, "0.00", **query)
    (moved,) = report(theirs, "transfers")
    assert (moved["free_bets"], moved["wins"]) == ("22.00", "0.00")
    assert moved["confirmed_net"] == moved["net"] == close["transfers"] == "-22.00"
    assert report(theirs, "games") == report(theirs, "cashier") == []
